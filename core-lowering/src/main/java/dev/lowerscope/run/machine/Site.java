package dev.lowerscope.run.machine;

import dev.lowerscope.source.Span;

/**
 * An instruction of a program.
 *
 * @param ordinal its place among the instructions of the program's listing; -1 for code that the listing does not show
 */
public record Site(int ordinal, Span span, Role role) {
    public static final Site NONE = new Site(-1, Span.NONE);

    /** What its result is to the line of the source that it came from. */
    public enum Role {
        VALUE,
        /** The lanes that are enabled there. */
        MASK,
        /** Nothing: a pass needs it to give the source its meaning. */
        BOOKKEEPING
    }

    public Site(int ordinal, Span span) {
        this(ordinal, span, Role.VALUE);
    }
}
