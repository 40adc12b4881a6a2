package dev.lowerscope.dxil.resource;

import dev.lowerscope.ir.BasicType;
import dev.lowerscope.ir.ConstantInt;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.VectorType;
import dev.lowerscope.transform.Offset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An element of a structured buffer, or an address in a byte-address buffer. One operation moves up to four scalars. */
record RawStorage(IrBuilder builder, Value handle, boolean structured, Value index) implements Storage {
    private static final int MAX_LANES = 4;

    @Override
    public Value read(Type type, Offset offset) {
        if (type.lanes() <= MAX_LANES) return Storage.load(builder, LOAD_RAW, type, address(offset));
        List<Value> lanes = new ArrayList<>();
        while (lanes.size() < type.lanes()) {
            Value part = read(
                    part(type, lanes.size()),
                    offset.plus(lanes.size() * type.scalar().bits() / 8));
            lanes.addAll(builder.lanes(part));
        }
        return builder.gather(type, lanes);
    }

    @Override
    public void write(Value value, Offset offset) {
        Type type = value.type();
        if (type.lanes() <= MAX_LANES) {
            builder.intrinsic(
                    STORE_RAW,
                    BasicType.VOID,
                    Stream.concat(address(offset).stream(), Stream.of(value)).toList());
            return;
        }
        List<Value> lanes = builder.lanes(value);
        for (int first = 0; first < lanes.size(); first += MAX_LANES) {
            Type part = part(type, first);
            write(
                    builder.gather(part, lanes.subList(first, first + part.lanes())),
                    offset.plus(first * type.scalar().bits() / 8));
        }
    }

    private static Type part(Type vector, int firstLane) {
        return new VectorType(vector.scalar(), Math.min(MAX_LANES, vector.lanes() - firstLane));
    }

    private List<Value> address(Offset offset) {
        Value bytes = offset.build(builder, 1);
        if (structured) return List.of(handle, index, bytes);
        return List.of(handle, offset.isZero() ? index : builder.binary(Opcode.ADD, index, bytes), ConstantInt.i32(0));
    }
}
