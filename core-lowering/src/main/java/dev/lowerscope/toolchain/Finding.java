package dev.lowerscope.toolchain;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.TextFile;
import java.io.IOException;

/**
 * What an outside program says is wrong.
 *
 * @param resultLine the line of our result that it is about, counted from 0; -1 if it is about none
 */
public record Finding(Diagnostic diagnostic, int resultLine) {
    /** For a program that could not be run to its end. */
    public static Finding of(IOException failure) {
        return new Finding(new Diagnostic(Severity.ERROR, Kind.TOOL, Span.NONE, TextFile.reason(failure), null), -1);
    }
}
