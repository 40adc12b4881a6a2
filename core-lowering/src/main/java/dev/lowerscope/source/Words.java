package dev.lowerscope.source;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Small helpers for the wording of messages. */
public final class Words {
    private Words() {}

    /** "a", "a or b", "a, b or c". */
    public static String either(Collection<?> items) {
        List<String> words = items.stream().map(Object::toString).toList();
        int last = words.size() - 1;
        return last < 1 ? String.join("", words) : String.join(", ", words.subList(0, last)) + " or " + words.get(last);
    }

    /** "1 line", "1,204 lines". */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** Pads on the left to the width, or on the right if the width is negative. */
    public static String pad(String text, int width) {
        String spaces = " ".repeat(Math.max(0, Math.abs(width) - text.length()));
        return width < 0 ? text + spaces : spaces + text;
    }

    /** The words of a text, to look words up in. */
    public static Set<String> set(String words) {
        return Set.copyOf(split(words, " "));
    }

    /** A table that is written as words of the form {@code key=value}. */
    public static Map<String, String> pairs(String words) {
        return split(words, "\\s+").stream()
                .collect(Collectors.toUnmodifiableMap(
                        word -> word.substring(0, word.indexOf('=')), word -> word.substring(word.indexOf('=') + 1)));
    }

    /** The pieces of the text between matches of the pattern, trimmed, without empty ones. */
    public static List<String> split(String text, String separator) {
        List<String> pieces = new ArrayList<>();
        for (String piece : text.split(separator, -1)) {
            if (!piece.isBlank()) pieces.add(piece.strip());
        }
        return List.copyOf(pieces);
    }

    /** {@code set_ac_only} as {@code SetAcOnly}. */
    public static String camelCase(String words) {
        return split(words, "_").stream()
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(Collectors.joining());
    }
}
