package dev.lowerscope.ir;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** How LLVM writes names, strings and keywords. */
public final class Spelling {

    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private Spelling() {}

    public static boolean isNameCharacter(char c) {
        boolean letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
        return letter || isDigit(c) || c == '.' || c == '_' || c == '-' || c == '$';
    }

    public static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** A name without its sigil, in quotes where it needs them. */
    public static String identifier(String name) {
        if (name.isEmpty() || isDigit(name.charAt(0))) return string(name);
        for (int i = 0; i < name.length(); i++) {
            // LLVM reads a bare $, but never writes one.
            if (!isNameCharacter(name.charAt(i)) || name.charAt(i) == '$') return string(name);
        }
        return name;
    }

    public static String string(String bytes) {
        StringBuilder out = new StringBuilder(bytes.length() + 2).append('"');
        for (int i = 0; i < bytes.length(); i++) {
            char c = bytes.charAt(i);
            if (c == '\\') out.append("\\\\");
            else if (c >= ' ' && c <= '~' && c != '"') out.append(c);
            else out.append('\\').append(HEX.toHexDigits((byte) c));
        }
        return out.append('"').toString();
    }

    /** The reverse of {@link #string}. */
    public static String unquote(String quoted) {
        String raw = new String(Utf8.encode(quoted.substring(1, quoted.length() - 1)), StandardCharsets.ISO_8859_1);
        if (raw.indexOf('\\') < 0) return raw;
        StringBuilder bytes = new StringBuilder();
        int at = 0;
        while (at < raw.length()) {
            char c = raw.charAt(at);
            if (c == '\\'
                    && at + 2 < raw.length()
                    && HexFormat.isHexDigit(raw.charAt(at + 1))
                    && HexFormat.isHexDigit(raw.charAt(at + 2))) {
                bytes.append((char) HexFormat.fromHexDigits(raw, at + 1, at + 3));
                at += 3;
            } else {
                bytes.append(c);
                at += raw.startsWith("\\\\", at) ? 2 : 1;
            }
        }
        return bytes.toString();
    }

    /** A name or a string as text for people: its bytes read as UTF-8, on one line. */
    public static String readable(String bytes) {
        if (isPlainText(bytes)) return bytes;
        return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), UTF_8).replaceAll("\\p{Cntrl}", "?");
    }

    private static boolean isPlainText(String bytes) {
        for (int i = 0; i < bytes.length(); i++) {
            if (bytes.charAt(i) < ' ' || bytes.charAt(i) > '~') return false;
        }
        return true;
    }

    public static String list(Collection<?> items) {
        return items.stream().map(Object::toString).collect(joining(", "));
    }

    /** The keyword that an enum constant is named after. */
    public static String keyword(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    public static <E extends Enum<E>> Map<String, E> byKeyword(E[] constants) {
        return Arrays.stream(constants).collect(Collectors.toUnmodifiableMap(Object::toString, constant -> constant));
    }
}
