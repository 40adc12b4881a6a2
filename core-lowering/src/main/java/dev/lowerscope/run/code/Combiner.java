package dev.lowerscope.run.code;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.constant.FloatMath;
import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;

/** How two values become one, in an atomic operation or across the lanes of a wave. The names are those of {@code atomicrmw}. */
public enum Combiner {
    XCHG,
    ADD,
    SUB,
    MUL,
    AND,
    NAND,
    OR,
    XOR,
    MAX,
    MIN,
    UMAX,
    UMIN,
    UINC_WRAP,
    UDEC_WRAP,
    USUB_COND,
    USUB_SAT,
    FADD,
    FSUB,
    FMUL,
    FMAX,
    FMIN,
    FMAXIMUM,
    FMINIMUM;

    public static Combiner named(String name) {
        for (Combiner each : values()) {
            if (each.name().equalsIgnoreCase(name)) return each;
        }
        throw Rejection.unsupported("cannot run the operation " + name);
    }

    /** The one of {@code ADD}, {@code SUB}, {@code MUL}, {@code MAX} and {@code MIN} that suits a type; any other itself. */
    public Combiner on(Type type, boolean signed) {
        boolean orders = this == MAX || this == MIN;
        if (type.scalar().isFloat() && (orders || this == ADD || this == SUB || this == MUL))
            return valueOf("F" + name());
        return orders && !signed ? valueOf("U" + name()) : this;
    }

    long apply(Type scalar, long a, long b) {
        if (this == XCHG) return b;
        if (scalar.isFloat() != name().startsWith("F"))
            throw Rejection.unsupported("cannot run " + Spelling.keyword(this) + " on " + scalar);
        if (scalar instanceof FloatType format)
            return FloatMath.nearest(format, apply(FloatMath.value(format, a), FloatMath.value(format, b)));
        int width = (int) scalar.bits();
        boolean less = IntegerMath.compare(this == MAX || this == MIN ? Condition.SLT : Condition.ULT, width, a, b);
        long result = switch (this) {
            case NAND -> ~(a & b);
            case MAX, UMAX -> less ? b : a;
            case MIN, UMIN -> less ? a : b;
            case UINC_WRAP -> less ? a + 1 : 0;
            case UDEC_WRAP -> a == 0 || (!less && a != b) ? b : a - 1;
            case USUB_COND -> less ? a : a - b;
            case USUB_SAT -> less ? 0 : a - b;
            default -> IntegerMath.apply(Opcode.valueOf(name()), width, a, b);
        };
        return IntegerMath.wrap(result, width);
    }

    private double apply(double a, double b) {
        return switch (this) {
            case FMAX, FMIN ->
                Double.isNaN(a) ? b : Double.isNaN(b) ? a : this == FMAX ? Math.max(a, b) : Math.min(a, b);
            case FMAXIMUM -> Math.max(a, b);
            case FMINIMUM -> Math.min(a, b);
            default -> FloatMath.apply(Opcode.valueOf(name()), a, b);
        };
    }

    /** What it gives for no values at all. */
    long identity(Type scalar) {
        if (scalar instanceof FloatType format)
            return FloatMath.nearest(
                    format,
                    this == FADD
                            ? 0
                            : this == FMUL ? 1 : this == FMIN ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
        long sign = 1L << (scalar.bits() - 1);
        return switch (this) {
            case MUL -> 1;
            case AND, UMIN -> sign | (sign - 1);
            case MIN -> sign - 1;
            case MAX -> sign;
            default -> 0;
        };
    }
}
