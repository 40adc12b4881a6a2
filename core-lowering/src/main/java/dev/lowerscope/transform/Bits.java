package dev.lowerscope.transform;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.function.IntFunction;

/** Looks at values as strings of bits, lowest first. */
public final class Bits {
    /** Splitting a wider vector would make more code than anyone could read. */
    private static final int MOST_LANES = 4096;

    private Bits() {}

    /** The integer, or the vector of integers, with the same bits in each lane. */
    public static Value of(IrBuilder builder, Value value) {
        return builder.bitcast(value, value.type().withScalar(new IntType((int) value.scalarBits())));
    }

    /** The scalar of type {@code wanted} that starts at a bit of a row of scalars of type {@code lane}. */
    public static Value slice(IrBuilder builder, IntFunction<Value> lanes, Type lane, long firstBit, Type wanted) {
        IntType result = new IntType((int) wanted.bits());
        Value joined = null;
        for (long bit = firstBit; bit < firstBit + wanted.bits(); bit += lane.bits() - bit % lane.bits()) {
            Value piece = of(builder, lanes.apply((int) (bit / lane.bits())));
            if (bit % lane.bits() != 0) piece = builder.lshr(piece, bit % lane.bits());
            piece = builder.resize(piece, result, false);
            joined = joined == null ? piece : builder.or(joined, builder.shl(piece, bit - firstBit));
        }
        return builder.bitcast(requireNonNull(joined), wanted);
    }

    /** The number of lanes, for a rule that writes code for each. */
    public static int countLanes(Type type) {
        if (type instanceof VectorType vector && vector.scalable())
            throw Rejection.unsupported("a scalable vector cannot be split into lanes");
        if (type.lanes() > MOST_LANES)
            throw new Rejection(Kind.LIMIT, "cannot split a vector of more than " + MOST_LANES + " lanes");
        return type.lanes();
    }
}
