package dev.lowerscope.ui.code;

import static dev.lowerscope.ui.code.RopeDocument.PLAIN;

import dev.lowerscope.inspect.Excerpt;
import dev.lowerscope.inspect.Highlighter;
import dev.lowerscope.inspect.Search;
import dev.lowerscope.source.Printable;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.widget.CodeText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.fxmisc.richtext.model.Paragraph;
import org.fxmisc.richtext.model.SegmentOps;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Gives a row its style classes. */
final class RowPainter {
    /** Every styled run is a node, so a long styled line would make typing slow. */
    private static final int MAX_STYLED_LENGTH = 1000;

    /** Laying out text is slow too, so a row is drawn for this many characters, or to the next multiple past the caret. */
    static final int DRAWN_LENGTH = 5000;

    private RowPainter() {}

    /** {@code found} are the matches of a search, in order. {@code caret} is 0 unless the caret is in the row. */
    static Paragraph<Collection<String>, String, Collection<String>> paint(
            Rope rope, int row, int caret, Decorations decorations, List<Search.Range> found) {
        String drawn = Printable.of(rope.row(row, ((caret + DRAWN_LENGTH / 2) / DRAWN_LENGTH + 1) * DRAWN_LENGTH));
        String styled = drawn.substring(0, Math.min(drawn.length(), MAX_STYLED_LENGTH));
        List<Decorations.Mark> marks = new ArrayList<>(decorations.marks(row, styled));
        addMatches(marks, found, rope.rowStart(row), styled.length());
        Excerpt excerpt = decorations.excerpt();
        List<Highlighter.Run> runs =
                excerpt.line(row) < 0 ? List.of() : excerpt.page().runs(excerpt.line(row), styled);
        var spans = spans(styled, runs, marks, drawn.length());
        int hidden = rope.rowLength(row) - drawn.length();
        String rest = hidden == 0 ? "" : " … " + Words.count(hidden, "more character") + "; End goes there";
        if (hidden > 0) spans = spans.append(List.of(CodeText.styleClass(Highlighter.Style.COMMENT)), rest.length());
        return new Paragraph<>(PLAIN, SegmentOps.styledTextOps(), List.of(drawn + rest), spans);
    }

    /** The index of the first match that starts at or after an offset. */
    static int firstFrom(List<Search.Range> found, int offset) {
        Search.Range probe = new Search.Range(offset, offset);
        int index = Collections.binarySearch(found, probe, Comparator.comparingInt(Search.Range::start));
        return index < 0 ? -index - 1 : index;
    }

    private static void addMatches(List<Decorations.Mark> marks, List<Search.Range> found, int offset, int length) {
        for (int i = firstFrom(found, offset); i < found.size() && found.get(i).start() < offset + length; i++) {
            marks.add(new Decorations.Mark(
                    found.get(i).start() - offset, found.get(i).end() - offset, "found"));
        }
    }

    private static StyleSpans<Collection<String>> spans(
            String text, List<Highlighter.Run> runs, List<Decorations.Mark> marks, int length) {
        StyleSpansBuilder<Collection<String>> builder = new StyleSpansBuilder<>();
        int done = 0;
        for (Highlighter.Run run : runs) {
            // Every span is a node. A local has the plain colour, and a space any, so neither needs a span of its own.
            if (run.style() == Highlighter.Style.LOCAL) continue;
            int start = text.substring(done, run.start()).isBlank() ? done : run.start();
            if (start > done) builder.add(PLAIN, start - done);
            builder.add(List.of(CodeText.styleClass(run.style())), run.end() - start);
            done = run.end();
        }
        StyleSpans<Collection<String>> spans = builder.add(PLAIN, length - done).create();
        for (Decorations.Mark mark : marks) {
            int from = Math.min(mark.from(), length);
            int to = Math.min(mark.to(), length);
            if (from == to) continue;
            StyleSpans<Collection<String>> marked = new StyleSpansBuilder<Collection<String>>()
                    .add(PLAIN, from)
                    .add(List.of(mark.styleClass()), to - from)
                    .add(PLAIN, length - to)
                    .create();
            spans = spans.overlay(
                    marked,
                    (a, b) -> Stream.concat(a.stream(), b.stream()).distinct().toList());
        }
        return spans;
    }
}
