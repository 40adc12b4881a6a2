package dev.lowerscope.tests.value.genx;

import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.tests.value.genx.VisaRegisters.Cell;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one vISA instruction computes in a lane. Integers are exact, and wrap or saturate only as they are written. */
final class VisaArithmetic {
    private static final Map<String, FloatType> FORMATS =
            Map.of("hf", FloatType.HALF, "bf", FloatType.BFLOAT, "f", FloatType.FLOAT, "df", FloatType.DOUBLE);

    private final String name;
    private final boolean saturates;
    private final VisaFloats floats;
    private final String type;
    private final int resultBits;

    /** Whether a float only changes its place, which flushes no denormal. */
    private boolean raw;

    /** {@code target} is a lane of the destination, or null for a predicate. */
    VisaArithmetic(String mnemonic, VisaFloats floats, Cell target) {
        this.name = mnemonic.replace(".sat", "");
        this.saturates = mnemonic.endsWith(".sat");
        this.floats = floats;
        this.type = target == null ? "ud" : target.type();
        this.resultBits = target == null ? 32 : 8 * target.size();
        if (saturates && !FORMATS.containsKey(type) && Set.of("mul", "mad").contains(name))
            throw new IllegalArgumentException("only a product of floats saturates");
    }

    Number decode(Cell cell, String modifier) {
        FloatType format = FORMATS.get(cell.type());
        if (format != null) {
            raw = (name.equals("mov") || name.equals("sel")) && cell.type().equals(type) && !saturates;
            double real = Double.longBitsToDouble(format.widen(raw ? cell.get() : floats.flushed(cell.get(), format)));
            if (modifier.endsWith("abs")) real = Math.abs(real);
            return modifier.startsWith("-") ? -real : real;
        }
        int spare = 64 - 8 * cell.size();
        BigInteger whole = BigInteger.valueOf(cell.get() << spare >> spare);
        if (cell.type().startsWith("u") && whole.signum() < 0) whole = whole.add(BigInteger.ONE.shiftLeft(64 - spare));
        if (modifier.endsWith("abs")) whole = whole.abs();
        return modifier.startsWith("-") ? whole.negate() : modifier.equals("~") ? whole.not() : whole;
    }

    Number apply(List<Number> in) {
        if (name.equals("mov")) return in.get(0);
        if (name.startsWith("cmp."))
            return compare(name.substring(4), in.get(0), in.get(1)) ? BigInteger.ONE : BigInteger.ZERO;
        if (in.get(0) instanceof BigInteger)
            return onIntegers(in.stream().map(BigInteger.class::cast).toList());
        return floats.apply(name, in.stream().mapToDouble(Number::doubleValue).toArray(), FORMATS.get(type));
    }

    long encode(Number value) {
        FloatType format = FORMATS.get(type);
        if (format == null) return value instanceof BigInteger && !saturates ? value.longValue() : clamped(value);
        double real = value.doubleValue();
        if (raw) return format.narrow(Double.doubleToRawLongBits(real));
        return floats.flushed(
                floats.round(saturates ? Double.valueOf(real > 0 ? Math.min(real, 1) : 0) : value, format), format);
    }

    /** A conversion from a float always saturates. */
    private long clamped(Number value) {
        double real = value.doubleValue();
        BigInteger whole = value instanceof BigInteger exact
                ? exact
                : Double.isNaN(real)
                        ? BigInteger.ZERO
                        : new BigDecimal(Math.max(-0x1p70, Math.min(0x1p70, real))).toBigInteger();
        BigInteger limit = BigInteger.ONE.shiftLeft(resultBits - (type.startsWith("u") ? 0 : 1));
        return whole.min(limit.subtract(BigInteger.ONE))
                .max(type.startsWith("u") ? BigInteger.ZERO : limit.negate())
                .longValue();
    }

    private static boolean compare(String relation, Number a, Number b) {
        double x = a instanceof BigInteger whole ? whole.compareTo((BigInteger) b) : a.doubleValue();
        double y = a instanceof BigInteger ? 0 : b.doubleValue();
        return switch (relation) {
            case "eq" -> x == y;
            case "ne" -> x != y;
            case "lt" -> x < y;
            case "le" -> x <= y;
            case "gt" -> x > y;
            case "ge" -> x >= y;
            default -> throw new IllegalArgumentException(relation);
        };
    }

    private BigInteger onIntegers(List<BigInteger> in) {
        BigInteger a = in.get(0);
        BigInteger b = in.get(Math.min(1, in.size() - 1));
        BigInteger c = in.get(in.size() - 1);
        int places = b.intValue() & (resultBits == 64 ? 63 : 31);
        if (name.startsWith("bfn.x")) return lookUp(Integer.parseInt(name.substring(5), 16), a, b, c);
        return switch (name) {
            case "add", "addc" -> a.add(b);
            case "subb" -> a.subtract(b);
            case "add3" -> a.add(b).add(c);
            case "mul" -> a.multiply(b);
            case "mulh" -> a.multiply(b).shiftRight(32);
            case "mad" -> a.multiply(b).add(c);
            case "div" -> a.divide(b);
            case "mod" -> a.remainder(b);
            case "min" -> a.min(b);
            case "max" -> a.max(b);
            case "and" -> a.and(b);
            case "or" -> a.or(b);
            case "xor" -> a.xor(b);
            case "not" -> a.not();
            case "shl" -> a.shiftLeft(places);
            case "shr", "asr" -> a.shiftRight(places);
            case "cbit" -> BigInteger.valueOf(Integer.bitCount(a.intValue()));
            case "lzd" -> BigInteger.valueOf(Integer.numberOfLeadingZeros(a.intValue()));
            case "bfrev" -> BigInteger.valueOf(Integer.reverse(a.intValue()));
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static BigInteger lookUp(int table, BigInteger a, BigInteger b, BigInteger c) {
        BigInteger result = BigInteger.ZERO;
        for (int bit = 0; bit < 32; bit++) {
            int row = (a.testBit(bit) ? 1 : 0) | (b.testBit(bit) ? 2 : 0) | (c.testBit(bit) ? 4 : 0);
            if ((table >> row & 1) != 0) result = result.setBit(bit);
        }
        return result;
    }
}
