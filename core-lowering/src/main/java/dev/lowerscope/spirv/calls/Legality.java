package dev.lowerscope.spirv.calls;

import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.spirv.table.Environment;

/** Which of LLVM's types SPIR-V computes with. */
public final class Legality {
    private Legality() {}

    public static boolean isLegalWidth(int bits) {
        return bits == 1 || bits == 8 || bits == 16 || bits == 32 || bits == 64;
    }

    /** Whether it is an integer, or a vector of them, that must live in a wider one. */
    public static boolean isOdd(Type type) {
        return type.scalar() instanceof IntType integer
                && integer.width() < Long.SIZE
                && !isLegalWidth(integer.width());
    }

    /** The narrowest integer of 8, 16, 32 or 64 bits that holds this one, in its shape. */
    public static Type container(Type integer) {
        return integer.withScalar(new IntType(
                (int) Math.max(Byte.SIZE, Long.highestOneBit(integer.scalarBits() * 2 - 1))));
    }

    public static boolean isLegalShape(VectorType vector, Environment environment) {
        int lanes = vector.lanes();
        return !vector.scalable()
                && vector.element().bits() > 0
                && ((lanes >= 2 && lanes <= 4) || (!environment.isShader() && (lanes == 8 || lanes == 16)));
    }

    /** Whether it is a vector that must be computed lane by lane. */
    public static boolean mustSplit(Type type, Environment environment) {
        return type instanceof VectorType vector && (isOdd(vector) || !isLegalShape(vector, environment));
    }
}
