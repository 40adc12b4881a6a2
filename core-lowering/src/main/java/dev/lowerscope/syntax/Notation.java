package dev.lowerscope.syntax;

import dev.lowerscope.source.SourceText;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The language of a listing.
 *
 * @param suffix of a file in it, without the dot
 * @param tokens what to colour in a line, each kind in a group named like a highlighter's style; null for LLVM IR
 * @param reader finds the statements of a text that we did not print. It never fails, whatever the text.
 */
public record Notation(String suffix, @Nullable Pattern tokens, Function<SourceText, Statements> reader) {
    public static final Notation IR = new Notation("ll", null, IrReader::read);

    /** For a notation with the usual shape of assembly. */
    public Notation(String suffix, Pattern tokens) {
        this(suffix, tokens, new AssemblyReader(""));
    }
}
