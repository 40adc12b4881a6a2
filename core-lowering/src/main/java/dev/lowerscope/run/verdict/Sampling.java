package dev.lowerscope.run.verdict;

import dev.lowerscope.run.machine.Allowance;
import dev.lowerscope.run.machine.Conditions;
import dev.lowerscope.run.machine.Execution;
import dev.lowerscope.run.machine.Output;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds which differences the source itself allows.
 *
 * <p>An error bound cannot be carried through branches, conversions and memory. So the source is run again, taking one {@link Allowance}
 * at a time with random choices. A value is allowed if such a run gives it, or moves the exact value at least a quarter as far. A value
 * that no run moves, as an integer mostly is, must be equal.
 */
final class Sampling {
    private static final int MOST_ROUNDS = 48;
    private static final int LEAST_ROUNDS = 2;

    /** What all the runs together may take, once each allowance has had its least rounds. */
    private static final long BUDGET = 60_000_000;

    /** A run moves each operation at random, and a device may move all of them one way. */
    private static final double REACH = 4;

    private static final List<Set<Allowance>> CANDIDATES = Stream.concat(
                    Stream.of(Allowance.values()).<Set<Allowance>>map(EnumSet::of),
                    Stream.of(EnumSet.of(
                            Allowance.FAST_MATH, Allowance.PRECISION, Allowance.SIGNED_ZERO, Allowance.DENORMALS)))
            .toList();

    private Sampling() {}

    /** For each mismatch that is allowed, by what. */
    static Map<Mismatch, Set<Allowance>> explain(Trial trial, Execution before, List<Mismatch> mismatches) {
        Map<Mismatch, Set<Allowance>> allowed = new HashMap<>();
        for (Mismatch each : mismatches) {
            if (Double.isNaN(each.number(each.before())) && Double.isNaN(each.number(each.after())))
                allowed.put(each, Set.of(Allowance.NAN_BITS));
        }
        List<Mismatch> open = new ArrayList<>(mismatches);
        open.removeIf(allowed::containsKey);
        long cost = before.steps()
                + before.outputs().stream()
                        .mapToLong(output -> output.bytes().extent() / 16)
                        .sum();
        long rounds = Math.max(LEAST_ROUNDS, Math.min(MOST_ROUNDS, BUDGET / Math.max(1, cost * CANDIDATES.size())));
        Conditions conditions = trial.conditions()
                .withLimits(trial.conditions().waveSize(), 4 * before.steps() + 100_000)
                .reporting(done -> {});
        for (int round = 0; round < rounds; round++) {
            for (Set<Allowance> taken : CANDIDATES) {
                if (open.isEmpty()) return allowed;
                Execution sample = trial.runSource(conditions.taking(taken, round));
                boolean unbounded = taken.stream().anyMatch(allowance -> allowance.unbounded);
                if (sample.failure() != null) continue;
                boolean undefined = unbounded && sample.findings().undefined().isPresent();
                Map<Output, Output> counterparts = new HashMap<>();
                for (Mismatch each : open) {
                    Output sampled = counterparts.computeIfAbsent(
                            each.before(), output -> sample.counterpart(output).orElseGet(output::untouched));
                    if (undefined || covers(each, sampled, unbounded)) allowed.put(each, taken);
                }
                open.removeIf(allowed::containsKey);
            }
        }
        return allowed;
    }

    private static boolean covers(Mismatch mismatch, Output sample, boolean unbounded) {
        int offset = mismatch.offset();
        if (IntStream.range(offset, offset + mismatch.format().bytes)
                .anyMatch(at -> sample.bytes().poisonAt(at) != 0
                        && mismatch.before().bytes().poisonAt(at) == 0)) return true;
        if (mismatch.bits(sample) == mismatch.bits(mismatch.before())) return false;
        if (unbounded || mismatch.bits(sample) == mismatch.bits(mismatch.after())) return true;
        double exact = mismatch.number(mismatch.before());
        double moved = Math.abs(mismatch.number(sample) - exact);
        double wanted = Math.abs(mismatch.number(mismatch.after()) - exact);
        // Where a small change decides whether there is a number at all, it may be any.
        return !Double.isFinite(moved) ? !Double.isFinite(wanted) : moved > 0 && wanted <= REACH * moved;
    }
}
