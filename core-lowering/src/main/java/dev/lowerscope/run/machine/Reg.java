package dev.lowerscope.run.machine;

import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A value as the slots that hold it: one for each lane, and for an integer one for each 64 bits. Values may share slots. */
public final class Reg {
    public static final Reg VOID = new Reg(BasicType.VOID, new int[0]);
    private static final int MOST_SLOTS = 1 << 16;

    private final Type type;
    private final SlotList slots;

    /** For a struct, where each member starts, once that is known. */
    private int @Nullable [] starts;

    public Reg(Type type, int[] slots) {
        this(type, SlotList.of(slots));
    }

    private Reg(Type type, SlotList slots) {
        this.type = type;
        this.slots = slots;
    }

    /** For an operation without a result. */
    public static Reg noneAfter(Runnable work) {
        work.run();
        return VOID;
    }

    public static Reg join(Type type, List<Reg> parts) {
        return new Reg(
                type,
                parts.stream()
                        .flatMapToInt(part -> IntStream.range(0, part.size()).map(part::slot))
                        .toArray());
    }

    /** A vector of the lanes, or the only one. */
    public static Reg vector(List<Reg> lanes) {
        return lanes.size() == 1 ? lanes.get(0) : join(new VectorType(lanes.get(0).type, lanes.size()), lanes);
    }

    public static int slotsOf(Type type) {
        long count;
        if (type instanceof StructType)
            count = type.parts().stream().mapToLong(Reg::slotsOf).sum();
        else if (type instanceof ArrayType || type.isVector())
            count = Math.min(type.memberCount(), MOST_SLOTS + 1)
                    * slotsOf(type.parts().get(0));
        else if (type instanceof FloatType real && !real.fitsInDouble())
            throw Rejection.unsupported("cannot run " + type);
        else if (type instanceof BasicType || DataLayout.isPadding(type)) count = 0;
        else count = Math.max(1, (type.bits() + 63) / 64);
        if (count > MOST_SLOTS)
            throw new Rejection(Kind.LIMIT, "cannot run a value of more than " + Words.count(MOST_SLOTS, "scalar"));
        return (int) count;
    }

    public Type type() {
        return type;
    }

    public Type scalar() {
        return type.scalar();
    }

    /** The bits of one lane. A pointer and a handle have 64. */
    public int width() {
        return type.scalarBits() == 0 ? Long.SIZE : (int) type.scalarBits();
    }

    public int size() {
        return slots.size();
    }

    public int slot(int index) {
        return slots.get(index);
    }

    /** The slot of a lane, where a scalar stands for itself in every lane. */
    public int at(int lane) {
        return slot(size() == 1 ? 0 : lane);
    }

    /** The same slots as another type. */
    public Reg as(Type other) {
        return new Reg(other, slots);
    }

    public Reg lane(int lane) {
        return type.isVector() ? member(lane) : this;
    }

    public List<Reg> lanes() {
        return IntStream.range(0, type.lanes()).mapToObj(this::lane).toList();
    }

    /** Some of the lanes in a row. */
    public Reg lanes(int first, int count) {
        return vector(lanes().subList(first, first + count));
    }

    /** In the shape of another type, if this is a scalar. */
    public Reg spread(Type shape) {
        return type.isVector() ? this : join(shape.withScalar(type), Collections.nCopies(shape.lanes(), this));
    }

    public Reg member(int index) {
        Type member = type.member(index);
        if (member == null) throw new IndexOutOfBoundsException(index);
        return new Reg(member, slots.range(start(index), slotsOf(member)));
    }

    public Reg member(List<Integer> path) {
        return path.isEmpty() ? this : member(path.get(0)).member(path.subList(1, path.size()));
    }

    /** The same with the member at a path replaced. */
    public Reg with(List<Integer> path, Reg value) {
        if (path.isEmpty()) return value;
        Reg result = new Reg(type, slots.with(member(path).slots, value.slots));
        result.starts = starts;
        return result;
    }

    private int start(int member) {
        if (!(type instanceof StructType)) return member * slotsOf(type.parts().get(0));
        int[] known = starts;
        if (known == null) {
            known = new int[type.parts().size()];
            for (int i = 1; i < known.length; i++)
                known[i] = known[i - 1] + slotsOf(type.parts().get(i - 1));
            starts = known;
        }
        return known[member];
    }

    /** Its scalars, however deep they lie. */
    public List<Reg> leaves() {
        if (!type.isAggregate()) return size() == 0 ? List.of() : lanes();
        return IntStream.range(0, (int) type.memberCount())
                .boxed()
                .flatMap(i -> member(i).leaves().stream())
                .toList();
    }
}
