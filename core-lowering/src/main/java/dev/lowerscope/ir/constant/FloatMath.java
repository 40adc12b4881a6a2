package dev.lowerscope.ir.constant;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.FloatType;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * What LLVM's floating-point operations compute, for folding and for running. All formats are computed in {@code double}. With
 * the sign of what that lost, the result can be rounded once more, in any direction, as if it had been exact.
 */
public final class FloatMath {
    private FloatMath() {}

    public static double value(FloatType format, long bits) {
        return format == FloatType.FLOAT
                ? Float.intBitsToFloat((int) bits)
                : Double.longBitsToDouble(format.widen(bits));
    }

    public static long nearest(FloatType format, double value) {
        return format == FloatType.FLOAT
                ? Integer.toUnsignedLong(Float.floatToRawIntBits((float) value))
                : format.narrow(Double.doubleToRawLongBits(value));
    }

    public static double apply(Opcode opcode, double a, double b) {
        return switch (opcode) {
            case FADD -> a + b;
            case FSUB -> a - b;
            case FMUL -> a * b;
            case FDIV -> a / b;
            case FREM -> a % b;
            default -> throw new IllegalArgumentException(opcode + " is not of floats");
        };
    }

    public static long apply(Opcode opcode, FloatType format, double a, double b, Rounding rounding) {
        double result = apply(opcode, a, b);
        boolean sums = opcode == Opcode.FADD || opcode == Opcode.FSUB;
        if (sums && result == 0 && rounding == Rounding.DOWN) result = -apply(opcode, -a, -b);
        boolean overflows = Double.isInfinite(result) && Double.isFinite(a) && Double.isFinite(b) && b != 0;
        double lost = switch (opcode) {
            case FADD -> lostBySum(a, b);
            case FSUB -> lostBySum(a, -b);
            case FMUL -> Math.fma(a, b, -result);
            case FDIV -> Math.fma(-result, b, a) * Math.signum(b);
            default -> 0;
        };
        return round(format, result, overflows ? -result : lost, rounding);
    }

    /** Knuth's two-sum. */
    private static double lostBySum(double a, double b) {
        double part = (a + b) - a;
        return (a - ((a + b) - part)) + (b - part);
    }

    public static long fma(FloatType format, double a, double b, double c, Rounding rounding) {
        // The product of two narrower numbers is exact.
        if (format != FloatType.DOUBLE) return apply(Opcode.FADD, format, a * b, c, rounding);
        double result = Math.fma(a, b, c);
        if (rounding == Rounding.NEAREST_EVEN || !Double.isFinite(result)) return nearest(format, result);
        BigDecimal exact = new BigDecimal(a).multiply(new BigDecimal(b)).add(new BigDecimal(c));
        return round(format, result, exact.compareTo(new BigDecimal(result)), rounding);
    }

    public static long sqrt(FloatType format, double a, Rounding rounding) {
        double root = Math.sqrt(a);
        return round(format, root, Math.fma(-root, root, a), rounding);
    }

    public static long fromInteger(FloatType format, BigInteger whole, Rounding rounding) {
        double near = whole.doubleValue();
        return round(
                format,
                near,
                Double.isFinite(near) ? new BigDecimal(whole).compareTo(new BigDecimal(near)) : -near,
                rounding);
    }

    /** The bits for a number that lies at a double, or just to the side of it that the sign of {@code lost} says. */
    public static long round(FloatType format, double near, double lost, Rounding rounding) {
        boolean even = Double.isFinite(near) && (Double.doubleToRawLongBits(near) & 1) == 0;
        double odd = format == FloatType.DOUBLE || !even
                ? near
                : lost > 0 ? Math.nextUp(near) : lost < 0 ? Math.nextDown(near) : near;
        long bits = nearest(format, odd);
        double rest = format == FloatType.DOUBLE ? lost : odd - value(format, bits);
        if (rounding == Rounding.NEAREST_EVEN || rest == 0 || Double.isNaN(rest)) return bits;
        boolean positive = (bits & format.signMask()) == 0;
        boolean exactIsOutward = positive == rest > 0;
        boolean wantsOutward = rounding == (positive ? Rounding.UP : Rounding.DOWN);
        return wantsOutward != exactIsOutward ? bits : bits + (wantsOutward ? 1 : -1);
    }

    public static boolean compare(Condition condition, double a, double b) {
        return switch (condition) {
            case OEQ -> a == b;
            case OGT -> a > b;
            case OGE -> a >= b;
            case OLT -> a < b;
            case OLE -> a <= b;
            case ONE -> a < b || a > b;
            case ORD -> a <= b || a > b;
            case UNO -> !compare(Condition.ORD, a, b);
            case UEQ -> !compare(Condition.ONE, a, b);
            case UGT -> !compare(Condition.OLE, a, b);
            case UGE -> !compare(Condition.OLT, a, b);
            case ULT -> !compare(Condition.OGE, a, b);
            case ULE -> !compare(Condition.OGT, a, b);
            case UNE -> a != b;
            default -> condition == Condition.TRUE;
        };
    }

    /** The distance between the numbers of a format around a value. */
    public static double ulp(FloatType format, double value) {
        return Math.scalb(1.0, Math.max(Math.getExponent(value), 1 - format.bias()) - format.fractionBits());
    }

    /** Zero of the same sign for a denormal, and any other number itself. */
    public static long flushed(FloatType format, long bits) {
        return (bits & format.exponentMask()) == 0 ? bits & format.signMask() : bits;
    }
}
