package dev.lowerscope.run.machine;

import dev.lowerscope.run.pipeline.Grid;

/** A thread of a run: its group, and its place in that. */
public record ThreadId(Grid group, Grid local) {
    public static final ThreadId FIRST = new ThreadId(new Grid(0, 0, 0), new Grid(0, 0, 0));

    @Override
    public String toString() {
        return "group " + group + ", thread " + local;
    }
}
