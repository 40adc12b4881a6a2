package dev.lowerscope.run.machine;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A compiled function. */
public final class Code {
    /**
     * Where a step stands in the flow of its function, which tells threads that are together from those that are not.
     *
     * @param position its block's place in reverse postorder
     * @param loops those around it, the outermost first
     */
    public record Nesting(int position, List<Loop> loops) {
        public static final Nesting NONE = new Nesting(0, List.of());
    }

    /** {@code counter} is the slot that counts its rounds. */
    public record Loop(int position, int counter) {}

    /** What an instruction gave, to be recorded before the step that follows it. */
    public record Probe(Site site, Reg value) {}

    /** A step with what is known of it. */
    public record Line(Step step, Site site, Nesting nesting, List<Probe> probes) {}

    final Step[] steps;
    final List<Line> lines;
    final long[] constants;
    final char[] poison;
    final List<Reg> parameters;

    /** {@code constants} and {@code poison} are the slots as a call finds them. */
    public Code(List<Line> lines, long[] constants, char[] poison, List<Reg> parameters) {
        this.steps = lines.stream().map(Line::step).toArray(Step[]::new);
        this.lines = List.copyOf(lines);
        this.constants = constants;
        this.poison = poison;
        this.parameters = List.copyOf(parameters);
    }

    /** Compiles on the first call. Programs are shared between threads, and compiling fills their caches, so it holds a lock. */
    public static Supplier<Code> lazily(Object lock, Supplier<Code> compile) {
        return new Supplier<>() {
            private volatile @Nullable Code code;

            @Override
            public Code get() {
                Code known = code;
                if (known != null) return known;
                synchronized (lock) {
                    known = compile.get();
                }
                code = known;
                return known;
            }
        };
    }
}
