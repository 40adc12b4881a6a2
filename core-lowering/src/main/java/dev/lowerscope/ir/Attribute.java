package dev.lowerscope.ir;

/**
 * One attribute. For a keyword, {@code value} is what follows it as written, such as {@code (none)}; for a quoted
 * attribute it is the string after the {@code =}. Either may be empty.
 */
public record Attribute(String name, String value, boolean quoted) {
    /** A keyword attribute from its text, such as {@code memory(none)}. */
    public static Attribute keyword(String text) {
        int open = text.indexOf('(');
        return open < 0
                ? new Attribute(text, "", false)
                : new Attribute(text.substring(0, open), text.substring(open), false);
    }

    @Override
    public String toString() {
        if (!quoted) return name + value;
        return Spelling.string(name) + (value.isEmpty() ? "" : "=" + Spelling.string(value));
    }
}
