package dev.lowerscope.genx.platform;

import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;

/** The types that registers hold. */
public final class Elements {
    /** The largest vector: the whole register file of the largest platform. */
    public static final int MOST_BYTES = 16_384;

    private Elements() {}

    /** The size of one lane. An address has 64 bits. */
    public static int bytes(Type type) {
        return type.scalar().isPointer() ? 8 : (int) Math.max(1, type.scalarBits() / 8);
    }

    public static int totalBytes(Type type) {
        return bytes(type) * type.lanes();
    }

    /** Whether it lives in a predicate register: {@code i1} or a vector of it. */
    public static boolean isPredicate(Type type) {
        return type.scalar().equals(IntType.I1);
    }

    /** Whether its lanes are numbers of 8, 16, 32 or 64 bits. */
    public static boolean isData(Type type) {
        long bits = type.scalarBits();
        return bits >= 8 && bits <= 64 && Long.bitCount(bits) == 1;
    }

    public static boolean isFloat(Type type) {
        return type.scalar().isFloat();
    }

    /** Whether an instruction can have exactly this many lanes. */
    public static boolean isExecutionSize(int lanes) {
        return Integer.bitCount(lanes) == 1 && lanes <= Platform.MOST_LANES;
    }

    /** Refuses a type that no register can hold. */
    public static void require(Type type) {
        if (!(type instanceof VectorType vector)) return;
        if (vector.scalable()) throw Rejection.unsupported("GenX has no scalable vectors");
        if ((long) vector.lanes() * bytes(type) > MOST_BYTES)
            throw new Rejection(
                    Kind.LIMIT,
                    type + " is larger than the registers",
                    "a vector has at most " + Words.count(MOST_BYTES, "byte"));
    }
}
