package dev.lowerscope.inspect;

import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.syntax.Listing;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Which lines of a listing came from which lines of its source. */
public final class LineLinks {
    private final int[] firstSourceLine;
    private final int[] lastSourceLine;

    /** What source line {@code n} became is {@code made[starts[n]]} up to {@code made[starts[n + 1]]}. */
    private final int[] starts;

    private final int[] made;

    public LineLinks(SourceText source, Listing listing) {
        int count = listing.origins().size();
        firstSourceLine = new int[count];
        lastSourceLine = new int[count];
        starts = new int[source.lineCount() + 1];
        int latest = 0;
        for (int line = 0; line < count; line++) {
            Span span = listing.origin(line).span();
            if (span.isKnown()) latest = source.lineOf(span.start(), latest);
            firstSourceLine[line] = latest;
            lastSourceLine[line] = span.isKnown() ? source.lineOf(span.end(), latest) : -1;
            for (int from = firstSourceLine[line]; from <= lastSourceLine[line]; from++) starts[from]++;
        }
        for (int from = 1; from < starts.length; from++) starts[from] += starts[from - 1];
        made = new int[starts[starts.length - 1]];
        for (int line = count - 1; line >= 0; line--) {
            for (int from = firstSourceLine[line]; from <= lastSourceLine[line]; from++) made[--starts[from]] = line;
        }
    }

    /** The lines that a source line became, in order. */
    public List<Integer> madeFrom(int sourceLine) {
        if (sourceLine < 0 || sourceLine + 1 >= starts.length) return List.of();
        return Arrays.stream(made, starts[sourceLine], starts[sourceLine + 1])
                .boxed()
                .toList();
    }

    /** The source lines that a line came from: several if its statement is wrapped, none if a pass added it. */
    public List<Integer> sourceOf(int line) {
        if (firstSourceOf(line) < 0) return List.of();
        return IntStream.rangeClosed(firstSourceLine[line], lastSourceLine[line])
                .boxed()
                .toList();
    }

    /** The first of those, or -1. */
    int firstSourceOf(int line) {
        return line < 0 || line >= firstSourceLine.length || lastSourceLine[line] < 0 ? -1 : firstSourceLine[line];
    }
}
