package dev.lowerscope.inspect;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.metadata.DebugInfo;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Ties the lines of a module's text to those of its original: the shader or kernel that a front end made it from. */
public final class SourceMap {
    private static final Pattern TOKEN = Pattern.compile("\\w+|\\S");

    /** Both count from 0. The column counts bytes, as compilers do. */
    private record Place(int line, int column) {}

    private final SourceText original;

    /** For a line of the module, where in the original it was written, then the calls through which it was inlined. */
    private final Map<Integer, List<Place>> chains = new HashMap<>();

    private final Map<Integer, List<Integer>> made = new HashMap<>();

    /** {@code isOriginal} tells the original from the headers that it includes. */
    public SourceMap(SourceText original, LineTable table, Predicate<DebugInfo.File> isOriginal) {
        this.original = original.indexed();
        // A function that was inlined is often still there by itself, and the copy that runs is to come first.
        Stream<LineTable.Row> rows = table.rows().stream().sorted(Comparator.comparing(row -> !row.inEntry()));
        rows.forEach(row -> {
            int line = row.span().file().lineOf(row.span().start());
            List<Place> chain = row.chain().stream()
                    .filter(place -> isOriginal.test(place.file()) && place.line() <= original.lineCount())
                    .map(place -> new Place(place.line() - 1, place.column() - 1))
                    .toList();
            if (chain.isEmpty() || chains.putIfAbsent(line, chain) != null) return;
            originalLines(line)
                    .forEach(from -> made.computeIfAbsent(from, unused -> new ArrayList<>())
                            .add(line));
        });
    }

    /** For an original that no module could be made from. */
    public static SourceMap ofNothing(SourceText original) {
        return new SourceMap(original, LineTable.NONE, file -> false);
    }

    public SourceText original() {
        return original;
    }

    /** The line that a line of the module was written in, then those of the calls through which it was inlined. */
    public List<Integer> originalLines(int line) {
        return chains.getOrDefault(line, List.of()).stream()
                .map(Place::line)
                .distinct()
                .toList();
    }

    /** The lines of the module that a line of the original became. */
    public List<Integer> madeFrom(int originalLine) {
        return made.getOrDefault(originalLine, List.of());
    }

    /** Those that the word at a column accounts for. */
    public List<Integer> madeFrom(int originalLine, int column) {
        return madeFrom(originalLine).stream()
                .filter(line -> requireNonNull(chains.get(line)).stream()
                        .filter(place -> place.line() == originalLine && place.column() >= 0)
                        .map(place -> wordAt(original, place.line(), place.column()))
                        .anyMatch(word ->
                                original.columnOf(word.start()) <= column && column <= original.columnOf(word.end())))
                .toList();
    }

    /** The word of the original that accounts for a span of the module; that span itself if none does. */
    public Span locate(Span span) {
        List<Place> chain = chains.get(span.file().lineOf(span.start()));
        return chain == null
                ? span
                : wordAt(original, chain.get(0).line(), chain.get(0).column());
    }

    /** The word or mark at a column in bytes, or the first after it. */
    public static Span wordAt(SourceText text, int line, int byteColumn) {
        int start = text.offsetOf(line, byteColumn);
        Matcher word = TOKEN.matcher(text.text())
                .region(start, text.lineStart(line) + text.line(line).length());
        return word.find() ? new Span(text, word.start(), word.end()) : new Span(text, start, start);
    }
}
