package dev.lowerscope.spirv.module;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.type.FloatType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells literals as {@code spirv-dis} does, and reads them back. */
final class Numerals {
    private static final Pattern INTEGER = Pattern.compile("(-?)(?:0[xX](\\p{XDigit}{1,16})|(\\d{1,20}))");
    private static final Pattern REAL = Pattern.compile(
            "[-+]?(?:(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d{1,4})?|0x\\p{XDigit}+\\.?\\p{XDigit}*p[-+]?\\d{1,4})");
    private static final Pattern BINADE = Pattern.compile("(-?)0x1(?:\\.(\\p{XDigit}{1,13}))?p\\+(\\d{1,4})");

    private Numerals() {}

    /** Empty if it is none, or does not fit. A signed one fills its words with its sign. */
    static OptionalLong integer(String text, long width, boolean signed) {
        Matcher parts = INTEGER.matcher(text);
        if (!parts.matches() || width < 1 || width > Long.SIZE) return OptionalLong.empty();
        BigInteger size = parts.group(2) == null ? new BigInteger(parts.group(3)) : new BigInteger(parts.group(2), 16);
        BigInteger value = parts.group(1).isEmpty() ? size : size.negate();
        if (value.bitLength() > width - (value.signum() < 0 ? 1 : 0)) return OptionalLong.empty();
        long atTop = value.longValue() << (Long.SIZE - width);
        long bits = signed ? atTop >> (Long.SIZE - width) : atTop >>> (Long.SIZE - width);
        return OptionalLong.of(width > Integer.SIZE ? bits : bits & 0xFFFF_FFFFL);
    }

    static OptionalLong real(String text, FloatType format) {
        if (!REAL.matcher(text).matches()) return OptionalLong.empty();
        Matcher binade = BINADE.matcher(text);
        if (binade.matches() && Integer.parseInt(binade.group(3)) == format.bias() + 1) {
            String digits = requireNonNullElse(binade.group(2), "0");
            long fraction = Long.parseLong(digits, 16)
                    << (Long.SIZE - 4 * digits.length())
                    >>> (Long.SIZE - format.fractionBits());
            return OptionalLong.of(
                    (binade.group(1).isEmpty() ? 0 : format.signMask()) | format.exponentMask() | fraction);
        }
        long bits = format.nearest(text.contains(".") ? text : text.replace("p", ".p"));
        return (bits & format.exponentMask()) == format.exponentMask() ? OptionalLong.empty() : OptionalLong.of(bits);
    }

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
