package dev.lowerscope.run.machine;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One thread. */
public final class Invocation {
    private static final int DEEPEST = 10_000;

    public final Machine machine;
    public final ThreadId id;

    /** Its place in its group, and in its wave. */
    public final int index;

    public final int lane;
    final Map<Variable, Region> variables = new HashMap<>(2);

    @Nullable
    Frame frame;

    @Nullable
    Collective waiting;

    Trace.@Nullable Lane trace;
    private boolean helper;
    private int depth;
    private long steps;

    Invocation(Machine machine, ThreadId id, int index) {
        this.machine = machine;
        this.id = id;
        this.index = index;
        this.lane = index % machine.waveSize;
    }

    /** Its place among all threads, along an axis. */
    public long global(long axis) {
        return (long) id.group().get(axis) * machine.groupSize.get(axis)
                + id.local().get(axis);
    }

    public long globalIndex() {
        return (global(2) * machine.globalSize(1) + global(1)) * machine.globalSize(0) + global(0);
    }

    long steps() {
        return steps;
    }

    boolean isReady() {
        return frame != null && waiting == null;
    }

    /** A discarded pixel goes on for its neighbours' derivatives, but writes nothing. */
    public boolean isHelper() {
        return helper;
    }

    public void discard() {
        if (helper) return;
        machine.resources.output("Discarded", 0).bytes.store(requireNonNull(frame), 4L * index, 4, 1, 0, IntType.I32);
        helper = true;
    }

    /** Runs until it waits or ends, or for so many steps. Returns the number that it took. */
    long run(long most) {
        long start = steps;
        long end = start + most;
        for (Frame at = frame; at != null && waiting == null && steps < end; at = frame) {
            if (trace != null) trace.record(at, at.code.lines.get(at.pc).probes(), steps);
            steps++;
            at.code.steps[at.pc++].run(at);
        }
        return steps - start;
    }

    /** Counts work that one step does in a loop of its own. */
    public void spend(long work) {
        steps += work;
    }

    /** Starts a call, whose result is to go to the slots of the present frame. */
    public Frame call(Code code, Reg result) {
        if (++depth > DEEPEST)
            throw new Rejection(Kind.LIMIT, "calls are nested more than " + Words.count(DEEPEST, "level") + " deep");
        spend(code.constants.length / 32);
        frame = new Frame(this, code, frame, result);
        return frame;
    }

    public Frame call(Code code, Frame caller, List<Reg> arguments, Reg result) {
        Frame callee = call(code, result);
        for (int i = 0; i < Math.min(arguments.size(), code.parameters.size()); i++)
            callee.copy(code.parameters.get(i), caller, arguments.get(i));
        return callee;
    }

    public void leave(Frame returning, Reg value) {
        if (returning.caller != null) returning.caller.copy(returning.result, returning, value);
        for (int i = 0; i < returning.stack.size(); i++) machine.memory.release(returning.stack.get(i));
        frame = returning.caller;
        depth--;
    }

    /** Ends the thread, whatever it was doing. */
    public void end() {
        while (frame != null) leave(frame, Reg.VOID);
    }

    public void await(Collective collective) {
        waiting = collective;
    }

    public long addressOf(Variable variable) {
        Map<Variable, Region> copies = switch (variable.owner) {
            case PROGRAM -> machine.programVariables;
            case GROUP -> machine.groupVariables;
            case THREAD -> variables;
        };
        Region copy = copies.get(variable);
        if (copy != null) return copy.address();
        Bytes fresh = machine.memory.allocate(variable.name, variable.size);
        copies.put(variable, fresh);
        if (variable.zeroed) fresh.clear();
        if (variable.initializer != null) initialize(variable.initializer.get(), fresh.address());
        return fresh.address();
    }

    /** No other thread may see the variable half made, so this does not return to the scheduler. */
    private void initialize(Code code, long address) {
        Frame started = call(code, Reg.VOID);
        started.set(code.parameters.get(0).slot(0), address, 0);
        while (started.pc < code.steps.length) code.steps[started.pc++].run(started);
        spend(code.steps.length);
    }

    /** Where it stands in time: for each call under way, the loops around it with their rounds, and the place within those. */
    long[] progress() {
        Deque<Frame> calls = new ArrayDeque<>();
        for (Frame at = frame; at != null; at = at.caller) calls.push(at);
        LongStream.Builder numbers = LongStream.builder();
        for (Frame call : calls) {
            Code.Nesting nesting = call.code.lines.get(Math.max(0, call.pc - 1)).nesting();
            nesting.loops().forEach(loop -> numbers.add(loop.position()).add(call.values[loop.counter()]));
            numbers.add(nesting.position()).add(call.pc);
        }
        return numbers.build().toArray();
    }
}
