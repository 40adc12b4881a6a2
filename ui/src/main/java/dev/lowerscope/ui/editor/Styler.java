package dev.lowerscope.ui.editor;

import dev.lowerscope.inspect.Highlighter;
import dev.lowerscope.source.Span;
import dev.lowerscope.ui.widget.CodeText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Gives a range of rows their style classes, touching only those whose style changes. */
final class Styler {
    /** Every styled run is a node, so a long styled line would make typing slow. */
    private static final int MAX_STYLED_LENGTH = 1000;

    private static final Collection<String> PLAIN = List.of();

    private Styler() {}

    /** {@code found} are the matches of a search, in order. */
    static void restyle(CodeArea area, Decor decor, List<Span> found, int first, int last) {
        // A row that is restyled is built anew, so each run of changed rows is set by itself.
        List<StyleSpans<Collection<String>>> run = new ArrayList<>();
        int offset = area.getAbsolutePosition(first, 0);
        for (int row = first; row <= last; row++) {
            var paragraph = area.getParagraph(row);
            String text = paragraph.substring(0, Math.min(paragraph.length(), MAX_STYLED_LENGTH));
            List<Decor.Mark> marks = new ArrayList<>(decor.marks(row, text));
            addMatches(marks, found, offset, text.length());
            var wanted = spans(
                    text,
                    decor.line(row) < 0 ? List.of() : Highlighter.runs(text, decor.notation()),
                    marks,
                    paragraph.length());
            if (paragraph.length() > 0 && !wanted.equals(paragraph.getStyleSpans())) run.add(wanted);
            else set(area, row, run);
            offset += paragraph.length() + 1;
        }
        set(area, last + 1, run);
    }

    /** Styles the rows just before {@code end}, and empties the run. */
    private static void set(CodeArea area, int end, List<StyleSpans<Collection<String>>> run) {
        if (run.isEmpty()) return;
        StyleSpansBuilder<Collection<String>> all = new StyleSpansBuilder<>();
        all.addAll(run.get(0));
        run.stream().skip(1).forEach(row -> all.add(PLAIN, 1).addAll(row));
        area.setStyleSpans(end - run.size(), 0, all.create());
        run.clear();
    }

    private static void addMatches(List<Decor.Mark> marks, List<Span> found, int offset, int length) {
        int index = Collections.binarySearch(found, new Span(offset, offset), Comparator.comparingInt(Span::start));
        for (int i = index < 0 ? -index - 1 : index;
                i < found.size() && found.get(i).start() < offset + length;
                i++) {
            marks.add(new Decor.Mark(found.get(i).start() - offset, found.get(i).end() - offset, "found"));
        }
    }

    private static StyleSpans<Collection<String>> spans(
            String text, List<Highlighter.Run> runs, List<Decor.Mark> marks, int length) {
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
        for (Decor.Mark mark : marks) {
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
