package dev.lowerscope.driver;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;

/** The words of a command as one line, and back. Quotes hold a word together; nothing else of a shell has a meaning. */
public final class ShellWords {
    private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");
    private static final Pattern QUOTED = Pattern.compile("\\\\(')|'([^']*)'|\"([^\"]*)\"");
    private static final Pattern WORD = Pattern.compile("(?:" + QUOTED + "|[^\\s'\"])++");

    private ShellWords() {}

    /** A line that a POSIX shell reads as these very words. */
    public static String join(List<String> words) {
        return words.stream()
                .map(word -> PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" "));
    }

    /** A quote that is not closed is left out. */
    public static List<String> split(String line) {
        return WORD.matcher(line)
                .results()
                .map(word -> QUOTED.matcher(word.group()).replaceAll("$1$2$3"))
                .toList();
    }

    public static boolean hasOpenQuote(String line) {
        return !WORD.matcher(line).replaceAll("").isBlank();
    }
}
