package dev.lowerscope.inspect;

import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.syntax.Listing;
import java.util.List;
import java.util.stream.IntStream;

/** Which lines of a listing came from which lines of its source. Lines count from 0. */
public final class LineLinks {
    private final int[] firstSourceLine;
    private final int[] lastSourceLine;

    public LineLinks(SourceText source, Listing listing) {
        int count = listing.origins().size();
        firstSourceLine = new int[count];
        lastSourceLine = new int[count];
        for (int line = 0; line < count; line++) {
            Span span = listing.origin(line).span();
            firstSourceLine[line] = span.isKnown() ? source.lineOf(span.start()) : 0;
            lastSourceLine[line] = span.isKnown() ? source.lineOf(span.end()) : -1;
        }
    }

    /** The lines that a source line became, in order. */
    public List<Integer> madeFrom(int sourceLine) {
        return IntStream.range(0, firstSourceLine.length)
                .filter(line -> firstSourceLine[line] <= sourceLine && sourceLine <= lastSourceLine[line])
                .boxed()
                .toList();
    }

    /** The source lines that a line came from: several if its statement is wrapped, none if a pass added it. */
    public List<Integer> sourceOf(int line) {
        if (line >= firstSourceLine.length) return List.of();
        return IntStream.rangeClosed(firstSourceLine[line], lastSourceLine[line])
                .boxed()
                .toList();
    }
}
