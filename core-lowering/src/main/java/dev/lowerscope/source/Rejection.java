package dev.lowerscope.source;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Abandons one unit of work, such as parsing a statement or lowering an instruction. The loop over those units turns it
 * into a diagnostic and goes on; it never leaves the core.
 */
public final class Rejection extends RuntimeException {
    private final Kind kind;
    private final Span span;
    private final @Nullable String remedy;
    private final @Nullable Fix fix;

    private Rejection(Kind kind, Span span, String message, @Nullable String remedy, @Nullable Fix fix) {
        super(message, null, false, false);
        this.fix = fix;
        this.kind = kind;
        this.span = span;
        this.remedy = remedy;
    }

    public Rejection(Kind kind, Span span, String message, @Nullable String remedy) {
        this(kind, span, message, remedy, null);
    }

    public Rejection(Kind kind, Span span, String message) {
        this(kind, span, message, null);
    }

    /** A rejection of the whole unit at hand, whose place the catcher knows. */
    public Rejection(Kind kind, String message, @Nullable String remedy) {
        this(kind, Span.NONE, message, remedy);
    }

    public Rejection(Kind kind, String message) {
        this(kind, Span.NONE, message, null);
    }

    /** Valid input that we cannot lower rightly. */
    public static Rejection unsupported(String message) {
        return new Rejection(Kind.UNSUPPORTED, message);
    }

    public static Rejection unsupported(String message, @Nullable String remedy) {
        return new Rejection(Kind.UNSUPPORTED, message, remedy);
    }

    /** The same at a place, unless it has one already. */
    public Rejection at(Span place) {
        return new Rejection(kind, span.or(place), requireNonNull(getMessage()), remedy, fix);
    }

    /** The same with more words at the end of its message. */
    public Rejection adding(String words) {
        return new Rejection(kind, span, getMessage() + words, remedy, fix);
    }

    public Kind.Cause cause() {
        return kind.cause();
    }

    public Rejection fixedBy(Fix offered) {
        return new Rejection(kind, span, requireNonNull(getMessage()), remedy, offered);
    }

    public Diagnostic toDiagnostic(Span unit, String prefix) {
        return new Diagnostic(Severity.ERROR, kind, span.or(unit), prefix + getMessage(), remedy, fix);
    }

    public Diagnostic toDiagnostic(Span unit) {
        return toDiagnostic(unit, "");
    }
}
