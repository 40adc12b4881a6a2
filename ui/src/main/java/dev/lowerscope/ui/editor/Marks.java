package dev.lowerscope.ui.editor;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What is marked in a pane besides its syntax: problems, and the lines linked to the caret. */
final class Marks {
    /** The part of a diagnostic's span that lies on its first line. */
    record Problem(Diagnostic diagnostic, int from, int to) {}

    private Map<Integer, List<Problem>> problems = Map.of();
    private Set<Integer> linked = Set.of();

    void setProblems(SourceText source, List<Diagnostic> diagnostics) {
        problems = new HashMap<>();
        for (Diagnostic diagnostic : diagnostics) {
            Span span = diagnostic.span();
            if (!span.isKnown()) continue;
            int column = source.columnOf(span.start());
            // What is missing has no width, so the character before it is marked.
            int from = span.end() == span.start() ? Math.max(0, column - 1) : column;
            problems.computeIfAbsent(source.lineOf(span.start()), unused -> new ArrayList<>())
                    .add(new Problem(diagnostic, from, column + span.end() - span.start()));
        }
        problems.values()
                .forEach(list -> list.sort(
                        Comparator.comparing(problem -> problem.diagnostic().severity())));
    }

    /** The gravest first. */
    List<Problem> problemsOn(int line) {
        return problems.getOrDefault(line, List.of());
    }

    void setLinked(List<Integer> lines) {
        linked = Set.copyOf(lines);
    }

    Set<Integer> linked() {
        return linked;
    }
}
