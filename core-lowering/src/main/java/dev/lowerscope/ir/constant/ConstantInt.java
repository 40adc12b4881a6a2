package dev.lowerscope.ir.constant;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.type.ByteType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class ConstantInt extends Constant {
    private final long low;
    /** Set only where the value does not fit in a long. */
    private final @Nullable BigInteger wide;

    private ConstantInt(Type type, long low, @Nullable BigInteger wide) {
        super(type, List.of());
        this.low = low;
        this.wide = wide;
    }

    /** The value, wrapped to the type's width. */
    public static ConstantInt of(IntType type, long value) {
        int spare = Math.max(0, Long.SIZE - type.width());
        return new ConstantInt(type, value << spare >> spare, null);
    }

    public static ConstantInt of(IntType type, BigInteger value) {
        if (type.width() <= Long.SIZE || value.bitLength() < Long.SIZE) return of(type, value.longValue());
        BigInteger modulus = BigInteger.ONE.shiftLeft(type.width());
        BigInteger wrapped = value.mod(modulus);
        BigInteger signed = wrapped.testBit(type.width() - 1) ? wrapped.subtract(modulus) : wrapped;
        return new ConstantInt(type, signed.longValue(), signed.bitLength() < Long.SIZE ? null : signed);
    }

    /** The same bits as a constant of the byte type of this width. */
    public ConstantInt asBytes() {
        return new ConstantInt(new ByteType((int) type().bits()), low, wide);
    }

    public static ConstantInt i1(boolean value) {
        return of(IntType.I1, value ? 1 : 0);
    }

    public static ConstantInt i8(long value) {
        return of(IntType.I8, value);
    }

    public static ConstantInt i32(long value) {
        return of(IntType.I32, value);
    }

    public static ConstantInt i64(long value) {
        return of(IntType.I64, value);
    }

    /** With its sign. */
    public BigInteger value() {
        return wide != null ? wide : BigInteger.valueOf(signed());
    }

    /** The low 64 bits, sign-extended from the type's width. */
    public long signed() {
        return low;
    }

    /** The low 64 bits, zero-extended from the type's width. */
    public long unsigned() {
        return type().bits() >= Long.SIZE ? low : low & ((1L << type().bits()) - 1);
    }

    @Override
    public boolean isZero() {
        return low == 0 && wide == null;
    }

    @Override
    public String toString() {
        if (type().equals(IntType.I1)) return low == 0 ? "false" : "true";
        return wide == null ? Long.toString(low) : wide.toString();
    }
}
