package dev.lowerscope.inspect;

import dev.lowerscope.source.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What to look for in a text. */
public record Search(String query, boolean matchCase, boolean wholeWord, boolean regex) {
    /** Lets a cancellation stop a pattern that would backtrack for ever. */
    private record Interruptible(String text) implements CharSequence {
        @Override
        public char charAt(int index) {
            Cancellation.check();
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    /** Character offsets in the text that is searched; the end is not part of it. */
    public record Range(int start, int end) {}

    /** One replacement that does the work of many. */
    public record Edit(Range span, String text, int count) {}

    /** @throws PatternSyntaxException if the query is no regular expression, and should be */
    private Matcher matcher(String text) {
        String pattern = regex ? Pattern.compile(query).pattern() : Pattern.quote(query);
        String bounded = wholeWord ? "(?<![\\w.])(?:" + pattern + ")(?![\\w.])" : pattern;
        return Pattern.compile(bounded, Pattern.MULTILINE | (matchCase ? 0 : Pattern.CASE_INSENSITIVE))
                .matcher(new Interruptible(text));
    }

    /** The matches that are not empty, in order. */
    public List<Range> in(String text) {
        List<Range> found = new ArrayList<>();
        for (Matcher match = matcher(text); !query.isEmpty() && match.find(); ) {
            if (match.end() > match.start()) found.add(new Range(match.start(), match.end()));
        }
        return found;
    }

    /**
     * Replaces the matches within a span. After a regular expression, {@code $1} is its first group.
     *
     * @throws IllegalArgumentException if the replacement names a group that is not there
     */
    public Edit replace(String text, Range within, String replacement) {
        Matcher match = matcher(text)
                .region(within.start(), within.end())
                .useTransparentBounds(true)
                .useAnchoringBounds(false);
        StringBuilder out = new StringBuilder();
        int first = within.start();
        int last = first;
        int count = 0;
        while (!query.isEmpty() && match.find()) {
            if (match.end() == match.start()) continue;
            if (count++ == 0) first = match.start();
            last = match.end();
            try {
                match.appendReplacement(out, regex ? replacement : Matcher.quoteReplacement(replacement));
            } catch (IndexOutOfBoundsException noSuchGroup) {
                throw new IllegalArgumentException(noSuchGroup.getMessage(), noSuchGroup);
            }
        }
        return new Edit(new Range(first, last), count == 0 ? "" : out.substring(first), count);
    }
}
