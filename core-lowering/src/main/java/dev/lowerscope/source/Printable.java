package dev.lowerscope.source;

import java.util.regex.Pattern;

/** Makes a file's text safe to show. Each character becomes one character, so columns stay. */
public final class Printable {
    private static final char CONTROL_PICTURES = '␀';

    /** Controls other than tabs and line ends, those that reorder a line, and the stray bytes of {@link Utf8}. */
    private static final Pattern UNSAFE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\u202A-\\u202E\\u2066-\\u2069&&[^\t\n\r]]|\r(?!\n)");

    private Printable() {}

    public static String of(String text) {
        return UNSAFE.matcher(text).replaceAll(unsafe -> standIn(unsafe.group().charAt(0)));
    }

    /** A control is shown as its picture, such as ␛, and a stray byte as the Latin-1 character of its value. */
    private static String standIn(char unsafe) {
        if (unsafe < ' ') return Character.toString(CONTROL_PICTURES + unsafe);
        int meant = Utf8.asLatin1(unsafe);
        return meant == unsafe || Character.isISOControl(meant) ? "\uFFFD" : Character.toString(meant);
    }
}
