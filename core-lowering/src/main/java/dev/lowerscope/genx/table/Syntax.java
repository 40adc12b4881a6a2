package dev.lowerscope.genx.table;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.lowerscope.source.Words;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How an instruction is written: text with holes such as {@code {dst}} or {@code {src3:byte1:precision}}.
 *
 * @param guard the field that must have the {@code guardValue} for this syntax to apply; "" if it always does
 * @param words what stands between the spaces of the template
 * @param written what stands between its braces
 */
public record Syntax(String template, String guard, long guardValue, List<Word> words, Set<String> written) {
    /** The holes that stand for no field. */
    static final Set<String> FIXED_HOLES = Set.of("size", "sat", "result0", "result1");

    /** The formats that are not lists of names in the table. */
    static final Set<String> FORMATS = Words.set(
            "bare origin bfloat dwords halves table further bits lanes bytes byte0 byte1 byte2 byte3 low high hex digits factor term "
                    + "index fence caching transposed");

    private static final Pattern HOLE = Pattern.compile("\\{([^{}]*)}");

    private static final Pattern SPACE_OUTSIDE_BRACKETS = Pattern.compile(" (?![^\\[\\]]*])");

    /** Holes, and the text before, between and after them. */
    public record Word(List<Hole> holes, List<String> punctuation) {
        private static Word of(String text) {
            return new Word(HOLE.matcher(text).results().map(Hole::of).toList(), List.of(HOLE.split(text, -1)));
        }
    }

    Syntax(String template, String guard, long guardValue) {
        this(
                template,
                guard,
                guardValue,
                Stream.of(SPACE_OUTSIDE_BRACKETS.split(template, -1))
                        .map(Word::of)
                        .toList(),
                HOLE.matcher(template).results().map(hole -> hole.group(1)).collect(toUnmodifiableSet()));
    }

    /** A field, and the formats that are applied to it in turn. */
    public record Hole(String name, List<String> formats) {
        private static Hole of(MatchResult match) {
            List<String> words = List.of(match.group(1).split(":", -1));
            return new Hole(words.get(0), words.subList(1, words.size()));
        }
    }

    public List<Hole> holes() {
        return words.stream().flatMap(word -> word.holes.stream()).toList();
    }
}
