package dev.lowerscope.syntax;

import dev.lowerscope.ir.ConstantFloat;
import dev.lowerscope.ir.FloatType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes floating-point literals by LLVM's rules. */
final class FloatLiterals {
    private static final Pattern HEXADECIMAL = Pattern.compile("0x([HRKLM]?)(\\p{XDigit}{1,32})");
    private static final Map<String, FloatType> BY_LETTER = Map.of(
            "H",
            FloatType.HALF,
            "R",
            FloatType.BFLOAT,
            "K",
            FloatType.X86_FP80,
            "L",
            FloatType.FP128,
            "M",
            FloatType.PPC_FP128);
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final int DIGITS = 6;

    private FloatLiterals() {}

    /** A literal without a letter is a double, and must be exact in the type. */
    static ConstantFloat parse(FloatType type, String literal, Span span) {
        if (!literal.startsWith("0x"))
            return exact(type, Double.doubleToRawLongBits(Double.parseDouble(literal)), literal, span);
        Matcher hex = HEXADECIMAL.matcher(literal);
        if (hex.matches()) {
            BigInteger bits = new BigInteger(hex.group(2), 16);
            if (hex.group(1).isEmpty() && bits.bitLength() <= Long.SIZE)
                return exact(type, bits.longValue(), literal, span);
            if (BY_LETTER.get(hex.group(1)) == type && bits.bitLength() <= type.bits()) {
                return type.fitsInDouble()
                        ? ConstantFloat.ofBits(type, bits.longValue())
                        : ConstantFloat.ofWideLiteral(type, literal);
            }
        }
        throw new Rejection(Kind.TYPE, span, literal + " is not a literal of type " + type);
    }

    private static ConstantFloat exact(FloatType type, long doubleBits, String literal, Span span) {
        if (!type.fitsInDouble())
            throw new Rejection(
                    Kind.TYPE, span, "a literal of type " + type + " is written in hexadecimal, with its letter");
        ConstantFloat nearest = ConstantFloat.ofBits(type, type.narrow(doubleBits));
        if (type.widen(nearest.bits()) == doubleBits) return nearest;
        throw new Rejection(
                Kind.TYPE,
                span,
                literal + " is not exact in type " + type,
                "the nearest " + type + " is " + format(nearest));
    }

    static String format(ConstantFloat constant) {
        if (constant.wideLiteral() != null) return constant.wideLiteral();
        FloatType type = constant.format();
        if (type.bits() == 16)
            return (type == FloatType.HALF ? "0xH" : "0xR") + HEX.toHexDigits((short) constant.bits());
        long bits = type.widen(constant.bits());
        if (Double.isFinite(constant.value())) {
            String decimal = (bits < 0 ? "-" : "") + decimal(Math.abs(constant.value()));
            if (Double.doubleToRawLongBits(Double.parseDouble(decimal)) == bits) return decimal;
        }
        return "0x" + Long.toHexString(bits).toUpperCase(Locale.ROOT);
    }

    /** Six digits as LLVM finds them: it cuts to about 20 bits before it rounds, which sometimes loses the last one. */
    private static String decimal(double magnitude) {
        if (magnitude == 0) return "0.000000e+00";
        BigDecimal exact = new BigDecimal(magnitude);
        int removable = Math.max(0, exact.unscaledValue().bitLength() - 20) * 59 / 196;
        BigDecimal rounded = exact.setScale(exact.scale() - removable, RoundingMode.DOWN)
                .round(new MathContext(DIGITS, RoundingMode.HALF_UP));
        String digits = rounded.unscaledValue() + "0".repeat(DIGITS);
        int exponent = rounded.precision() - rounded.scale() - 1;
        String power = (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
        return digits.charAt(0) + "." + digits.substring(1, DIGITS + 1) + (exponent < 0 ? "e-" : "e+") + power;
    }
}
