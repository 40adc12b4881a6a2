package dev.lowerscope.ir;

import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * Where something came from: its place in the source and, unless it stands there as written, the pass and the rule that
 * made it. An instruction keeps its one origin object for life, which is how it is known again in a later stage.
 *
 * @param file with {@code start} and {@code end}, its {@link #span}; there are too many origins to give each a second object
 * @param parent the origin of the instruction that the rule made it from, if it was made from one
 */
public record Origin(
        SourceText file,
        int start,
        int end,
        String pass,
        String rule,
        @Nullable Origin parent) {
    public static final Origin NONE = written(Span.NONE);

    public Origin(Span span, String pass, String rule) {
        this(span.file(), span.start(), span.end(), pass, rule, null);
    }

    public Span span() {
        return new Span(file, start, end);
    }

    public static Origin written(Span span) {
        return new Origin(span, "", "");
    }

    public boolean isWritten() {
        return pass.isEmpty();
    }

    /** The origin of what a rule makes of the owner of this one. */
    public Origin then(String nextPass, String nextRule) {
        return new Origin(file, start, end, nextPass, nextRule, this);
    }

    /** An equal origin, for another instruction. */
    Origin copy() {
        return new Origin(file, start, end, pass, rule, parent);
    }

    /** Whether this is the very origin, or was made from it by any number of rules. */
    @SuppressWarnings("ReferenceEquality")
    public boolean stemsFrom(Origin ancestor) {
        Origin at = this;
        while (at != null && at != ancestor) at = at.parent;
        return at != null;
    }

    /** The earliest origin that is known. */
    public Origin root() {
        Origin at = this;
        while (at.parent != null) at = at.parent;
        return at;
    }
}
