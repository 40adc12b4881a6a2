package dev.lowerscope.dxil.resource;

import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.memory.Offset;
import java.util.List;

/** An element of a typed buffer, or a texel. It moves only as a whole, so writing a part of it reads it first. */
record TypedStorage(IrBuilder builder, Value handle, Type element, List<Value> place) implements Storage {
    @Override
    public Value read(Type type, Offset offset) {
        Value whole = whole();
        if (type.bits() == element.bits() && !(type.isVector() && type.lanes() == 1))
            return builder.bitcast(whole, type);
        if (type.equals(element)) return whole;
        Value lanes = asLanes(whole, type.scalar());
        Value vector = Constant.poison(type);
        for (int i = 0; i < type.lanes(); i++) {
            Value lane = lanes.type().isVector() ? builder.extractElement(lanes, lane(offset, type, i)) : lanes;
            vector = type.isVector() ? builder.insertElement(vector, lane, ConstantInt.i32(i)) : lane;
        }
        return vector;
    }

    @Override
    public void write(Value value, Offset offset) {
        Type type = value.type();
        Value whole = value;
        if (type.bits() != element.bits()) {
            whole = asLanes(whole(), type.scalar());
            for (int i = 0; i < type.lanes(); i++) {
                Value lane = type.isVector() ? builder.extractElement(value, i) : value;
                whole = builder.insertElement(whole, lane, lane(offset, type, i));
            }
        }
        builder.intrinsic(
                isTexture() ? STORE_TEXEL : STORE_TYPED,
                BasicType.VOID,
                List.of(handle, index(), builder.bitcast(whole, element)));
    }

    /** Refuses an access that is not a run of equal parts of the element. */
    static void check(Type element, Type accessed) {
        if (accessed.bits() == 0
                || accessed.bits() > element.bits()
                || accessed.scalarBits() % 8 != 0
                || element.bits() % accessed.scalarBits() != 0)
            throw new Rejection(DxilKind.RESOURCE, "cannot access " + accessed + " in a buffer of " + element);
    }

    @Override
    public List<Value> coordinates(Type type, Offset offset) {
        return place;
    }

    private boolean isTexture() {
        return HandleType.of(handle.type()).kind().isTexture();
    }

    private Value index() {
        return builder.gather(place.size() == 1 ? IntType.I32 : new VectorType(IntType.I32, place.size()), place);
    }

    private Value whole() {
        Value index = index();
        if (!isTexture()) return Storage.load(builder, LOAD_TYPED, element, List.of(handle, index));
        // The element of a multisampled texture is its first sample.
        String load = HandleType.of(handle.type()).kind().isMultisampled() ? LOAD_SAMPLE : LOAD_TEXEL;
        return builder.intrinsic(
                load, element, List.of(handle, index, ConstantInt.i32(0), Constant.zero(index.type())));
    }

    private Value asLanes(Value whole, Type scalar) {
        int count = (int) (element.bits() / scalar.bits());
        return builder.bitcast(whole, count == 1 ? element.withScalar(scalar) : new VectorType(scalar, count));
    }

    private Value lane(Offset offset, Type type, int lane) {
        long size = type.scalarBits() / 8;
        return offset.plus(lane * size).build(builder, size);
    }
}
