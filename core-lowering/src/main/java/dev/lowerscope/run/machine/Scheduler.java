package dev.lowerscope.run.machine;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;

/**
 * Runs the threads of one group.
 *
 * <p>Each thread runs alone until it ends or waits at a collective operation. Once none can go on, those of a wave that are furthest
 * behind do their operation together. Two threads are equally far if they stand at the same step, in the same rounds of the loops around
 * it. So lanes that have parted meet again as early as they can, which is the maximal reconvergence that HLSL expects.
 */
final class Scheduler {
    /** After so many steps the next thread has its turn, so that one which spins on a lock does not keep its holder from running. */
    private static final int TURN = 1 << 18;

    private final Machine machine;
    private final List<Invocation> threads;

    Scheduler(Machine machine, List<Invocation> threads) {
        this.machine = machine;
        this.threads = threads;
    }

    void run() {
        List<Invocation> order = new ArrayList<>(threads);
        // The first sample takes the opposite order. Later ones interleave the threads at random, which also shows
        // races.
        boolean interleaves = machine.takes(Allowance.ORDER) && machine.conditions.seed() > 0;
        if (machine.takes(Allowance.ORDER)) Collections.reverse(order);
        do {
            List<Invocation> ready = new ArrayList<>(order);
            while (!ready.isEmpty()) {
                if (interleaves) Collections.shuffle(ready, new Random(machine.random.nextLong()));
                for (Invocation thread : ready)
                    machine.advance(thread, interleaves ? machine.random.nextInt(1, 64) : TURN);
                ready.removeIf(thread -> !thread.isReady());
            }
        } while (releaseWaves() || releaseGroup());
    }

    private boolean releaseWaves() {
        boolean any = false;
        for (int first = 0; first < threads.size(); first += machine.waveSize) {
            List<Invocation> earliest = new ArrayList<>();
            long[] time = {};
            for (Invocation thread : threads.subList(first, Math.min(threads.size(), first + machine.waveSize))) {
                if (thread.waiting == null || thread.waiting.scope() != Collective.Scope.WAVE) continue;
                long[] own = thread.progress();
                int order = earliest.isEmpty() ? -1 : Arrays.compare(own, time);
                if (order < 0) earliest.clear();
                if (order > 0) continue;
                earliest.add(thread);
                time = own;
            }
            any |= release(earliest);
        }
        return any;
    }

    private boolean releaseGroup() {
        Invocation first = threads.stream()
                .filter(thread -> thread.waiting != null)
                .findFirst()
                .orElse(null);
        if (first == null) return false;
        List<Invocation> there = threads.stream()
                .filter(thread -> Objects.equals(thread.waiting, first.waiting))
                .toList();
        if (there.size() == threads.size()) return release(there);
        Invocation absent = threads.stream()
                .filter(thread -> !there.contains(thread))
                .findFirst()
                .orElseThrow();
        String message = "only " + there.size() + " of the group's " + threads.size() + " threads reach this barrier";
        String other = "thread " + absent.id.local() + " of group " + absent.id.group()
                + (absent.frame == null ? " has ended" : " waits at another");
        throw new Rejection(RunKind.BARRIER, requireNonNull(first.frame).site().span(), message, other);
    }

    private boolean release(List<Invocation> together) {
        if (together.isEmpty()) return false;
        List<Frame> frames =
                together.stream().map(thread -> requireNonNull(thread.frame)).toList();
        requireNonNull(together.get(0).waiting).action().accept(frames);
        together.forEach(thread -> thread.waiting = null);
        return true;
    }
}
