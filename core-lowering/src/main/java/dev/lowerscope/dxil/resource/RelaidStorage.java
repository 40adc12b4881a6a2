package dev.lowerscope.dxil.resource;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Bits;
import dev.lowerscope.transform.memory.Offset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An element of a structured buffer whose bytes lie elsewhere than the IR's addresses say; see {@link ElementLayout}.
 *
 * <p>The optimizer folds constants into indices and joins neighbouring accesses, so an address does not tell which member it means.
 * Every place where it may lie is therefore considered. The access is cut until it is in one piece at each of them, and if they move
 * by different distances, the shader picks the right one. Padding reads as undefined, and is not written.
 *
 * @param guards gets each store that may meet padding, with the condition under which it does not
 */
record RelaidStorage(IrBuilder builder, Value handle, Value index, ElementLayout layout, Map<Instruction, Value> guards)
        implements Storage {
    /** From {@code start} on, an access moves by {@code distance}, which is null in padding. */
    private record Stretch(long start, @Nullable Long distance) {}

    /** {@code alignment} is that of all the places in the buffer. */
    private record Places(List<Stretch> stretches, long alignment) {
        boolean arePadding() {
            return stretches.stream().allMatch(stretch -> stretch.distance() == null);
        }
    }

    @Override
    public Value read(Type type, Offset offset) {
        Places places = places(type, offset);
        if (places != null)
            return places.arePadding() ? Constant.undef(type) : raw(places).read(type, moved(offset, places));
        if (type.isVector()) return Storage.byLane(builder, type, offset, at -> read(type.scalar(), at));
        IntType part = part(type);
        return Bits.slice(builder, i -> read(part, offset.plus(i * part.bits() / 8)), part, 0, type);
    }

    @Override
    public void write(Value value, Offset offset) {
        Type type = value.type();
        Places places = places(type, offset);
        if (places != null) {
            if (!places.arePadding()) write(value, offset, places);
            return;
        }
        Type part = type.isVector() ? type.scalar() : part(type);
        for (int i = 0; i * part.bits() < type.bits(); i++) {
            Value piece = type.isVector()
                    ? builder.extractElement(value, i)
                    : Bits.slice(builder, unused -> value, type, i * part.bits(), part);
            write(piece, offset.plus(i * part.bits() / 8));
        }
    }

    private void write(Value value, Offset offset, Places places) {
        Value real = pick(offset, places.stretches(), stretch -> ConstantInt.i1(stretch.distance() != null));
        raw(places, store -> {
                    if (!(real instanceof Constant)) guards.put(store, real);
                })
                .write(value, moved(offset, places));
    }

    /** The widest integer that a scalar is two or more of. */
    private static IntType part(Type scalar) {
        long size = scalar.bits() / 8;
        return new IntType(8 * (int) (Long.bitCount(size) == 1 ? size / 2 : Long.lowestOneBit(size)));
    }

    private RawStorage raw(Places places) {
        return raw(places, store -> {});
    }

    private RawStorage raw(Places places, Consumer<Instruction> stored) {
        return new RawStorage(builder, handle, layout.stride(), index, places.alignment(), stored);
    }

    /** Null if the access would be torn apart at one of them. */
    private @Nullable Places places(Type type, Offset offset) {
        long size = (type.bits() + 7) / 8;
        long step = offset.terms().stream()
                .mapToLong(term -> Math.abs(term.scale()))
                .reduce(0, Offset::gcd);
        long first = step == 0 ? offset.constant() : Math.floorMod(offset.constant(), step);
        // An offset in bytes is one that the optimizer has merged or masked. It still leads to a scalar of HLSL.
        if (step == 1 && size > 1) step = layout.smallestScalar();
        List<Stretch> stretches = new ArrayList<>();
        long alignment = Long.BYTES;
        for (long at = first; at >= 0 && at + size <= layout.writtenSize(); at = step == 0 ? -1 : at + step) {
            ElementLayout.Run run = layout.runBefore(at + size - 1);
            Long distance = null;
            if (run != null && run.start() + run.length() > at) {
                if (run.start() > at || run.start() + run.length() < at + size) return null;
                distance = run.moved() - run.start();
                alignment = DataLayout.commonAlignment(alignment, at + distance);
            }
            if (stretches.isEmpty()
                    || !Objects.equals(stretches.get(stretches.size() - 1).distance(), distance))
                stretches.add(new Stretch(at, distance));
        }
        // What reaches past the end may still begin inside.
        return stretches.isEmpty() && size > 1 ? null : new Places(stretches, alignment);
    }

    private Offset moved(Offset offset, Places places) {
        List<Stretch> real = places.stretches().stream()
                .filter(stretch -> stretch.distance() != null)
                .toList();
        return offset.plus(
                pick(offset, real, stretch -> ConstantInt.i32(Objects.requireNonNull(stretch.distance()))), 1);
    }

    /** The answer for the stretch in which the offset lies. */
    private Value pick(
            Offset offset, List<Stretch> stretches, java.util.function.Function<Stretch, ConstantInt> answer) {
        ConstantInt last = answer.apply(stretches.get(0));
        Value picked = last;
        Value bytes = null;
        for (Stretch stretch : stretches) {
            ConstantInt next = answer.apply(stretch);
            if (next.signed() == last.signed()) continue;
            if (bytes == null) bytes = offset.build(builder, 1);
            picked = builder.select(builder.compare(Condition.UGE, bytes, stretch.start()), next, picked);
            last = next;
        }
        return picked;
    }

    @Override
    public List<Value> coordinates(Type type, Offset offset) {
        Places places = places(type, offset);
        if (places == null || places.arePadding())
            throw Rejection.unsupported("an atomic access must be of one whole member");
        return raw(places).coordinates(type, moved(offset, places));
    }
}
