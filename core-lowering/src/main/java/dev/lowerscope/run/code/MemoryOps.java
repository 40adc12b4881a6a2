package dev.lowerscope.run.code;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.machine.Frame;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.Region;
import dev.lowerscope.run.machine.RunKind;
import dev.lowerscope.run.machine.Variable;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.math.BigInteger;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** Addresses, loads, stores and atomics, and casts that keep the bits. */
public interface MemoryOps extends IntegerOps {
    private static Region regionAt(Frame frame, int pointer) {
        return frame.machine().memory.at(frame.decisive(pointer, "an address"));
    }

    default Reg allocate(Type pointer, String name, long size, Reg count) {
        int number = count.slot(0);
        return query(pointer, f -> f.allocate(name, (long) (size * (double) f.decisive(number, "a size"))));
    }

    default Reg addressOf(Type pointer, Variable variable) {
        return query(pointer, f -> f.thread.addressOf(variable));
    }

    /** The pointer, moved by a signed index times a stride. */
    default Reg advance(Reg pointer, Reg index, long stride) {
        return advance(pointer, index, stride, Long.SIZE);
    }

    /** The same where the product wraps at the width of a pointer. */
    default Reg advance(Reg pointer, Reg index, long stride, int pointerWidth) {
        Reg steps = index.width() > Long.SIZE ? resize(index, IntType.I64, true) : index;
        int width = steps.width();
        Type type = index.type().isVector() ? index.type().withScalar(pointer.scalar()) : pointer.type();
        return map(
                type,
                (address, count, c) ->
                        address + IntegerMath.signed(IntegerMath.signed(count, width) * stride, pointerWidth),
                pointer,
                steps);
    }

    default Reg advance(Reg pointer, long bytes) {
        return bytes == 0 ? pointer : map(pointer.type(), (address, b, c) -> address + bytes, pointer);
    }

    default void requireAligned(Reg pointer, long alignment) {
        int address = pointer.slot(0);
        emit(f -> {
            if (alignment > 1 && f.values[address] % alignment != 0)
                f.machine().findings.undefined(f, "this address is not aligned to " + Words.count(alignment, "byte"));
        });
    }

    /** An access of some bytes must lie within so many from a start. */
    default void requireWithin(Reg pointer, long size, Reg start, long reach) {
        emit(f -> {
            long offset = f.values[pointer.slot(0)] - f.values[start.slot(0)];
            if (offset < 0 || offset + size > reach)
                f.machine()
                        .findings
                        .undefined(
                                f,
                                "this accesses byte " + offset + " of a field or an element that has "
                                        + Words.count(reach, "byte"));
        });
    }

    default Reg load(Layout layout, Reg pointer) {
        return load(layout, pointer, constant(IntType.I1, 1), Reg.VOID);
    }

    /** Gives {@code otherwise}, and touches nothing, if it is not enabled. */
    default Reg load(Layout layout, Reg pointer, Reg enabled, Reg otherwise) {
        Reg result = fresh(layout.type());
        int address = pointer.slot(0);
        int on = enabled.slot(0);
        emit(f -> {
            if (f.decisive(on, "a mask") == 0) {
                f.copy(result, f, otherwise);
            } else if (result.size() > 0) {
                Region region = regionAt(f, address);
                layout.load(f, region, f.values[address] - region.address(), result);
            }
        });
        return result;
    }

    /** Gives the value, which is what a store shows. */
    default Reg store(Layout layout, Reg pointer, Reg value) {
        store(layout, pointer, value, constant(IntType.I1, 1));
        return value;
    }

    default void store(Layout layout, Reg pointer, Reg value, Reg enabled) {
        int address = pointer.slot(0);
        int on = enabled.slot(0);
        emit(f -> {
            if (f.decisive(on, "a mask") == 0 || value.size() == 0) return;
            Region region = regionAt(f, address);
            layout.store(f, region, f.values[address] - region.address(), value);
        });
    }

    /** The two may overlap. */
    default void copy(Reg to, Reg from, Reg length) {
        emit(f -> {
            long count = bounded(f, f.decisive(length.slot(0), "a length"));
            if (count > 0) f.copy(f.decisive(to.slot(0), "an address"), f.decisive(from.slot(0), "an address"), count);
        });
    }

    default void fill(Reg to, Reg value, Reg length) {
        emit(f -> {
            long count = f.decisive(length.slot(0), "a length");
            if (count == 0) return;
            Region target = regionAt(f, to.slot(0));
            long start = f.values[to.slot(0)] - target.address();
            for (long i = 0; i < bounded(f, count); i++)
                target.store(f, start + i, 1, f.values[value.slot(0)], f.poisonOf(value), BasicType.VOID);
            f.thread.spend(count / 4);
        });
    }

    /** A robust buffer does not end a copy that has left it. */
    private static long bounded(Frame frame, long count) {
        if (count >= 0 && count / 4 <= frame.machine().conditions.stepLimit()) return count;
        throw new Rejection(RunKind.OUT_OF_BOUNDS, "this moves " + Long.toUnsignedString(count) + " bytes");
    }

    /** Gives the old value. */
    default Reg atomic(Combiner combiner, Layout layout, Reg pointer, Reg operand) {
        Type scalar = operand.scalar();
        return update(layout, pointer, operand, operand, (old, given, c) -> combiner.apply(scalar, old, given));
    }

    /** Gives the old value. */
    default Reg compareExchange(Layout layout, Reg pointer, Reg expected, Reg replacement) {
        return update(layout, pointer, expected, replacement, (old, wanted, fresh) -> old == wanted ? fresh : old);
    }

    /** One step, so that no other thread comes between the load and the store. */
    private Reg update(Layout layout, Reg pointer, Reg first, Reg second, Lane lane) {
        if (first.width() > Long.SIZE) throw Rejection.unsupported("cannot run an atomic operation on " + first.type());
        Reg old = fresh(layout.type());
        Reg changed = fresh(layout.type());
        emit(f -> {
            Region region = regionAt(f, pointer.slot(0));
            long offset = f.values[pointer.slot(0)] - region.address();
            layout.load(f, region, offset, old);
            int cause = Math.max(f.poisonOf(old), Math.max(f.poisonOf(first), f.poisonOf(second)));
            for (int i = 0; i < old.size(); i++)
                f.set(
                        changed.slot(i),
                        lane.apply(f.values[old.slot(i)], f.values[first.slot(i)], f.values[second.slot(i)]),
                        cause);
            layout.store(f, region, offset, changed);
        });
        return old;
    }

    /** {@code width} is that of the pointer in its module. */
    default Reg toAddress(Reg pointer, int width, Type scalar) {
        Reg number = width >= Long.SIZE
                ? pointer
                : translate(pointer, (f, address) -> f.machine().memory.narrow(address));
        return resize(number.as(pointer.type().withScalar(IntType.I64)), scalar, false);
    }

    default Reg fromAddress(Reg number, int width, Type pointer) {
        Reg address = resize(resize(number, new IntType(width), false), IntType.I64, false);
        return (width >= Long.SIZE
                        ? address
                        : translate(address, (f, bits) -> f.machine().memory.widen(bits)))
                .as(pointer);
    }

    private Reg translate(Reg value, java.util.function.ToLongBiFunction<Frame, Long> lane) {
        Reg result = fresh(value.type());
        emit(f -> {
            for (int i = 0; i < value.size(); i++)
                f.set(result.slot(i), lane.applyAsLong(f, f.values[value.slot(i)]), f.poison[value.slot(i)]);
        });
        return result;
    }

    /** The same bits in other lanes. A lane is poison if any of its bits is. */
    default Reg bitcast(Reg value, Type type) {
        int from = value.width();
        int to = type.scalarBits() == 0 ? Long.SIZE : (int) type.scalarBits();
        if (from == to) return value.as(type);
        Reg result = fresh(type);
        List<Reg> sources = value.lanes();
        for (int i = 0; i < type.lanes(); i++) {
            Reg lane = result.lane(i);
            int start = i * to;
            List<Reg> parts = sources.subList(start / from, (start + to - 1) / from + 1);
            emit(
                    Math.max(from, to) <= Long.SIZE
                            ? f -> gather(f, parts, from, start % from, lane)
                            : f -> gatherWide(f, parts, from, start % from, lane));
        }
        return result;
    }

    private static void gather(Frame frame, List<Reg> parts, int width, int skipped, Reg lane) {
        long bits = 0;
        int cause = 0;
        for (int i = 0; i < parts.size(); i++) {
            long part = frame.values[parts.get(i).slot(0)];
            bits |= i == 0 ? part >>> skipped : part << (i * width - skipped);
            cause = Math.max(cause, frame.poisonOf(parts.get(i)));
        }
        frame.set(lane.slot(0), IntegerMath.wrap(bits, lane.width()), cause);
    }

    private static void gatherWide(Frame frame, List<Reg> parts, int width, int skipped, Reg lane) {
        BigInteger bits = BigInteger.ZERO;
        for (int i = 0; i < parts.size(); i++)
            bits = bits.or(frame.wide(parts.get(i)).shiftLeft(i * width));
        frame.setWide(
                lane,
                bits.shiftRight(skipped),
                parts.stream().mapToInt(frame::poisonOf).max().orElse(0));
    }

    /** The vector with one lane replaced. */
    default Reg withLane(Reg vector, Reg index, Reg value) {
        OptionalLong fixed = known(index);
        int lanes = vector.type().lanes();
        if (fixed.isPresent())
            return Long.compareUnsigned(fixed.getAsLong(), lanes) >= 0
                    ? undefined(vector.type())
                    : vector.type().isVector() ? vector.with(List.of((int) fixed.getAsLong()), value) : value;
        Reg wide = resize(index, IntType.I64, false);
        Reg numbers = constant(
                vector.type().withScalar(IntType.I64),
                LongStream.range(0, lanes).toArray());
        Reg result = select(icmp(Condition.EQ, numbers, wide), value, vector).as(vector.type());
        return poisonIf(icmp(Condition.UGE, wide, lanes), result, "replaces a lane that is not there");
    }
}
