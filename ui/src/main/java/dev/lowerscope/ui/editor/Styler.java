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
        List<StyleSpans<Collection<String>>> wanted = new ArrayList<>();
        int firstChanged = -1;
        int lastChanged = -1;
        int offset = area.getAbsolutePosition(first, 0);
        for (int row = first; row <= last; row++) {
            var paragraph = area.getParagraph(row);
            String text = paragraph.substring(0, Math.min(paragraph.length(), MAX_STYLED_LENGTH));
            List<Decor.Mark> marks = new ArrayList<>(decor.marks(row, text));
            addMatches(marks, found, offset, text.length());
            wanted.add(spans(
                    decor.line(row) < 0 ? List.of() : Highlighter.runs(text, decor.notation()),
                    marks,
                    paragraph.length()));
            if (paragraph.length() > 0 && !wanted.get(row - first).equals(paragraph.getStyleSpans())) {
                if (firstChanged < 0) firstChanged = row;
                lastChanged = row;
            }
            offset += paragraph.length() + 1;
        }
        if (firstChanged < 0) return;

        StyleSpansBuilder<Collection<String>> all = new StyleSpansBuilder<>();
        for (int row = firstChanged; row <= lastChanged; row++) {
            if (row > firstChanged) all.add(PLAIN, 1);
            all.addAll(wanted.get(row - first));
        }
        area.setStyleSpans(firstChanged, 0, all.create());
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
            List<Highlighter.Run> runs, List<Decor.Mark> marks, int length) {
        StyleSpansBuilder<Collection<String>> builder = new StyleSpansBuilder<>();
        int done = 0;
        for (Highlighter.Run run : runs) {
            builder.add(PLAIN, run.start() - done)
                    .add(List.of(CodeText.styleClass(run.style())), run.end() - run.start());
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
