package dev.lowerscope.run.machine;

import dev.lowerscope.ir.constant.Rounding;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.run.pipeline.Grid;
import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of one entry point. */
public final class Machine {
    /** In a group. */
    private static final int MOST_THREADS = 4096;

    private static final int STEPS_TO_START = 16;

    public final Memory memory = new Memory();
    public final Findings findings = new Findings();
    public final Resources resources;
    public final Conditions conditions;
    public final SplittableRandom random;
    public final Pipeline pipeline;
    public final Entry entry;
    public final Grid groups;
    public final Grid groupSize;
    public final int waveSize;
    final Map<Variable, Region> programVariables = new HashMap<>();
    final Map<Variable, Region> groupVariables = new HashMap<>();
    private final Program program;
    private final Arguments arguments;
    private final Trace trace = new Trace();
    private long steps;
    private @Nullable Invocation running;

    /**
     * What a host knows besides the pipeline.
     *
     * @param prototype the entry as its source declares it, which says how the arguments and the result lie in their buffers
     * @param reflected the resources of the compiled program
     */
    public record Host(Entry prototype, List<Declaration> reflected, RootBindings root) {}

    private Machine(
            Program program,
            Entry entry,
            Pipeline pipeline,
            Host host,
            Conditions conditions,
            Invention.@Nullable Boldness boldness) {
        this.program = program;
        this.entry = entry;
        this.pipeline = pipeline;
        this.conditions = conditions;
        random = new SplittableRandom(conditions.seed());
        groups = pipeline.launch().groups();
        groupSize = entry.threads(pipeline.launch());
        waveSize = entry.waveSize() > 0 ? entry.waveSize() : conditions.waveSize();
        resources = new Resources(memory, program, pipeline, host, boldness, conditions.seed());
        arguments = new Arguments(entry, host.prototype(), pipeline.launch().arguments());
        if (takes(Allowance.ADDRESSES)) memory.shuffle(random);
    }

    public static Execution run(Program program, Entry entry, Pipeline pipeline, Host host, Conditions conditions) {
        return new Machine(program, entry, pipeline, host, conditions, null).run();
    }

    /** Runs on inputs that are made up as they are read, from the conditions' seed. The execution's pipeline has them. */
    public static Execution invent(
            Program program, Entry entry, Host host, Conditions conditions, Invention.Boldness boldness) {
        Pipeline empty = new Pipeline(
                Arguments.launch(entry, boldness.compareTo(Invention.Boldness.FEW) >= 0),
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                List.of(),
                Span.NONE);
        Machine machine = new Machine(program, entry, empty, host, conditions, boldness);
        return machine.run().on(InventedPipeline.of(machine.resources, empty.launch()));
    }

    public long globalSize(long axis) {
        return (long) groups.get(axis) * groupSize.get(axis);
    }

    public boolean takes(Allowance allowance) {
        return conditions.allowances().contains(allowance);
    }

    boolean isPlain() {
        return conditions.allowances().isEmpty() || conditions.allowances().equals(Set.of(Allowance.ORDER));
    }

    FloatMode initialMode() {
        boolean flushes = takes(Allowance.DENORMALS) && program.api().relaxed() && conditions.seed() % 2 == 0;
        return flushes ? new FloatMode(Rounding.NEAREST_EVEN, Set.of(FloatType.FLOAT, FloatType.HALF)) : FloatMode.IEEE;
    }

    /** The buffer at an index of the table that {@link Parameter.Indexed} speaks of. */
    public Resource indexed(long index) {
        return arguments.indexed(resources, index);
    }

    private Execution run() {
        Diagnostic failure = null;
        try {
            if (groupSize.volume() > MOST_THREADS || groupSize.volume() < 1)
                throw new Rejection(Kind.LIMIT, "a group runs with 1 to " + Words.count(MOST_THREADS, "thread"));
            program.initializers().forEach(this::runAlone);
            long count = groups.volume();
            for (long done = 0; done < count; done++) {
                runGroup(groups.place(takes(Allowance.ORDER) && conditions.seed() % 2 == 0 ? count - 1 - done : done));
                conditions.progress().accept((done + 1.0) / count);
            }
        } catch (Rejection rejection) {
            failure = rejection.toDiagnostic(entry.span());
        } catch (RuntimeException | StackOverflowError misfit) {
            if (program.verified() || misfit instanceof CancellationException) throw misfit;
            failure = Rejection.unsupported(
                            "cannot run this, since its types do not fit",
                            "a validator can tell whether the binary is sound")
                    .toDiagnostic(placeOf(running));
        }
        return new Execution(pipeline, Output.of(resources), findings, failure, steps, trace);
    }

    private void runAlone(Supplier<Code> code) {
        Invocation thread = new Invocation(this, ThreadId.FIRST, 0);
        thread.call(code.get(), Reg.VOID);
        new Scheduler(this, List.of(thread)).run();
    }

    private void runGroup(Grid group) {
        List<Invocation> threads = new ArrayList<>();
        ThreadId watched = conditions.watched();
        int watchedWave = -1;
        for (int i = 0; i < groupSize.volume(); i++) {
            Invocation thread = new Invocation(
                    this, new ThreadId(group, entry.tiled() ? groupSize.placeInTiles(i) : groupSize.place(i)), i);
            if (thread.id.equals(watched)) watchedWave = i / waveSize;
            thread.spend(STEPS_TO_START);
            thread.call(arguments.starter(), Reg.VOID);
            threads.add(thread);
            steps += thread.steps();
        }
        for (Invocation thread : threads) {
            if (thread.index / waveSize == watchedWave) thread.trace = trace.follow(thread.id);
        }
        new Scheduler(this, threads).run();
        threads.forEach(thread -> thread.variables.values().forEach(memory::release));
        groupVariables.values().forEach(memory::release);
        groupVariables.clear();
    }

    /** Gives a thread its turn. What goes wrong is located at its instruction. */
    void advance(Invocation thread, long turn) {
        if (!thread.isReady()) return;
        Cancellation.check();
        running = thread;
        try {
            steps += thread.run(Math.min(turn, conditions.stepLimit() - steps + 1));
            if (steps > conditions.stepLimit())
                throw new Rejection(
                        Kind.LIMIT,
                        thread.frame == null
                                ? Span.NONE
                                : thread.frame.nextSite().span(),
                        "the run has not ended after " + Words.count(conditions.stepLimit(), "step"),
                        "if this loop does end, allow more steps");
        } catch (Rejection rejection) {
            Span place = placeOf(thread);
            throw rejection.cause() == Kind.Cause.UNSUPPORTED
                    ? rejection.at(place)
                    : rejection.at(place).adding(" (" + thread.id + ")");
        }
    }

    private Span placeOf(@Nullable Invocation thread) {
        return thread == null || thread.frame == null
                ? entry.span()
                : thread.frame.site().span().or(entry.span());
    }
}
