package dev.lowerscope.run.machine;

import java.util.Set;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * How one run goes.
 *
 * @param strict whether a read out of bounds ends it, and one of unwritten memory is poison. Lowered code may read bytes that it then
 *     drops, so there both give garbage.
 * @param watched the thread whose wave has its values recorded
 * @param progress is told which part of the groups is done
 */
public record Conditions(
        int waveSize,
        long stepLimit,
        boolean strict,
        Set<Allowance> allowances,
        long seed,
        @Nullable ThreadId watched,
        DoubleConsumer progress) {
    public static final Conditions DEFAULT = new Conditions(8, 200_000_000, true, Set.of(), 0, null, done -> {});

    public Conditions withLimits(int lanes, long steps) {
        return new Conditions(lanes, steps, strict, allowances, seed, watched, progress);
    }

    public Conditions lenient() {
        return new Conditions(waveSize, stepLimit, false, allowances, seed, watched, progress);
    }

    public Conditions taking(Set<Allowance> taken, long choices) {
        return new Conditions(waveSize, stepLimit, strict, taken, choices, watched, progress);
    }

    public Conditions watching(ThreadId thread) {
        return new Conditions(waveSize, stepLimit, strict, allowances, seed, thread, progress);
    }

    public Conditions reporting(DoubleConsumer listener) {
        return new Conditions(waveSize, stepLimit, strict, allowances, seed, watched, listener);
    }
}
