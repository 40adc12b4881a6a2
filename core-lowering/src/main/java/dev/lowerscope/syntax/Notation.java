package dev.lowerscope.syntax;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The language of a listing.
 *
 * @param suffix of a file in it, without the dot
 * @param tokens what to colour in a line, each kind in a group named like a highlighter's style; null for LLVM IR
 */
public record Notation(String suffix, @Nullable Pattern tokens) {
    public static final Notation IR = new Notation("ll", null);
}
