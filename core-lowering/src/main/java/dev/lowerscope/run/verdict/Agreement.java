package dev.lowerscope.run.verdict;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.run.machine.Allowance;
import dev.lowerscope.run.machine.Api;
import dev.lowerscope.run.machine.Conditions;
import dev.lowerscope.run.machine.Execution;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.run.machine.RunKind;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * How the run of a lowering stands to that of its source.
 *
 * @param wrong the mismatches that nothing allows
 */
public record Agreement(
        Standing standing, Execution after, List<Mismatch> wrong, Map<Mismatch, Set<Allowance>> allowed) {
    public enum Standing {
        /** They are equal, or differ as the source allows. */
        AGREE,
        DIFFER,
        /** They differ, but the source may do anything on these inputs. */
        UNDEFINED,
        /** The lowering could not be run to its end, through no fault of its own. */
        UNKNOWN
    }

    /** Empty if the lowering lacks the entry point. {@code before} has ended well. */
    public static Optional<Agreement> of(Trial trial, Execution before, Program lowered) {
        Conditions conditions = trial.after(before);
        return trial.run(lowered, conditions).map(after -> {
            Standing fault = before.findings().undefined().isPresent() ? Standing.UNDEFINED : Standing.DIFFER;
            Diagnostic failure = after.failure();
            if (failure != null) {
                boolean endless = after.steps() > conditions.stepLimit()
                        && conditions.stepLimit() < trial.conditions().stepLimit();
                return new Agreement(
                        endless || failure.kind().cause() == Kind.Cause.INVALID ? fault : Standing.UNKNOWN,
                        after,
                        List.of(),
                        Map.of());
            }
            List<Mismatch> all = Mismatch.between(before, after);
            Map<Mismatch, Set<Allowance>> allowed =
                    fault == Standing.DIFFER ? Sampling.explain(trial, before, all) : Map.of();
            List<Mismatch> wrong =
                    all.stream().filter(each -> !allowed.containsKey(each)).toList();
            return new Agreement(wrong.isEmpty() ? Standing.AGREE : fault, after, wrong, allowed);
        });
    }

    /** The error for a lowering that differs. {@code where} starts its message, as in "after the pass x". */
    public Diagnostic difference(String where) {
        Diagnostic failure = after.failure();
        if (failure != null)
            return new Diagnostic(
                    Severity.ERROR,
                    RunKind.DIFFERENCE,
                    failure.span(),
                    where + ", " + failure.message(),
                    "the source runs to its end");
        Mismatch first = wrong.get(0);
        String others = wrong.size() == 1 ? null : Words.count(wrong.size(), "value") + " differ in all";
        return new Diagnostic(
                Severity.ERROR,
                RunKind.DIFFERENCE,
                first.store().site().span(),
                where + ", " + first.describe() + " (" + first.store().thread() + ")",
                others);
    }

    /** A note for each allowance that was needed, at the first value that needed it. */
    List<Diagnostic> allowances(Api api) {
        Map<Set<Allowance>, List<Mismatch>> byCause = new TreeMap<>(
                Comparator.comparing(Set<Allowance>::size).thenComparing(cause -> Collections.min(cause)));
        allowed.forEach((mismatch, cause) ->
                byCause.computeIfAbsent(cause, unused -> new ArrayList<>()).add(mismatch));
        List<Diagnostic> notes = new ArrayList<>();
        byCause.forEach((cause, values) -> {
            Mismatch first = Collections.min(
                    values,
                    Comparator.comparing(
                                    (Mismatch each) -> each.before().bytes().name())
                            .thenComparing(Mismatch::offset));
            String reason = cause.stream()
                    .sorted()
                    .limit(2)
                    .map(allowance -> allowance.reason(api))
                    .collect(joining(", and "));
            String message = Words.count(values.size(), "value") + (values.size() == 1 ? " differs" : " differ")
                    + " because " + reason + ": " + first.describe();
            notes.add(new Diagnostic(
                    Severity.NOTE, RunKind.ALLOWANCE, first.store().site().span(), message, null));
        });
        return notes;
    }
}
