package dev.lowerscope.run.verdict;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.run.machine.Allowance;
import dev.lowerscope.run.machine.Bytes;
import dev.lowerscope.run.machine.Execution;
import dev.lowerscope.run.machine.Output;
import dev.lowerscope.run.machine.Poison;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.run.machine.RunKind;
import dev.lowerscope.run.pipeline.Launch;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * All that the runs of one entry point have shown.
 *
 * @param agreement null if only the source was run
 */
public record Verdict(
        Trial trial, Execution before, @Nullable Agreement agreement, List<Diagnostic> diagnostics) {
    /** Of each kind that is no error. */
    private static final int MOST_REMARKS = 3;

    /**
     * Runs the source, and then its lowering.
     *
     * @param lowered null to run only the source
     * @param blame makes the error for a lowering that differs, which may take further runs
     */
    public static Verdict of(
            Trial trial, @Nullable Program lowered, BiFunction<Execution, Agreement, Diagnostic> blame) {
        Execution before = trial.runSource(trial.conditions());
        List<Diagnostic> found = new ArrayList<>(
                before.findings().warnings().stream().limit(MOST_REMARKS).toList());
        before.findings().undefined().ifPresent(found::add);
        Diagnostic failure = before.failure();
        if (failure != null) {
            boolean ours = trial.invented() && failure.kind().cause() != Kind.Cause.UNSUPPORTED;
            found.add(
                    ours
                            ? new Diagnostic(
                                    Severity.ERROR,
                                    failure.kind(),
                                    failure.span(),
                                    failure.message(),
                                    "these inputs were made up, and no others did better; give it a pipeline file")
                            : failure);
            return new Verdict(trial, before, null, found);
        }
        found.addAll(poison(before, trial.invented() ? Severity.NOTE : Severity.WARNING));
        order(trial, before).ifPresent(found::add);
        Agreement agreement =
                lowered == null ? null : Agreement.of(trial, before, lowered).orElse(null);
        if (agreement != null) {
            found.addAll(agreement.allowances(trial.source().api()));
            if (agreement.standing() == Agreement.Standing.DIFFER) found.add(blame.apply(before, agreement));
            if (agreement.standing() == Agreement.Standing.UNKNOWN)
                found.add(requireNonNull(agreement.after().failure()));
        } else if (lowered != null) {
            found.add(new Diagnostic(
                    Severity.ERROR,
                    RunKind.INPUTS,
                    trial.entry().span(),
                    "the result has no " + trial.entry().name() + " to compare this with",
                    null));
        }
        Execution after = agreement == null || agreement.after().failure() != null ? null : agreement.after();
        found.addAll(Expectations.of(trial, before, lowered, after));
        return new Verdict(trial, before, agreement, found);
    }

    /** Each at the instruction that has made it. */
    private static List<Diagnostic> poison(Execution run, Severity severity) {
        Map<Character, Diagnostic> byCause = new LinkedHashMap<>();
        for (Output output : run.outputs()) {
            output.written()
                    .filter(at -> output.bytes().poisonAt(at) > Poison.CONSTANT)
                    .forEach(at -> byCause.computeIfAbsent(output.bytes().poisonAt(at), number -> {
                        Bytes.Write store = requireNonNull(output.bytes().writeAt(at));
                        Poison cause = run.findings().cause(number, store.site());
                        String message = "this " + cause.reason() + ", so " + output.label(at)
                                + " is poison and may be anything (" + store.thread() + ")";
                        return new Diagnostic(
                                severity, RunKind.POISON, cause.site().span(), message, null);
                    }));
        }
        return byCause.values().stream().limit(MOST_REMARKS).toList();
    }

    /** From one run in the opposite order. */
    private static Optional<Diagnostic> order(Trial trial, Execution before) {
        Launch launch = trial.pipeline().launch();
        if (launch.groups().volume() == 1 && trial.entry().threads(launch).volume() == 1) return Optional.empty();
        Execution reversed = trial.runSource(trial.conditions().taking(Set.of(Allowance.ORDER), 0));
        if (reversed.failure() != null) return Optional.empty();
        return Mismatch.between(before, reversed).stream()
                .findFirst()
                .map(first -> new Diagnostic(
                        trial.invented() ? Severity.NOTE : Severity.WARNING,
                        RunKind.ORDER,
                        first.store().site().span(),
                        "the result depends on the order of the threads: in the opposite order " + first.describe(),
                        null));
    }

    /** The run of the lowering, or without one that of the source. */
    public Execution last() {
        return agreement == null ? before : agreement.after();
    }

    public boolean holds() {
        return diagnostics.stream().noneMatch(Diagnostic::isError);
    }

    /** One sentence, without the entry's name. */
    public String summary() {
        if (before.failure() != null) return "did not run to its end";
        long values = values(false);
        long poison = values(true);

        String counted = Words.count(values, "value") + (trial.invented() ? " from made-up inputs" : "");
        String expected = (poison == 0 ? "" : "; " + poison + (poison == 1 ? " more is" : " more are") + " poison")
                + expectations();
        if (agreement == null) return "wrote " + counted + expected;
        int allowed = agreement.allowed().size();
        return switch (agreement.standing()) {
                    case AGREE ->
                        values + poison == 0
                                ? "writes nothing, before or after"
                                : "before and after agree on " + counted
                                        + (allowed == 0 ? "" : ", " + allowed + " of them by an allowance");
                    case DIFFER -> "before and after differ";
                    case UNDEFINED -> "before and after differ, but the source is undefined on these inputs";
                    case UNKNOWN -> "the source ran, and its result could not be run";
                }
                + expected;
    }

    /** Those that the source has written, of poison or else of none. */
    private long values(boolean poison) {
        return before.outputs().stream()
                .mapToLong(output -> output.written()
                        .map(at -> at - at % output.format().bytes)
                        .distinct()
                        .filter(at -> (output.bytes().poisonAt(at) != 0) == poison)
                        .count())
                .sum();
    }

    private String expectations() {
        int results = trial.pipeline().expectations().size();
        long broken = diagnostics.stream()
                .filter(each -> each.isError() && each.kind().equals(RunKind.EXPECTATION))
                .count();
        if (results == 0) return "";
        if (results == 1) return broken == 0 ? "; the expected result holds" : "; the expected result fails";
        return broken == 0
                ? "; all " + results + " expected results hold"
                : "; " + broken + " of " + results + " expected results " + (broken == 1 ? "fails" : "fail");
    }
}
