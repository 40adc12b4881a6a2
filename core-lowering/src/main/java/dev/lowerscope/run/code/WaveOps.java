package dev.lowerscope.run.code;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.run.machine.Collective;
import dev.lowerscope.run.machine.Frame;
import dev.lowerscope.run.machine.Reg;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What the threads of a wave or of a group do together. A quad is four lanes in a row. */
public interface WaveOps extends FloatOps {
    /** Which lanes count for a lane's result: all, those up to it, or those before it. */
    enum Scan {
        REDUCE,
        INCLUSIVE,
        EXCLUSIVE
    }

    private void together(Collective.Scope scope, Consumer<List<Frame>> action) {
        Collective collective = new Collective(scope, action);
        emit(f -> f.thread.await(collective));
    }

    private static int place(Collective.Scope scope, Frame frame) {
        return scope == Collective.Scope.WAVE ? frame.thread.lane : frame.thread.index;
    }

    default void barrier(Collective.Scope scope) {
        together(scope, frames -> {});
    }

    default Reg laneIndex() {
        return query(IntType.I32, f -> f.thread.lane);
    }

    default Reg combine(Collective.Scope scope, Scan scan, Combiner combiner, Reg value) {
        return combine(scope, scan, combiner, value, Integer.MAX_VALUE);
    }

    /** Only lanes of the same cluster count. Discarded pixels don't count at all. */
    default Reg combine(Collective.Scope scope, Scan scan, Combiner combiner, Reg value, int cluster) {
        Reg result = fresh(value.type());
        Type scalar = value.scalar();
        together(scope, frames -> {
            for (List<Frame> part : frames.stream()
                    .collect(Collectors.groupingBy(f -> place(scope, f) / cluster))
                    .values()) {
                for (int i = 0; i < value.size(); i++)
                    scan(part, scan, combiner, scalar, value.slot(i), result.slot(i));
            }
        });
        return result;
    }

    private static void scan(List<Frame> frames, Scan scan, Combiner combiner, Type scalar, int from, int to) {
        long sum = combiner.identity(scalar);
        int cause = 0;
        boolean empty = true;
        for (Frame f : frames) {
            if (scan == Scan.EXCLUSIVE) f.set(to, sum, cause);
            if (!f.thread.isHelper()) {
                sum = empty ? f.values[from] : combiner.apply(scalar, sum, f.values[from]);
                cause = Math.max(cause, f.poison[from]);
                empty = false;
            }
            if (scan == Scan.INCLUSIVE) f.set(to, sum, cause);
        }
        for (int i = 0; scan == Scan.REDUCE && i < frames.size(); i++)
            frames.get(i).set(to, sum, cause);
    }

    /** The value that another thread has. It is poison if that one is not here. */
    default Reg readLane(Collective.Scope scope, Reg value, Reg lane) {
        Reg result = fresh(value.type());
        together(scope, frames -> {
            Map<Long, Frame> byPlace = new HashMap<>();
            frames.forEach(f -> byPlace.put((long) place(scope, f), f));
            for (Frame f : frames) {
                Frame source = byPlace.get(f.values[lane.slot(0)]);
                if (source != null) f.copy(result, source, value);
                int cause = source == null ? f.fault("reads a lane that is not active") : f.poisonOf(lane);
                for (int i = 0; cause != 0 && i < result.size(); i++) f.poison[result.slot(i)] = (char) cause;
            }
        });
        return result;
    }

    default Reg readLane(Reg value, Reg lane) {
        return readLane(Collective.Scope.WAVE, value, lane);
    }

    default Reg firstLane() {
        return combine(Collective.Scope.WAVE, Scan.REDUCE, Combiner.UMIN, laneIndex());
    }

    default Reg isFirstLane() {
        return icmp(Condition.EQ, laneIndex(), firstLane());
    }

    default Reg readFirstLane(Reg value) {
        return readLane(value, firstLane());
    }

    /** For each of its lanes, whether all threads have the same. */
    default Reg allEqual(Reg value) {
        Reg first = readFirstLane(value);
        Reg same = value.scalar().isFloat() ? fcmp(Condition.OEQ, value, first) : icmp(Condition.EQ, value, first);
        return combine(Collective.Scope.WAVE, Scan.REDUCE, Combiner.AND, same);
    }

    /** Four words with a bit for each lane in which the condition holds. */
    default Reg ballot(Reg condition) {
        Reg words = constant(new VectorType(IntType.I32, 4), 0, 1, 2, 3);
        Reg own = map(
                words.type(),
                (word, lane, on) -> lane / Integer.SIZE == word ? on << lane % Integer.SIZE : 0,
                words,
                laneIndex(),
                condition);
        return combine(Collective.Scope.WAVE, Scan.REDUCE, Combiner.OR, own);
    }

    default Reg countLanes(Scan scan, Reg condition) {
        return combine(Collective.Scope.WAVE, scan, Combiner.ADD, resize(condition, IntType.I32, false));
    }

    /** The lane of the quad whose place differs in some bits: 1 across x, 2 across y, 3 across the diagonal. */
    default Reg acrossQuad(Reg value, int bits) {
        return readLane(value, binary(Opcode.XOR, laneIndex(), bits));
    }

    default Reg readQuadLane(Reg value, Reg place) {
        return readLane(value, or(binary(Opcode.AND, laneIndex(), -4), place));
    }

    /** Along x or y. A coarse one is that of the quad's first row or column. */
    default Reg derivative(Reg value, boolean alongY, boolean fine) {
        int step = alongY ? 2 : 1;
        Reg near = binary(Opcode.AND, laneIndex(), fine ? ~step : -4);
        return loosely(Opcode.FSUB, readLane(value, binary(Opcode.OR, near, step)), readLane(value, near));
    }

    /** How much a value changes from one pixel to the next, along both axes. */
    default Reg width(Reg value, boolean fine) {
        return loosely(Opcode.FADD, fabs(derivative(value, false, fine)), fabs(derivative(value, true, fine)));
    }
}
