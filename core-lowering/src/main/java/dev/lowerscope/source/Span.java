package dev.lowerscope.source;

/** A half-open range of character offsets in a file. */
public record Span(SourceText file, int start, int end) {
    /** Stands for what has no place in any file, such as a declaration that a pass added. */
    public static final Span NONE = new Span(new SourceText("", ""), -1, -1);

    public boolean isKnown() {
        return start >= 0;
    }

    public Span or(Span fallback) {
        return isKnown() ? this : fallback;
    }

    public String text() {
        return isKnown() ? file.text().substring(start, end) : "";
    }
}
