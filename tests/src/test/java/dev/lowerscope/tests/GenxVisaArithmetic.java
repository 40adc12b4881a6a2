package dev.lowerscope.tests;

import java.math.BigInteger;
import java.util.List;

/** What vISA's instructions compute. Integers are exact, and wrap or saturate only as they are written. */
final class GenxVisaArithmetic {
    private GenxVisaArithmetic() {}

    static Number apply(String name, List<Number> in, int resultBits) {
        if (name.equals("mov")) return in.get(0);
        if (name.startsWith("cmp."))
            return compare(name.substring(4), in.get(0), in.get(1)) ? BigInteger.ONE : BigInteger.ZERO;
        return in.get(0) instanceof BigInteger
                ? onIntegers(name, in.stream().map(BigInteger.class::cast).toList(), resultBits)
                : Double.valueOf(onFloats(
                        name, in.stream().mapToDouble(Number::doubleValue).toArray(), resultBits));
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

    private static BigInteger onIntegers(String name, List<BigInteger> in, int resultBits) {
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

    private static double onFloats(String name, double[] in, int resultBits) {
        double a = in[0];
        double b = in[Math.min(1, in.length - 1)];
        return switch (name) {
            case "add" -> a + b;
            case "mul" -> a * b;
            case "div" -> a / b;
            case "mad" -> resultBits == 32 ? Math.fma((float) a, (float) b, (float) in[2]) : Math.fma(a, b, in[2]);
            case "min" -> Double.isNaN(a) || b < a ? b : a;
            case "max" -> Double.isNaN(a) || b > a ? b : a;
            case "inv" -> 1 / a;
            case "sqrt" -> Math.sqrt(a);
            case "rndd" -> Math.floor(a);
            case "rndu" -> Math.ceil(a);
            case "rnde" -> Math.rint(a);
            case "rndz" -> a < 0 ? Math.ceil(a) : Math.floor(a);
            default -> throw new IllegalArgumentException(name);
        };
    }
}
