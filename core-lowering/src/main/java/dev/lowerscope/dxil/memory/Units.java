package dev.lowerscope.dxil.memory;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.transform.Bits;
import dev.lowerscope.transform.memory.Offset;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Moves a scalar of any size and alignment through memory that can only be accessed in aligned integers of one type. */
public record Units(IrBuilder builder, IntType unit) {
    /** Writes into the unit at an offset. With a mask, only its set bits change; {@code bits} has no others. */
    public interface Writer {
        void write(Offset at, Value bits, @Nullable Value mask);
    }

    /** Where a piece lies: the offset of its unit, and its first bit in that. */
    private record Place(Offset start, Value shift) {}

    /** {@code load} reads the unit at an offset. */
    public Value read(Type scalar, Offset at, long alignment, java.util.function.Function<Offset, Value> load) {
        IntType piece = piece(scalar, alignment);
        Map<Offset, Value> loaded = new HashMap<>();
        IntFunction<Value> pieces = i -> {
            Place place = place(at.plus(i * piece.bits() / 8), piece);
            Value whole = loaded.computeIfAbsent(place.start(), load);
            return builder.resize(shift(Opcode.LSHR, whole, place), piece, false);
        };
        return Bits.slice(builder, pieces, piece, 0, scalar);
    }

    public void write(Value scalar, Offset at, long alignment, Writer writer) {
        IntType piece = piece(scalar.type(), alignment);
        IntType stored = new IntType((int) DataLayout.alignUp(scalar.type().bits(), 8));
        Value bits = builder.resize(Bits.of(builder, scalar), stored, false);
        for (long bit = 0; bit < stored.bits(); bit += piece.bits()) {
            Place place = place(at.plus(bit / 8), piece);
            Value part = builder.resize(Bits.slice(builder, unused -> bits, stored, bit, piece), unit, false);
            Value mask = piece.equals(unit)
                    ? null
                    : shift(Opcode.SHL, Constant.integer(unit, (1L << piece.bits()) - 1), place);
            writer.write(place.start(), shift(Opcode.SHL, part, place), mask);
        }
    }

    /** The widest integer that the scalar is a row of, none of which lies in two units. */
    private IntType piece(Type scalar, long alignment) {
        return new IntType(8
                * (int) DataLayout.commonAlignment(Math.min(alignment, unit.bits() / 8), (scalar.bits() + 7) / 8));
    }

    private Place place(Offset at, IntType piece) {
        long size = unit.bits() / 8;
        if (piece.equals(unit)) return new Place(at, Constant.zero(unit));
        Offset inside = at.remainder(size);
        if (inside.isConstant()) return new Place(at.wholeUnits(size), Constant.integer(unit, 8 * inside.constant()));
        Value bytes = at.build(builder, 1);
        Value number = builder.lshr(bytes, Long.numberOfTrailingZeros(size));
        Value shift = builder.shl(builder.and(bytes, size - 1), 3);
        return new Place(Offset.ZERO.plus(number, size), builder.resize(shift, unit, false));
    }

    private Value shift(Opcode direction, Value value, Place place) {
        return place.shift().asIndex() == 0 ? value : builder.binary(direction, value, place.shift());
    }
}
