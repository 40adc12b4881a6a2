package dev.lowerscope.ui.model;

import dev.lowerscope.inspect.LineLinks;
import dev.lowerscope.pass.Driver;
import dev.lowerscope.pass.Outcome;
import dev.lowerscope.pass.Request;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Listing;
import org.jspecify.annotations.Nullable;

/** One finished lowering, with all that the views need worked out off their thread. */
public record Lowered(Outcome outcome, @Nullable LineLinks links, int sourceLines, long millis) {
    static Lowered of(SourceText source, Request request) {
        long start = System.nanoTime();
        Outcome outcome = Driver.lower(source, request);
        long millis = (System.nanoTime() - start) / 1_000_000;
        Listing listing = outcome.listing();
        int lines = source.lineCount() - (source.line(source.lineCount() - 1).isEmpty() ? 1 : 0);
        return new Lowered(outcome, listing == null ? null : new LineLinks(source, listing), lines, millis);
    }

    public long count(Severity severity) {
        return outcome.diagnostics().stream()
                .filter(diagnostic -> diagnostic.severity() == severity)
                .count();
    }
}
