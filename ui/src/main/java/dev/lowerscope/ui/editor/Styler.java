package dev.lowerscope.ui.editor;

import dev.lowerscope.inspect.Highlighter;
import dev.lowerscope.source.Severity;
import dev.lowerscope.syntax.Notation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Gives a range of lines their style classes, touching only those whose style changes. */
final class Styler {
    /** Every styled run is a node, so a long styled line would make typing slow. */
    private static final int MAX_STYLED_LENGTH = 1000;

    private static final Collection<String> PLAIN = List.of();
    private static final Collection<String> LINKED = List.of("linked");

    private Styler() {}

    static void restyle(CodeArea area, Marks marks, int first, int last) {
        List<StyleSpans<Collection<String>>> wanted = new ArrayList<>();
        int firstChanged = -1;
        int lastChanged = -1;
        for (int line = first; line <= last; line++) {
            var paragraph = area.getParagraph(line);
            wanted.add(spans(paragraph.getText(), marks.problemsOn(line)));
            if (paragraph.length() > 0 && !wanted.get(line - first).equals(paragraph.getStyleSpans())) {
                if (firstChanged < 0) firstChanged = line;
                lastChanged = line;
            }
            boolean linked = marks.linked().contains(line);
            if (linked == paragraph.getParagraphStyle().isEmpty())
                area.setParagraphStyle(line, linked ? LINKED : PLAIN);
        }
        if (firstChanged < 0) return;
        StyleSpansBuilder<Collection<String>> all = new StyleSpansBuilder<>();
        for (int line = firstChanged; line <= lastChanged; line++) {
            if (line > firstChanged) all.add(PLAIN, 1);
            all.addAll(wanted.get(line - first));
        }
        area.setStyleSpans(firstChanged, 0, all.create());
    }

    private static StyleSpans<Collection<String>> spans(String line, List<Marks.Problem> problems) {
        StyleSpansBuilder<Collection<String>> builder = new StyleSpansBuilder<>();
        int done = 0;
        for (Highlighter.Run run :
                Highlighter.runs(line.substring(0, Math.min(line.length(), MAX_STYLED_LENGTH)), Notation.IR)) {
            builder.add(PLAIN, run.start() - done)
                    .add(List.of("ir-" + run.style().name().toLowerCase(Locale.ROOT)), run.end() - run.start());
            done = run.end();
        }
        StyleSpans<Collection<String>> spans =
                builder.add(PLAIN, line.length() - done).create();
        for (Marks.Problem problem : problems) {
            int from = Math.min(problem.from(), line.length());
            int to = Math.min(problem.to(), line.length());
            if (problem.diagnostic().severity() == Severity.NOTE || from == to) continue;
            StyleSpans<Collection<String>> underline = new StyleSpansBuilder<Collection<String>>()
                    .add(PLAIN, from)
                    .add(List.of("under-" + problem.diagnostic().severity().label()), to - from)
                    .add(PLAIN, line.length() - to)
                    .create();
            spans = spans.overlay(
                    underline,
                    (a, b) -> Stream.concat(a.stream(), b.stream()).distinct().toList());
        }
        return spans;
    }
}
