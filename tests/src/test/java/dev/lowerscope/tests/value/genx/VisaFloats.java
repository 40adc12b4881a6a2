package dev.lowerscope.tests.value.genx;

import dev.lowerscope.ir.type.FloatType;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * The floating-point unit under one value of {@code %cr0}. A result that is not a double is computed as one and rounded to odd,
 * so that it can be rounded once more in any direction.
 */
record VisaFloats(long control) {
    private static final int NEAREST = 0;
    private static final int UP = 1;
    private static final int DOWN = 2;

    private int rounding() {
        return (int) (control >> 4) & 3;
    }

    /** An operand or a result, as zero if it is a denormal that the thread does not keep. */
    long flushed(long bits, FloatType format) {
        int keep = format == FloatType.DOUBLE ? 6 : format == FloatType.HALF ? 10 : 7;
        return (control >> keep & 1) == 0 && (bits & format.exponentMask()) == 0 ? bits & format.signMask() : bits;
    }

    long round(Number value, FloatType format) {
        double real = value.doubleValue();
        if (format == FloatType.DOUBLE) {
            if (rounding() != NEAREST) throw new IllegalArgumentException("doubles are only rounded to nearest here");
            return Double.doubleToRawLongBits(real);
        }
        if (value instanceof BigInteger whole)
            real = toOdd(real, new BigDecimal(whole).compareTo(new BigDecimal(real)));
        long bits = format.narrow(Double.doubleToRawLongBits(real));
        if (rounding() == NEAREST) return bits;
        double nearest = Math.abs(Double.longBitsToDouble(format.widen(bits)));
        boolean outward = rounding() == (real > 0 ? UP : DOWN);
        return outward && nearest < Math.abs(real) ? bits + 1 : !outward && nearest > Math.abs(real) ? bits - 1 : bits;
    }

    double apply(String name, double[] in, FloatType format) {
        double a = in[0];
        double b = in[Math.min(1, in.length - 1)];
        if (name.endsWith("m") && flushed(1, format) == 0)
            throw new IllegalArgumentException(name + " needs denormals");
        boolean odd = format != FloatType.DOUBLE;
        return switch (name) {
            case "add" -> odd ? sum(a, b) : a + b;
            case "mul" -> a * b;
            case "mad" -> odd ? sum(a * b, in[2]) : Math.fma(a, b, in[2]);
            case "divm" -> odd ? toOdd(a / b, Math.fma(-(a / b), b, a) * b) : a / b;
            case "sqrtm" -> odd ? toOdd(Math.sqrt(a), Math.fma(-Math.sqrt(a), Math.sqrt(a), a)) : Math.sqrt(a);
            case "min" -> Double.isNaN(a) ? b : Double.isNaN(b) ? a : Math.min(a, b);
            case "max" -> Double.isNaN(a) ? b : Double.isNaN(b) ? a : Math.max(a, b);
            case "rndd" -> Math.floor(a);
            case "rndu" -> Math.ceil(a);
            case "rnde" -> Math.rint(a);
            case "rndz" -> a < 0 ? Math.ceil(a) : Math.floor(a);
            default -> blurred(approximated(name, a, b), format);
        };
    }

    /** The unit raises the magnitude to the power, by way of its logarithm. */
    private static double approximated(String name, double a, double b) {
        return switch (name) {
            case "div" -> a / b;
            case "inv" -> 1 / a;
            case "sqrt" -> Math.sqrt(a);
            case "rsqrt" -> 1 / Math.sqrt(a);
            case "sin" -> Math.sin(a);
            case "cos" -> Math.cos(a);
            case "exp" -> Math.pow(2, a);
            case "log" -> Math.log(a) / Math.log(2);
            case "pow" -> Math.exp(Math.log(Math.abs(a)) * b);
            default -> throw new IllegalArgumentException(name);
        };
    }

    /** Either neighbour of the true value, so that code which relies on the last bit of an approximation fails. */
    private static double blurred(double exact, FloatType format) {
        long bits = Double.doubleToRawLongBits(exact);
        int direction = Long.bitCount(bits) % 2 == 0 ? UP : DOWN;
        return format == FloatType.DOUBLE
                ? exact
                : Double.longBitsToDouble(format.widen(new VisaFloats(direction << 4).round(exact, format)));
    }

    /** Knuth's two-sum gives what the rounding lost. */
    private double sum(double a, double b) {
        double sum = a + b;
        if (sum == 0 && rounding() == DOWN) return -(-a - b);
        double part = sum - a;
        return toOdd(sum, (a - (sum - part)) + (b - part));
    }

    private static double toOdd(double nearest, double lost) {
        if (!Double.isFinite(nearest) || (Double.doubleToRawLongBits(nearest) & 1) != 0) return nearest;
        return lost > 0 ? Math.nextUp(nearest) : lost < 0 ? Math.nextDown(nearest) : nearest;
    }
}
