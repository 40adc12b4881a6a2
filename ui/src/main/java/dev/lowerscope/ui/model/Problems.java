package dev.lowerscope.ui.model;

import dev.lowerscope.pass.Outcome;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The diagnostics of a source, by line and by severity. */
public final class Problems {
    private final SortedMap<Integer, List<Diagnostic>> byLine = new TreeMap<>();
    private final Map<Severity, Integer> counts = new EnumMap<>(Severity.class);

    Problems(Outcome outcome) {
        for (Diagnostic diagnostic : outcome.diagnostics()) {
            counts.merge(diagnostic.severity(), 1, Integer::sum);
            if (diagnostic.span().isKnown())
                byLine.computeIfAbsent(outcome.source().lineOf(diagnostic.span().start()), line -> new ArrayList<>())
                        .add(diagnostic);
        }
        byLine.values().forEach(list -> list.sort(Comparator.comparing(Diagnostic::severity)));
    }

    /** The gravest first. */
    public List<Diagnostic> on(int line) {
        return byLine.getOrDefault(line, List.of());
    }

    /** The lines that have any, in order. */
    public Set<Integer> lines() {
        return byLine.keySet();
    }

    public int count(Severity severity) {
        return counts.getOrDefault(severity, 0);
    }
}
