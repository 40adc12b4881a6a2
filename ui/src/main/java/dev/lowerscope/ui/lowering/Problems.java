package dev.lowerscope.ui.lowering;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.lit.TestReport;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Span;
import dev.lowerscope.toolchain.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The diagnostics of a document, ours and those of outside programs, by line and by severity. */
public final class Problems {
    private final List<Diagnostic> all = new ArrayList<>();

    /** Those of the source, and those of the original. A diagnostic of clang's IR is in both. */
    private final SortedMap<Integer, List<Diagnostic>> byLine = new TreeMap<>();

    private final SortedMap<Integer, List<Diagnostic>> byOriginalLine = new TreeMap<>();
    private final Map<Severity, Integer> counts = new EnumMap<>(Severity.class);
    private final Map<Diagnostic, Integer> resultLines = new HashMap<>();
    private final String result;
    private final long ownErrors;
    final Checks checks;

    Problems(Subject subject, Outcome outcome, List<Finding> findings, Checks checks) {
        this.checks = checks;
        List<Diagnostic> ofTest = checks.report().map(TestReport::diagnostics).orElse(List.of());
        ofTest.stream().filter(Diagnostic::isError).forEach(all::add);
        result = outcome.listing() == null ? "" : outcome.listing().text();
        for (Finding finding : findings) {
            all.add(finding.diagnostic());
            if (finding.resultLine() >= 0) resultLines.put(finding.diagnostic(), finding.resultLine());
        }
        subject.upstream().compiled().map(Briefing::of).ifPresent(all::addAll);
        all.addAll(outcome.diagnostics());
        ofTest.stream().filter(remark -> !remark.isError()).forEach(all::add);
        ownErrors = outcome.diagnostics().stream().filter(Diagnostic::isError).count();
        // A warning of clang's is not to push the lowering's errors out of sight.
        if (subject.isCompiled()) all.sort(Comparator.comparing(Diagnostic::severity));
        for (Diagnostic diagnostic : all) {
            counts.merge(diagnostic.severity(), 1, Integer::sum);
            file(diagnostic, diagnostic.span(), subject.source(), byLine);
            if (subject.isCompiled())
                file(diagnostic, subject.locate(diagnostic.span()), subject.edited(), byOriginalLine);
        }
        byLine.values().forEach(list -> list.sort(Comparator.comparing(Diagnostic::severity)));
    }

    private static void file(Diagnostic diagnostic, Span place, Page page, Map<Integer, List<Diagnostic>> index) {
        if (place.file().equals(page.text()) && place.isKnown())
            index.computeIfAbsent(page.text().lineOf(place.start()), line -> new ArrayList<>())
                    .add(diagnostic);
    }

    /** To be read, not changed. */
    public List<Diagnostic> all() {
        return all;
    }

    /** Those of a line of any page, the gravest first. What is about one line of the result is not marked on that line's siblings. */
    public List<Diagnostic> on(Page page, int line) {
        if (page.isOriginal()) return byOriginalLine.getOrDefault(line, List.of());
        List<Diagnostic> ofSource = byLine.getOrDefault(page.sourceLine(line), List.of());
        if (resultLines.isEmpty() || page.isSource()) return ofSource;
        return Stream.concat(
                        resultLines.keySet().stream().filter(finding -> lineIn(page, finding) == line),
                        ofSource.stream().filter(problem -> !resultLines.containsKey(problem)))
                .toList();
    }

    /** The line that a diagnostic is about, if it is about the result and the page shows that; else -1. */
    public int lineIn(Page page, Diagnostic diagnostic) {
        return page.text().text().equals(result) ? resultLines.getOrDefault(diagnostic, -1) : -1;
    }

    /** The lines of the source or the original that have any, in order. */
    public Set<Integer> lines(Page page) {
        return (page.isOriginal() ? byOriginalLine : byLine).keySet();
    }

    /** Those of our own, which leave the result incomplete. */
    public long ownErrors() {
        return ownErrors;
    }

    public int count(Severity severity) {
        return counts.getOrDefault(severity, 0);
    }
}
