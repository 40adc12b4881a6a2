package dev.lowerscope.ui.run;

import dev.lowerscope.driver.Runner;
import dev.lowerscope.inspect.Watch;
import dev.lowerscope.run.machine.ThreadId;
import dev.lowerscope.run.verdict.Verdict;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.ui.document.PaneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the window shows of a run.
 *
 * @param verdict that of the entry point on view; null if none could be started
 * @param watches for each pane whose code could be run
 */
record RunResult(
        RunJob.Question question,
        Runner.Report report,
        @Nullable Verdict verdict,
        ThreadId thread,
        Map<PaneId, Watch> watches) {
    /** The lowering's own remarks are in the Diagnostics panel, and only its errors bear on the run. */
    List<Diagnostic> diagnostics() {
        Stream<Diagnostic> own = verdict == null ? Stream.empty() : verdict.diagnostics().stream();
        return Stream.concat(report.diagnostics().stream().filter(Diagnostic::isError), own)
                .sorted(Comparator.comparing(Diagnostic::severity))
                .toList();
    }

    /** The verdict in one sentence. */
    String headline() {
        if (verdict == null) return "Nothing could be run.";
        String compiler = question.compiler().isEmpty() ? "" : " through " + question.compiler();
        return verdict.trial().entry().name() + compiler + ": " + verdict.summary() + ".";
    }

    Optional<Watch> watch(PaneId pane) {
        return Optional.ofNullable(watches.get(pane));
    }

    /** The pane whose code the result, or else the source, is run from. Another compiler's output may be in either. */
    PaneId paneOf(boolean result) {
        boolean theirsFirst = watch(PaneId.BEFORE)
                .filter(watch -> watch.page().equals(question.theirs()))
                .isPresent();
        return result != theirsFirst ? PaneId.AFTER : PaneId.BEFORE;
    }

    /** By identity, so that a property need not compare two runs. */
    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }
}
