package dev.lowerscope.ir.constant;

import dev.lowerscope.ir.type.FloatType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a module writes floating-point constants. LLVM 23 reads both notations, and earlier releases only the first. */
public enum FloatNotation {
    /** A decimal must be exact. Otherwise it is the bits of a double, or a 16-bit type's own after a letter. */
    CLASSIC,
    /** A decimal is rounded to the type. Otherwise it is {@code +inf}, a NaN, or the type's own bits after {@code f0x}. */
    LLVM_23;

    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final int DIGITS = 6;

    public String format(ConstantFloat constant) {
        if (constant.wideLiteral() != null) return constant.wideLiteral();
        return this == CLASSIC ? classic(constant) : modern(constant);
    }

    private static String classic(ConstantFloat constant) {
        FloatType type = constant.format();
        if (type.bits() == 16)
            return (type == FloatType.HALF ? "0xH" : "0xR") + HEX.toHexDigits((short) constant.bits());
        long bits = type.widen(constant.bits());
        String decimal = decimalFor(FloatType.DOUBLE, bits);
        return decimal != null ? decimal : "0x" + hexadecimal(bits);
    }

    private static String modern(ConstantFloat constant) {
        FloatType type = constant.format();
        long bits = constant.bits();
        if (Double.isFinite(constant.value())) {
            String decimal = decimalFor(type, bits);
            return decimal != null ? decimal : "f0x" + HEX.toHexDigits(bits, (int) type.bits() / 4);
        }
        String sign = (bits & type.signMask()) == 0 ? "+" : "-";
        boolean quiet = (bits & type.quietMask()) != 0;
        long payload = bits & (type.quietMask() - 1);
        if (payload == 0) return sign + (quiet ? "qnan" : "inf");
        return sign + (quiet ? "nan" : "snan") + "(0x" + hexadecimal(payload) + ")";
    }

    private static String hexadecimal(long bits) {
        return Long.toHexString(bits).toUpperCase(Locale.ROOT);
    }

    /** The short decimal that reads back as these bits of the type; null if it would read as others. */
    private static @Nullable String decimalFor(FloatType type, long bits) {
        double value = Double.longBitsToDouble(type.widen(bits));
        if (!Double.isFinite(value)) return null;
        String decimal = ((bits & type.signMask()) == 0 ? "" : "-") + decimal(Math.abs(value));
        return type.nearest(decimal) == bits ? decimal : null;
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
