package dev.lowerscope.ir;

import dev.lowerscope.source.Span;

/**
 * Where something came from: its place in the source and, unless it stands there as written, the pass and the rule that
 * made it.
 */
public record Origin(Span span, String pass, String rule) {
    public static final Origin NONE = written(Span.NONE);

    public static Origin written(Span span) {
        return new Origin(span, "", "");
    }

    public boolean isWritten() {
        return pass.isEmpty();
    }
}
