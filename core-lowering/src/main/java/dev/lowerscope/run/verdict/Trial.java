package dev.lowerscope.run.verdict;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.run.machine.Conditions;
import dev.lowerscope.run.machine.Entry;
import dev.lowerscope.run.machine.Execution;
import dev.lowerscope.run.machine.Invention;
import dev.lowerscope.run.machine.Machine;
import dev.lowerscope.run.machine.Poison;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.run.pipeline.PipelineWriter;
import dev.lowerscope.source.Kind;
import java.util.List;
import java.util.Optional;

/**
 * One entry point of a source with its inputs, on which any lowering of it can be run.
 *
 * @param invented whether the inputs were made up
 */
public record Trial(
        Program source, Entry entry, Machine.Host host, Pipeline pipeline, Conditions conditions, boolean invented) {
    /** Inputs on which a program takes longer than this are dropped for tamer ones. */
    private static final long INVENTING_STEPS = 5_000_000;

    /** Lowered code that takes this many times the steps of its source is taken never to end. */
    private static final long MOST_SLOWDOWN = 2000;

    private static final int UNDEFINED = 7;
    private static final int FAILS = 10;

    /** Takes the boldest inputs on which the source is well defined. The conditions' seed chooses them. */
    public static Trial inventing(Program source, Entry entry, Machine.Host host, Conditions conditions) {
        Conditions brief =
                conditions.withLimits(conditions.waveSize(), Math.min(conditions.stepLimit(), INVENTING_STEPS));
        Execution best = null;
        for (Invention.Boldness boldness : Invention.Boldness.values()) {
            // An edge value that counts the rounds of a loop shows itself soon.
            boolean bold = boldness.compareTo(Invention.Boldness.SMALL) < 0;
            Conditions how = bold
                    ? brief.withLimits(brief.waveSize(), Math.min(brief.stepLimit(), INVENTING_STEPS / 10))
                    : brief;
            Execution tried = Machine.invent(source, entry, host, how, boldness);
            // Of inputs that all fail, the tamest tell most about why.
            if (best == null || flaws(tried) < flaws(best) || flaws(best) == FAILS) best = tried;
            if (flaws(best) == 0 || (flaws(best) < UNDEFINED && boldness == Invention.Boldness.POSITIVE)) break;
        }
        Execution chosen = requireNonNull(best);
        return new Trial(source, entry, host, chosen.pipeline(), chosen.failure() == null ? conditions : brief, true);
    }

    /** How little a run would show: 0 if it ends, stays in its buffers, and leaves little poison. */
    private static int flaws(Execution run) {
        if (run.failure() != null) return run.failure().kind().cause() == Kind.Cause.UNSUPPORTED ? FAILS - 1 : FAILS;
        if (run.findings().undefined().isPresent()) return UNDEFINED;
        long written = run.outputs().stream()
                .mapToLong(output -> output.written().count())
                .sum();
        long poison = run.outputs().stream()
                .mapToLong(output -> output.written()
                        .filter(at -> output.bytes().poisonAt(at) > Poison.CONSTANT)
                        .count())
                .sum();
        return (written == 0 ? 3 : 0)
                + (3 * poison > written ? 2 : 0)
                + (run.findings().warnings().isEmpty() ? 0 : 1);
    }

    public Trial on(Pipeline inputs) {
        return new Trial(source, entry, host, inputs, conditions, invented);
    }

    /** The pipeline as its file. */
    public String inputsAsText() {
        return PipelineWriter.write(
                pipeline,
                entry.stage() == Entry.Stage.VERTEX
                        ? "Vertex"
                        : entry.stage() == Entry.Stage.PIXEL ? "Pixel" : "Compute");
    }

    public Execution runSource(Conditions how) {
        return Machine.run(source, entry, pipeline, host, how);
    }

    /** The entry point of a lowering that stands for this one: that of its name, or else the only one of its stage. */
    public static Optional<Entry> counterpart(Entry entry, Program lowered) {
        List<Entry> alike = lowered.entries().stream()
                .filter(other -> other.stage() == entry.stage() && entry.stage() != Entry.Stage.FUNCTION)
                .toList();
        return lowered.entry(entry.name()).or(() -> alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty());
    }

    /** Empty if the program lacks the entry point. */
    public Optional<Execution> run(Program lowered, Conditions how) {
        return counterpart(entry, lowered).map(other -> Machine.run(lowered, other, pipeline, host, how.lenient()));
    }

    /** The conditions for a lowering of what has taken so many steps. */
    public Conditions after(Execution before) {
        return conditions.withLimits(
                conditions.waveSize(), Math.min(conditions.stepLimit(), MOST_SLOWDOWN * (before.steps() + 1000)));
    }
}
