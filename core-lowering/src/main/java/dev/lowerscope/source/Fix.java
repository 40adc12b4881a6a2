package dev.lowerscope.source;

/** A remedy that a click can apply. The window adds kinds of its own. */
public interface Fix {
    /** The text of its button. */
    String label();

    /** Chooses a value of one of the target's options, or one more of several. */
    record Choice(String label, String option, String value) implements Fix {}

    /** Shows a text that is too long for the diagnostic itself, such as a stack trace. */
    record Details(String label, String text) implements Fix {}

    /** Puts a text in the place of a span. */
    record Replacement(String label, Span span, String text) implements Fix {}
}
