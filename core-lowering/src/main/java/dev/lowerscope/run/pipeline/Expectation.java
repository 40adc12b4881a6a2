package dev.lowerscope.run.pipeline;

import dev.lowerscope.ir.constant.FloatMath;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.source.Span;
import java.math.BigInteger;

/**
 * One of a file's {@code Results}: what a buffer must hold after the run.
 *
 * @param tolerance in units in the last place, or for {@code BUFFER_FLOAT_EPSILON} as a difference
 * @param zeroTolerance the difference that is allowed near zero
 * @param mayFlush whether zero will do for a denormal
 */
public record Expectation(
        String name,
        Rule rule,
        String actual,
        String expected,
        double tolerance,
        double zeroTolerance,
        boolean mayFlush,
        Span span) {
    public enum Rule {
        BUFFER_EXACT,
        BUFFER_FLOAT_ULP,
        BUFFER_FLOAT_EPSILON
    }

    public boolean accepts(Format format, long got, long wanted) {
        FloatType real = format.real();
        if (got == wanted || real == null || rule == Rule.BUFFER_EXACT) return got == wanted;
        double a = FloatMath.value(real, got);
        double b = FloatMath.value(real, wanted);
        if (Double.isNaN(a) || Double.isNaN(b)) return Double.isNaN(a) && Double.isNaN(b);
        if (a == b || (mayFlush && real != FloatType.HALF && FloatMath.flushed(real, wanted) == got)) return true;
        if (rule == Rule.BUFFER_FLOAT_EPSILON) return Math.abs(a - b) < tolerance;
        if (zeroTolerance > 0 && Math.min(Math.abs(a), Math.abs(b)) <= zeroTolerance)
            return Math.abs(a - b) <= zeroTolerance;
        return rank(real, got).subtract(rank(real, wanted)).abs().doubleValue() <= tolerance;
    }

    /** Numbers the floats in order, so that neighbours differ by one. */
    private static BigInteger rank(FloatType real, long bits) {
        long size = bits & ~real.signMask();
        return BigInteger.valueOf(size == bits ? size : -size);
    }
}
