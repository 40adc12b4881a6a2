package dev.lowerscope.ui.run;

import dev.lowerscope.run.machine.ThreadId;
import dev.lowerscope.run.pipeline.Grid;
import dev.lowerscope.run.pipeline.Launch;
import dev.lowerscope.run.verdict.Verdict;
import dev.lowerscope.source.Words;
import java.util.Arrays;
import java.util.Optional;

/** All the threads of a run, in the order in which they are stepped through. */
record Threads(Grid groups, Grid groupSize) {
    static Threads of(Verdict verdict) {
        Launch launch = verdict.trial().pipeline().launch();
        return new Threads(launch.groups(), verdict.trial().entry().threads(launch));
    }

    boolean has(ThreadId thread) {
        return groups.has(thread.group()) && groupSize.has(thread.local());
    }

    /** The next or the previous, round and round. */
    ThreadId beside(ThreadId thread, boolean forward) {
        long size = groupSize.volume();
        long index = groups.index(thread.group()) * size + groupSize.index(thread.local());
        long other = Math.floorMod(index + (forward ? 1 : -1), (long) ((double) groups.volume() * size));
        return new ThreadId(groups.place(other / size), groupSize.place(other % size));
    }

    /** Reads a place such as "3" or "3, 1". Empty if the grid has none such. */
    static Optional<Grid> place(String text, Grid within) {
        if (!text.matches("\\s*\\d{1,9}([\\s,]+\\d{1,9}){0,2}[\\s,]*")) return Optional.empty();
        int[] axes = Arrays.copyOf(
                Words.split(text.strip(), "[\\s,]+").stream()
                        .mapToInt(Integer::parseInt)
                        .toArray(),
                3);
        return Optional.of(new Grid(axes[0], axes[1], axes[2])).filter(within::has);
    }
}
