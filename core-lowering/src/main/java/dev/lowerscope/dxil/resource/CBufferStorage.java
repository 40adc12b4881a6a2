package dev.lowerscope.dxil.resource;

import dev.lowerscope.dxil.memory.Units;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.transform.memory.Offset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A cbuffer, which is read in rows of 16 bytes.
 *
 * @param promised the alignment that the access states
 * @param name that of the value that is read
 */
record CBufferStorage(IrBuilder builder, Value handle, Offset start, long promised, String name) implements Storage {
    private static final int ROW = 16;

    @Override
    public Value read(Type type, Offset offset) {
        Type scalar = type.scalar();
        if (!Storage.hasOverload(scalar) || alignment(scalar, offset) * 8 < scalar.bits())
            return Storage.byLane(builder, type, offset, at -> readByWords(scalar, at));
        long size = scalar.bits() / 8;
        Map<Offset, Value> rows = new HashMap<>();
        List<Value> lanes = new ArrayList<>();
        for (int i = 0; i < type.lanes(); i++) {
            Offset at = start.plus(offset).plus(i * size);
            Offset inRow = at.remainder(ROW);
            if (inRow.isConstant()) {
                Value row = rows.computeIfAbsent(at.wholeUnits(ROW), whole -> row(scalar, whole));
                lanes.add(builder.named(name + ".extract").extractValue(row, (int) (inRow.constant() / size)));
            } else {
                Value row = row(scalar, at);
                Value column = builder.and(inRow.build(builder, size), ROW / size - 1);
                List<Value> columns = new ArrayList<>();
                for (int each = 0; each < ROW / size; each++) columns.add(builder.extractValue(row, each));
                lanes.add(builder.pick(column, columns));
            }
        }
        if (!type.isVector()) return lanes.get(0);
        Value vector = Constant.poison(type);
        for (int i = 0; i < lanes.size(); i++)
            vector = builder.named(name + ".upto" + i).insertElement(vector, lanes.get(i), ConstantInt.i32(i));
        return vector;
    }

    private long alignment(Type scalar, Offset offset) {
        return Storage.alignment(scalar, start.plus(offset), promised);
    }

    /** A byte is cut out of its word, and two floats that the optimizer reads as one {@code i64} may lie in two rows. */
    private Value readByWords(Type scalar, Offset offset) {
        Storage words = new CBufferStorage(builder, handle, Offset.ZERO, 4, name);
        return new Units(builder, IntType.I32)
                .read(scalar, start.plus(offset), alignment(scalar, offset), at -> words.read(IntType.I32, at));
    }

    private Value row(Type scalar, Offset offset) {
        int count = (int) (ROW * 8 / scalar.bits());
        List<Value> arguments = List.of(handle, offset.build(builder, ROW));
        return builder.named(name + ".load")
                .intrinsic(LOAD_ROW + count, StructType.literal(Collections.nCopies(count, scalar), false), arguments);
    }

    @Override
    public void write(Value value, Offset offset) {
        throw new IllegalStateException("a cbuffer is read-only");
    }

    @Override
    public List<Value> coordinates(Type type, Offset offset) {
        throw new IllegalStateException("a cbuffer is read-only");
    }
}
