package dev.lowerscope.spirv.run;

import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Combiner;
import dev.lowerscope.run.code.ThreadQuery;
import dev.lowerscope.run.code.WaveOps;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.source.Rejection;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Barriers, atomics, and the instructions of groups and subgroups. */
final class GroupInstructions {
    /** The numbers of two scopes. */
    static final int WORKGROUP = 2;

    static final int SUBGROUP = 3;

    private static final Pattern COMBINING = Pattern.compile(
            "(Group(?:NonUniform)?|Atomic)(I|F|S|U|Bitwise|Logical|)(Add|Sub|Mul|Min|Max|And|Or|Xor)(?:KHR|EXT)?");

    private GroupInstructions() {}

    /** Null if it is none of them. */
    static @Nullable Reg compile(String name, Operands in) {
        Coder code = in.code();
        Matcher combining = COMBINING.matcher(name);
        if (combining.matches()) {
            Combiner combiner = Combiner.named(combining.group(3))
                    .on(in.type(), combining.group(2).equals("S"));
            if (name.startsWith("Atomic")) return code.atomic(combiner, Layout.packed(in.type()), in.get(0), in.get(3));
            return code.combine(
                    in.scope(0),
                    scan(in.literal(1)),
                    combiner,
                    in.get(2),
                    in.count() > 3 ? Math.max(1, in.literal(3)) : Integer.MAX_VALUE);
        }
        if (name.startsWith("Atomic")) return atomic(name.substring("Atomic".length()), in);
        if (name.startsWith("Group")) return group(name.replaceFirst("^Group(NonUniform)?", ""), in);
        return switch (name) {
            case "MemoryBarrier" -> Reg.VOID;
            case "ControlBarrier" -> Reg.noneAfter(() -> code.barrier(in.scope(0)));
            case "SubgroupShuffleINTEL" -> code.readLane(in.get(0), in.get(1));
            case "SubgroupShuffleXorINTEL" -> code.readLane(in.get(0), code.xor(code.laneIndex(), in.get(1)));
            default -> null;
        };
    }

    /** By the number of a {@code GroupOperation}. */
    private static WaveOps.Scan scan(int operation) {
        return List.of(WaveOps.Scan.REDUCE, WaveOps.Scan.INCLUSIVE, WaveOps.Scan.EXCLUSIVE, WaveOps.Scan.REDUCE)
                .get(operation);
    }

    private static @Nullable Reg atomic(String name, Operands in) {
        Coder code = in.code();
        Reg pointer = in.get(0);
        Layout layout = Layout.packed(
                name.startsWith("Flag")
                        ? IntType.I32
                        : name.equals("Store") ? in.last().type() : in.type());
        return switch (name) {
            case "Load" -> code.load(layout, pointer);
            case "Store" -> code.store(layout, pointer, in.last());
            case "Exchange" -> code.atomic(Combiner.XCHG, layout, pointer, in.last());
            case "CompareExchange", "CompareExchangeWeak" ->
                code.compareExchange(layout, pointer, in.get(5), in.get(4));
            case "IIncrement", "IDecrement" ->
                code.atomic(Combiner.ADD, layout, pointer, code.integer(in.type(), name.equals("IIncrement") ? 1 : -1));
            case "FlagTestAndSet" -> code.isNonZero(code.atomic(Combiner.XCHG, layout, pointer, code.i32(1)));
            case "FlagClear" -> code.store(layout, pointer, code.i32(0));
            default -> null;
        };
    }

    private static @Nullable Reg group(String name, Operands in) {
        Coder code = in.code();
        if (name.equals("Elect")) return code.isFirstLane();
        Reg x = in.get(1);
        Supplier<Reg> number = () -> code.resize(in.get(2), IntType.I32, false);
        return switch (name) {
            case "All" -> code.combine(in.scope(0), WaveOps.Scan.REDUCE, Combiner.AND, x);
            case "Any" -> code.combine(in.scope(0), WaveOps.Scan.REDUCE, Combiner.OR, x);
            case "AllEqual" -> code.fold(code.allEqual(x), code::and);
            case "Broadcast", "Shuffle" -> code.readLane(in.scope(0), x, linear(code, number.get()));
            case "BroadcastFirst" -> code.readFirstLane(x);
            case "ShuffleXor" -> code.readLane(x, code.xor(code.laneIndex(), number.get()));
            case "ShuffleUp" -> code.readLane(x, code.sub(code.laneIndex(), number.get()));
            case "ShuffleDown" -> code.readLane(x, code.add(code.laneIndex(), number.get()));
            case "RotateKHR" -> {
                Reg mask = code.binary(
                        Opcode.SUB, in.count() > 3 ? in.get(3) : ThreadQuery.WAVE_WIDTH.read(code, IntType.I32), 1);
                yield code.readLane(
                        x,
                        code.map(
                                IntType.I32,
                                (lane, by, low) -> (lane & ~low) | ((lane + by) & low),
                                code.laneIndex(),
                                number.get(),
                                mask));
            }
            case "QuadBroadcast" -> code.readQuadLane(x, number.get());
            case "QuadSwap" -> code.acrossQuad(x, in.literal(2) + 1);
            case "Ballot" -> code.ballot(x);
            case "InverseBallot" -> bit(code, x, code.laneIndex());
            case "BallotBitExtract" -> bit(code, x, number.get());
            case "BallotBitCount" ->
                code.resize(code.countOnes(lanesOf(code, in.get(2), scan(in.literal(1)))), in.type(), false);
            case "BallotFindLSB", "BallotFindMSB" ->
                code.firstBit(lanesOf(code, x, WaveOps.Scan.REDUCE), in.type(), name.endsWith("MSB"), false);
            case "AsyncCopy" -> copy(in);
            case "WaitEvents" -> Reg.noneAfter(() -> code.barrier(in.scope(0)));
            default -> null;
        };
    }

    /** A thread's number in its group, from its coordinates. */
    private static Reg linear(Coder code, Reg place) {
        Reg index = place.lane(place.size() - 1);
        for (int axis = place.size() - 2; axis >= 0; axis--)
            index = code.add(
                    code.mul(index, ThreadQuery.GROUP_SIZE.along(code, IntType.I32, code.i32(axis))), place.lane(axis));
        return index;
    }

    private static Reg bit(Coder code, Reg ballot, Reg lane) {
        return code.mapWide(
                IntType.I1,
                in -> in.get(0).shiftRight(in.get(1).intValue() & 127),
                code.bitcast(ballot, new IntType(128)),
                lane);
    }

    /** A ballot as one integer, with only the bits of the lanes that count for this one. */
    private static Reg lanesOf(Coder code, Reg ballot, WaveOps.Scan scan) {
        Reg count = scan == WaveOps.Scan.REDUCE
                ? ThreadQuery.WAVE_WIDTH.read(code, IntType.I32)
                : code.binary(Opcode.ADD, code.laneIndex(), scan == WaveOps.Scan.INCLUSIVE ? 1 : 0);
        Reg whole = code.bitcast(ballot, new IntType(128));
        return code.mapWide(
                whole.type(),
                in -> in.get(0).mod(BigInteger.ONE.shiftLeft(in.get(1).intValue())),
                whole,
                count);
    }

    /** The group's first thread does it all. The stride is that of the side which is not the group's own memory. */
    private static Reg copy(Operands in) {
        Reg to = in.get(1);
        Reg from = in.get(2);
        if (!(to.type() instanceof PointerType pointer)
                || pointer.pointee() == null
                || pointer.pointee().bits() == 0)
            throw Rejection.unsupported("cannot run a copy of elements whose type is not known");
        Type element = pointer.pointee();
        long size = element.scalarBits() / 8 * (element.lanes() == 3 ? 4 : element.lanes());
        boolean gathers = pointer.addressSpace() == Shapes.GROUP_SPACE;
        in.code().emit(f -> {
            long stride = f.decisive(in.get(4).slot(0), "a stride");
            for (long i = 0; f.thread.index == 0 && i < f.decisive(in.get(3).slot(0), "a length"); i++)
                f.copy(
                        f.values[to.slot(0)] + i * size * (gathers ? 1 : stride),
                        f.values[from.slot(0)] + i * size * (gathers ? stride : 1),
                        size);
        });
        return in.code().constant(in.type(), 0);
    }
}
