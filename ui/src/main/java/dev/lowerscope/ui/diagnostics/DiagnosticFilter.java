package dev.lowerscope.ui.diagnostics;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Words;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** Which diagnostics to list: those of some severities that have every word of a query. */
public record DiagnosticFilter(Set<Severity> severities, String query) {
    public List<Diagnostic> apply(List<Diagnostic> all) {
        List<String> words = Words.split(query.toLowerCase(Locale.ROOT), "\\s+");
        return all.stream()
                .filter(diagnostic ->
                        severities.contains(diagnostic.severity()) && (words.isEmpty() || has(diagnostic, words)))
                .toList();
    }

    private static boolean has(Diagnostic diagnostic, List<String> words) {
        String text = String.join(
                        " ",
                        diagnostic.message(),
                        Objects.toString(diagnostic.remedy(), ""),
                        diagnostic.kind().code())
                .toLowerCase(Locale.ROOT);
        return words.stream().allMatch(text::contains);
    }
}
