package dev.lowerscope.run.machine;

import dev.lowerscope.source.Span;

/**
 * An instruction of a program.
 *
 * @param ordinal its place among the instructions of the program's listing; -1 for code that the listing does not show
 */
public record Site(int ordinal, Span span) {
    public static final Site NONE = new Site(-1, Span.NONE);
}
