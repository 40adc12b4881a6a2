package dev.lowerscope.spirv.module;

import dev.lowerscope.ir.type.FloatType;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Locale;

/** Spells literals as {@code spirv-dis} does. */
final class Numerals {
    private Numerals() {}

    static String of(Operand.Literal literal) {
        FloatType format = literal.format();
        if (literal.signed()) return Long.toString(literal.wide() ? literal.bits() : (int) literal.bits());
        if (format == null) return Long.toUnsignedString(literal.bits());
        long exponent = literal.bits() & format.exponentMask();
        long fraction = literal.bits() & format.fractionMask();
        String sign = (literal.bits() & format.signMask()) == 0 ? "" : "-";
        boolean ordinary = exponent != format.exponentMask() && (exponent != 0 || fraction == 0);
        if (!ordinary || format.bits() == 16) return sign + hexadecimal(format, exponent, fraction);
        double size = Math.abs(Double.longBitsToDouble(format.widen(literal.bits())));
        return sign + decimal(size, format == FloatType.FLOAT ? 9 : 17);
    }

    /** C's {@code %g}, with enough digits to read the same value back. */
    private static String decimal(double magnitude, int digits) {
        BigDecimal rounded = new BigDecimal(magnitude)
                .round(new java.math.MathContext(digits, java.math.RoundingMode.HALF_EVEN))
                .stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        if (exponent >= -4 && exponent < digits) return rounded.toPlainString();
        return rounded.movePointLeft(exponent).toPlainString() + String.format(Locale.ROOT, "e%+03d", exponent);
    }

    /** Infinities and NaNs are written as if their exponent were an ordinary one. */
    private static String hexadecimal(FloatType format, long exponentBits, long fractionBits) {
        if (exponentBits == 0 && fractionBits == 0) return "0x0p+0";
        int width = Long.bitCount(format.fractionMask());
        int shift = exponentBits == 0 ? Long.numberOfLeadingZeros(fractionBits) - (Long.SIZE - 1 - width) : 0;
        long exponent = Math.max(1, exponentBits >>> width) - (format.exponentMask() >>> (width + 1)) - shift;
        long fraction = (fractionBits << shift & format.fractionMask()) << (Long.SIZE - width);
        String digits = HexFormat.of().toHexDigits(fraction).replaceFirst("0+$", "");
        return "0x1" + (digits.isEmpty() ? "" : "." + digits) + String.format(Locale.ROOT, "p%+d", exponent);
    }
}
