package dev.lowerscope.ir.type;

import dev.lowerscope.ir.Spelling;
import java.math.BigDecimal;
import java.math.BigInteger;

/** The floating-point types, with conversions between the bits of the four narrow ones and Java's {@code double}. */
public enum FloatType implements Type {
    HALF(16, 10),
    BFLOAT(16, 7),
    FLOAT(32, 23),
    DOUBLE(64, 52),
    X86_FP80(80, 64),
    FP128(128, 112),
    PPC_FP128(128, 104);

    private static final long DOUBLE_INFINITY = 0x7FFL << 52;

    private final String keyword = Spelling.keyword(this);
    private final int width;
    private final int fractionBits;

    FloatType(int width, int fractionBits) {
        this.width = width;
        this.fractionBits = fractionBits;
    }

    @Override
    public long bits() {
        return width;
    }

    public boolean fitsInDouble() {
        return width <= 64;
    }

    public long signMask() {
        return 1L << (width - 1);
    }

    public int fractionBits() {
        return fractionBits;
    }

    public long fractionMask() {
        return (1L << fractionBits) - 1;
    }

    /** The bit that tells a quiet NaN from a signalling one. */
    public long quietMask() {
        return 1L << (fractionBits - 1);
    }

    public long exponentMask() {
        return (signMask() - 1) & ~fractionMask();
    }

    public int bias() {
        return (int) (exponentMask() >>> (fractionBits + 1));
    }

    /** The bits of the double with the same value. Bits, so that a signalling NaN stays one. */
    public long widen(long bits) {
        if (this == DOUBLE) return bits;
        long sign = (bits & signMask()) == 0 ? 0 : Long.MIN_VALUE;
        long fraction = bits & fractionMask();
        if ((bits & exponentMask()) == exponentMask()) return sign | DOUBLE_INFINITY | fraction << (52 - fractionBits);
        int exponent = (int) ((bits & exponentMask()) >>> fractionBits);
        double significand = (double) (exponent == 0 ? fraction : fraction | 1L << fractionBits);
        return sign
                | Double.doubleToRawLongBits(Math.scalb(significand, Math.max(exponent, 1) - bias() - fractionBits));
    }

    /** The bits of the value of this type nearest to the given double, ties to even. */
    public long narrow(long doubleBits) {
        if (this == DOUBLE) return doubleBits;
        long sign = doubleBits < 0 ? signMask() : 0;
        double magnitude = Math.abs(Double.longBitsToDouble(doubleBits));
        if (Double.isNaN(magnitude)) {
            long payload = (doubleBits & DOUBLE.fractionMask()) >>> (52 - fractionBits);
            return sign | exponentMask() | (payload == 0 ? quietMask() : payload);
        }
        int exponent = Math.max(Math.getExponent(magnitude), 1 - bias());
        if (exponent > bias()) return sign | exponentMask();
        // Adding the significand, hidden bit included, lets a round-up carry into the exponent.
        long significand = (long) Math.rint(Math.scalb(magnitude, fractionBits - exponent));
        return sign | (((long) (exponent + bias() - 1) << fractionBits) + significand);
    }

    /** Whether the double has a value of this type. */
    public boolean holds(long doubleBits) {
        return widen(narrow(doubleBits)) == doubleBits;
    }

    /** The bits of the value nearest to a decimal, or to a hexadecimal such as {@code 0x1.8p3}; ties to even. */
    public long nearest(String number) {
        double rounded = Double.parseDouble(number);
        long doubleBits = Double.doubleToRawLongBits(rounded);
        // Rounding twice gives the same as rounding once if the first rounding is to an odd last bit.
        if (this != DOUBLE && rounded != 0 && Double.isFinite(rounded) && (doubleBits & 1) == 0)
            doubleBits += magnitude(number).compareTo(new BigDecimal(Math.abs(rounded)));
        return narrow(doubleBits);
    }

    private static BigDecimal magnitude(String number) {
        if (!number.contains("x")) return new BigDecimal(number).abs();
        String[] parts = number.split("[x.pP]", -1);
        int exponent = Integer.parseInt(parts[3]) - 4 * parts[2].length();
        return new BigDecimal(new BigInteger(parts[1] + parts[2], 16))
                .multiply(new BigDecimal(exponent < 0 ? "0.5" : "2").pow(Math.abs(exponent)));
    }

    @Override
    public String toString() {
        return keyword;
    }
}
