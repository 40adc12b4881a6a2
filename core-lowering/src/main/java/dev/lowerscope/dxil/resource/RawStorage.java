package dev.lowerscope.dxil.resource;

import dev.lowerscope.dxil.memory.Units;
import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.memory.Offset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * An element of a structured buffer, or an address in a byte-address buffer. One operation moves up to four aligned scalars of
 * 16, 32 or 64 bits, and anything else is made of those.
 *
 * @param stride 0 for a byte-address buffer
 * @param promised the alignment that the access states
 * @param stored is told of each store that is made
 */
record RawStorage(
        IrBuilder builder, Value handle, long stride, Value index, long promised, Consumer<Instruction> stored)
        implements Storage {
    private static final int MAX_LANES = 4;

    @Override
    public Value read(Type type, Offset offset) {
        if (!fits(type.scalar(), offset))
            return Storage.byLane(builder, type, offset, at -> readByUnits(type.scalar(), at));
        if (type.lanes() <= mostLanes()) return load(type, address(offset));
        List<Value> lanes = new ArrayList<>();
        while (lanes.size() < type.lanes()) {
            Offset at = offset.plus(lanes.size() * type.scalarBits() / 8);
            lanes.addAll(builder.lanes(read(part(type, lanes.size()), at)));
        }
        return builder.gather(type, lanes);
    }

    private int mostLanes() {
        return Profile.hasFlag(builder.module(), Profile.NATIVE_VECTORS) ? Profile.MOST_LANES : MAX_LANES;
    }

    private Value readByUnits(Type scalar, Offset offset) {
        // The optimizer makes two halves into one word, which may then lie at any even offset.
        IntType unit =
                stride % 4 != 0 || (scalar.bits() > 16 && alignment(scalar, offset) == 2) ? IntType.I16 : IntType.I32;
        Units units = new Units(builder, unit);
        long alignment = alignment(scalar, offset);
        if (stride != 0) return units.read(scalar, offset, alignment, at -> load(unit, address(at)));
        Function<Offset, Value> atByte = at -> load(unit, List.of(handle, at.build(builder, 1), ConstantInt.i32(0)));
        return units.read(scalar, offset.plus(index, 1), alignment, atByte);
    }

    private Value load(Type type, List<Value> address) {
        return Storage.load(builder, LOAD_RAW, type, address);
    }

    @Override
    public void write(Value value, Offset offset) {
        Type type = value.type();
        boolean fits = fits(type.scalar(), offset);
        if (fits && type.lanes() <= mostLanes()) {
            store(value, offset);
            return;
        }
        List<Value> lanes = builder.lanes(value);
        for (int first = 0; first < lanes.size(); first += fits ? MAX_LANES : 1) {
            Offset at = offset.plus(first * type.scalarBits() / 8);
            Type part = part(type, first);
            if (fits) store(builder.gather(part, lanes.subList(first, first + part.lanes())), at);
            else writeByUnits(lanes.get(first), at);
        }
    }

    private void writeByUnits(Value scalar, Offset offset) {
        long alignment = DataLayout.commonAlignment(
                alignment(scalar.type(), offset), scalar.type().bits() / 8);
        if (alignment < 2) throw storeOfByte();
        new Units(builder, alignment == 2 ? IntType.I16 : IntType.I32)
                .write(scalar, offset, alignment, (at, bits, mask) -> store(bits, at));
    }

    static Rejection storeOfByte() {
        return Rejection.unsupported(
                "a store of single bytes to a resource has no lowering",
                "DXIL stores 16 bits at least; pack the bytes into a word first");
    }

    private void store(Value value, Offset offset) {
        List<Value> arguments = new ArrayList<>(address(offset));
        arguments.add(value);
        stored.accept(builder.intrinsic(STORE_RAW, BasicType.VOID, arguments));
    }

    private boolean fits(Type scalar, Offset offset) {
        return Storage.hasOverload(scalar) && alignment(scalar, offset) * 8 >= scalar.bits();
    }

    private long alignment(Type scalar, Offset offset) {
        Offset distance = stride == 0
                ? offset.plus(index, 1)
                : offset.plus(new Offset(0, List.of(new Offset.Term(index, stride))));
        return Storage.alignment(
                scalar, distance, stride == 0 ? promised : DataLayout.commonAlignment(promised, stride));
    }

    private static Type part(Type vector, int firstLane) {
        return new VectorType(vector.scalar(), Math.min(MAX_LANES, vector.lanes() - firstLane));
    }

    private List<Value> address(Offset offset) {
        Value bytes = offset.build(builder, 1);
        if (stride != 0) return List.of(handle, index, bytes);
        return List.of(handle, offset.isZero() ? index : builder.add(index, bytes), ConstantInt.i32(0));
    }

    @Override
    public List<Value> coordinates(Type type, Offset offset) {
        return address(offset).subList(1, stride == 0 ? 2 : 3);
    }
}
