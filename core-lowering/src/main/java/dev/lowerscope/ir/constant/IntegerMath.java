package dev.lowerscope.ir.constant;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Opcode;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** What LLVM's integer operations compute, for folding and for running. A value of up to 64 bits is held zero-extended. */
public final class IntegerMath {
    private IntegerMath() {}

    public static long wrap(long value, int width) {
        return value & -1L >>> -width;
    }

    public static long signed(long value, int width) {
        return value << -width >> -width;
    }

    /** Where the result is not {@linkplain #isDefined defined}, this gives what a GPU would. */
    public static long apply(Opcode opcode, int width, long a, long b) {
        long result = switch (opcode) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case UDIV -> b == 0 ? -1 : Long.divideUnsigned(a, b);
            case UREM -> b == 0 ? -1 : Long.remainderUnsigned(a, b);
            case SDIV -> b == 0 ? -1 : signed(a, width) / signed(b, width);
            case SREM -> b == 0 ? -1 : signed(a, width) % signed(b, width);
            case SHL -> a << places(b, width);
            case LSHR -> a >>> places(b, width);
            case ASHR -> signed(a, width) >> places(b, width);
            default -> throw new IllegalArgumentException(opcode + " is not of integers");
        };
        return wrap(result, width);
    }

    private static long places(long amount, int width) {
        return amount >= 0 && amount < width ? amount : Long.remainderUnsigned(amount, width);
    }

    /** False for a division by zero, a quotient that overflows, and a shift by the width or more. */
    public static boolean isDefined(Opcode opcode, int width, long a, long b) {
        return switch (opcode) {
            case UDIV, UREM -> b != 0;
            case SDIV, SREM -> b != 0 && !(signed(b, width) == -1 && a == 1L << (width - 1));
            case SHL, LSHR, ASHR -> b >= 0 && b < width;
            default -> true;
        };
    }

    /** Whether a defined operation keeps what a flag promises. */
    public static boolean keeps(Flag flag, Opcode opcode, int width, long a, long b) {
        long result = apply(opcode, width, a, b);
        boolean sign = flag == Flag.NSW;
        return switch (opcode) {
            case ADD -> sign ? signed((a ^ result) & (b ^ result), width) >= 0 : Long.compareUnsigned(result, a) >= 0;
            case SUB -> sign ? signed((a ^ b) & (a ^ result), width) >= 0 : Long.compareUnsigned(a, b) >= 0;
            case MUL ->
                sign
                        ? productFits(signed(a, width), signed(b, width), width)
                        : a == 0 || Long.divideUnsigned(result, a) == b;
            case SHL -> apply(sign ? Opcode.ASHR : Opcode.LSHR, width, result, b) == a;
            case LSHR, ASHR -> apply(Opcode.SHL, width, result, b) == a;
            case UDIV, SDIV -> apply(Opcode.MUL, width, result, b) == a;
            default -> (a & b) == 0;
        };
    }

    private static boolean productFits(long a, long b, int width) {
        return Math.multiplyHigh(a, b) == (a * b) >> 63 && signed(a * b, width) == a * b;
    }

    public static boolean compare(Condition condition, int width, long a, long b) {
        return holds(
                condition,
                condition.isSigned() ? Long.compare(signed(a, width), signed(b, width)) : Long.compareUnsigned(a, b));
    }

    /** {@code order} is negative, zero or positive, as from {@code compareTo}. */
    public static boolean holds(Condition condition, int order) {
        return switch (condition) {
            case EQ -> order == 0;
            case NE -> order != 0;
            case SGT, UGT -> order > 0;
            case SGE, UGE -> order >= 0;
            case SLT, ULT -> order < 0;
            default -> order <= 0;
        };
    }

    public static BigInteger signed(BigInteger value, int width) {
        return value.testBit(width - 1) ? value.subtract(BigInteger.ONE.shiftLeft(width)) : value;
    }

    /** The same for any width. The caller wraps the result, which is null if it is not defined. */
    public static @Nullable BigInteger apply(Opcode opcode, int width, BigInteger a, BigInteger b) {
        boolean divides = b.signum() != 0;
        boolean shifts = b.compareTo(BigInteger.valueOf(width)) < 0;
        return switch (opcode) {
            case ADD -> a.add(b);
            case SUB -> a.subtract(b);
            case MUL -> a.multiply(b);
            case AND -> a.and(b);
            case OR -> a.or(b);
            case XOR -> a.xor(b);
            case UDIV -> divides ? a.divide(b) : null;
            case UREM -> divides ? a.remainder(b) : null;
            case SDIV -> divides ? signed(a, width).divide(signed(b, width)) : null;
            case SREM -> divides ? signed(a, width).remainder(signed(b, width)) : null;
            case SHL -> shifts ? a.shiftLeft(b.intValue()) : null;
            case LSHR -> shifts ? a.shiftRight(b.intValue()) : null;
            case ASHR -> shifts ? signed(a, width).shiftRight(b.intValue()) : null;
            default -> throw new IllegalArgumentException(opcode + " is not of integers");
        };
    }
}
