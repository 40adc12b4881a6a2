package dev.lowerscope.ir.attribute;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * One attribute.
 *
 * @param value what follows a keyword as it is written, such as {@code (none)}, or the string of a quoted name; may be empty
 * @param type the argument of {@code byval(%S)} and its like
 * @param number the argument of {@code align 4} and its like; 0 for any other
 */
public record Attribute(
        String name, String value, boolean quoted, @Nullable Type type, long number) {
    /** A keyword attribute from its text, such as {@code memory(none)}. */
    public static Attribute keyword(String text) {
        int open = (text + "(").indexOf('(');
        return new Attribute(text.substring(0, open), text.substring(open), false, null, 0);
    }

    public static Attribute quoted(String name, String value) {
        return new Attribute(name, value, true, null, 0);
    }

    public static Attribute align(long bytes) {
        return new Attribute("align", " " + bytes, false, null, bytes);
    }

    @Override
    public String toString() {
        if (!quoted) return name + value;
        return Spelling.string(name) + (value.isEmpty() ? "" : "=" + Spelling.string(value));
    }
}
