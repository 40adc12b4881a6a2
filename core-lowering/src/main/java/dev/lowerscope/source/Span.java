package dev.lowerscope.source;

/** A half-open range of character offsets in a {@link SourceText}. */
public record Span(int start, int end) {
    /** Stands for what has no place in the source, such as a declaration that a pass added. */
    public static final Span NONE = new Span(-1, -1);

    public boolean isKnown() {
        return start >= 0;
    }

    public Span or(Span fallback) {
        return isKnown() ? this : fallback;
    }
}
