package dev.lowerscope.ui.run;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Loaded;
import dev.lowerscope.driver.Request;
import dev.lowerscope.driver.Runner;
import dev.lowerscope.driver.Setup;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.inspect.Watch;
import dev.lowerscope.run.machine.ThreadId;
import dev.lowerscope.run.verdict.Agreement;
import dev.lowerscope.run.verdict.Verdict;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.target.Target;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.lowering.Subject;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The work behind one {@link RunResult}. It holds all that it reads, since it is done off the window's thread.
 *
 * @param entry "" for the first that has a fault, or else the first
 * @param thread null for the one that stored the first wrong value, or else the first
 * @param last what is still true of it is not worked out again
 */
record RunJob(
        Comparison shown,
        List<Target> targets,
        RunSetup setup,
        String entry,
        @Nullable ThreadId thread,
        @Nullable RunResult last) {
    /** The source in both orders of threads, the result, and the two panes. */
    private static final int USUAL_RUNS = 5;

    /** All that the verdicts depend on. {@code compiler} is "" unless its output, {@code theirs}, takes the place of ours. */
    record Question(
            Page source,
            Setup lowering,
            List<Target> targets,
            @Nullable Page theirs,
            String compiler,
            RunSetup setup) {}

    /** Adds up the progress of the runs. A verdict keeps it, and so tells whichever job runs its source again. */
    static final class Meter implements DoubleConsumer {
        private DoubleConsumer listener = done -> {};
        private int finished;
        private int percent;

        synchronized void restart(DoubleConsumer fresh) {
            listener = fresh;
            finished = 0;
            percent = 0;
        }

        @Override
        public synchronized void accept(double done) {
            int now = (int) (100 * (finished + done) / Math.max(USUAL_RUNS, finished + 2));
            if (done == 1) finished++;
            else if (now > percent) listener.accept((percent = now) / 100.0);
        }
    }

    RunResult run(Meter meter) {
        PaneContent theirs = shown.panes().stream()
                .filter(PaneContent::isReference)
                .findFirst()
                .orElse(null);
        Question question = new Question(
                shown.source(),
                shown.lowered().setup(),
                targets,
                theirs == null ? null : theirs.page(),
                theirs == null ? "" : theirs.stage(),
                setup);
        Runner.Report report = last != null && last.question().equals(question) ? last.report() : judge(theirs, meter);
        Verdict verdict = choose(report.verdicts());
        if (verdict == null) return new RunResult(question, report, null, ThreadId.FIRST, Map.of());

        ThreadId watched = threadOf(verdict);
        Map<PaneId, Watch> watches = new EnumMap<>(PaneId.class);
        for (PaneContent pane : List.of(shown.before(), shown.after())) {

            known(verdict, pane, watched)
                    .or(() -> watch(verdict, pane, watched))
                    .ifPresent(watch -> watches.put(pane.id(), watch));
        }
        return new RunResult(question, report, verdict, watched, watches);
    }

    private Runner.Report judge(@Nullable PaneContent theirs, Meter meter) {
        Subject subject = shown.lowered().subject();
        if (subject.lacksIr())
            return new Runner.Report(
                    shown.lowered().problems().all().stream()
                            .filter(Diagnostic::isError)
                            .toList(),
                    List.of());
        Request request = subject.request(shown.lowered().setup(), targets);
        return new Runner(
                        request,
                        setup.inputs(),
                        "",
                        setup.conditions().reporting(meter),
                        theirs == null ? null : load(theirs))
                .run(shown.source().text());
    }

    private @Nullable Verdict choose(List<Verdict> all) {
        Comparator<Verdict> interest = Comparator.comparing(
                        (Verdict each) -> !each.trial().entry().name().equals(entry))
                .thenComparing(Verdict::holds);
        return all.stream().min(interest).orElse(null);
    }

    private ThreadId threadOf(Verdict verdict) {
        if (thread != null && Threads.of(verdict).has(thread)) return thread;
        Agreement agreement = verdict.agreement();
        return agreement == null || agreement.wrong().isEmpty()
                ? ThreadId.FIRST
                : agreement.wrong().get(0).store().thread();
    }

    private Optional<Watch> known(Verdict verdict, PaneContent pane, ThreadId watched) {
        return Optional.ofNullable(last)
                .filter(result -> verdict.equals(result.verdict()))
                .map(result -> result.watches().get(pane.id()))
                .filter(watch ->
                        watch.page().equals(pane.page()) && watch.lanes().contains(watched));
    }

    private Optional<Watch> watch(Verdict verdict, PaneContent pane, ThreadId watched) {
        // After may be left over from an earlier text.
        if (!pane.owner().source().equals(shown.source())) return Optional.empty();
        return Runner.watch(verdict, pane.page().isSource() ? null : load(pane), watched)
                .map(run -> new Watch(pane.page(), run));
    }

    private Loaded load(PaneContent pane) {
        if (pane.isReference())
            return Loaded.ofForeign(pane.stage(), pane.owner().outcome(), targets);
        return Driver.load(
                shown.source().text(),
                pane.owner().subject().request(pane.owner().setupUpTo(pane.stage()), targets));
    }
}
