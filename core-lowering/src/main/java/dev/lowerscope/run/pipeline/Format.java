package dev.lowerscope.run.pipeline;

import dev.lowerscope.ir.constant.FloatMath;
import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the numbers of a buffer are stored and written. */
public enum Format {
    HEX8("Hex8", 1),
    HEX16("Hex16", 2),
    HEX32("Hex32", 4),
    HEX64("Hex64", 8),
    UINT8("UInt8", 1),
    UINT16("UInt16", 2),
    UINT32("UInt32", 4),
    UINT64("UInt64", 8),
    INT8("Int8", 1),
    INT16("Int16", 2),
    INT32("Int32", 4),
    INT64("Int64", 8),
    FLOAT16("Float16", 2),
    FLOAT32("Float32", 4),
    FLOAT64("Float64", 8),
    DEPTH32("Depth32", 4),
    BOOL("Bool", 4);

    public final int bytes;
    private final String label;

    Format(String label, int bytes) {
        this.label = label;
        this.bytes = bytes;
    }

    /** The format for a scalar of this type and size. */
    public static Format of(Type scalar, int bytes) {
        String wanted = (scalar == FloatType.BFLOAT ? "Hex" : scalar.isFloat() ? "Float" : "Int") + 8 * bytes;
        return Stream.of(values())
                .filter(format -> format.label.equals(wanted))
                .findFirst()
                .orElse(HEX8);
    }

    public static Format of(Type scalar, int bytes, boolean signed) {
        Format format = of(scalar, bytes);
        return signed || !format.isSigned() ? format : valueOf("U" + format.name());
    }

    /** Null for a format of integers. */
    public @Nullable FloatType real() {
        return switch (this) {
            case FLOAT16 -> FloatType.HALF;
            case FLOAT32, DEPTH32 -> FloatType.FLOAT;
            case FLOAT64 -> FloatType.DOUBLE;
            default -> null;
        };
    }

    public boolean isSigned() {
        return label.startsWith("Int");
    }

    /** The number that starts at a byte, with zeros for what lies past the end. */
    public long get(byte[] data, int offset) {
        long bits = 0;
        for (int i = Math.min(bytes, data.length - offset) - 1; i >= 0; i--)
            bits = bits << 8 | (data[offset + i] & 0xFF);
        return bits;
    }

    public void put(byte[] data, int offset, long bits) {
        for (int i = 0; i < bytes && offset + i < data.length; i++) data[offset + i] = (byte) (bits >> (8 * i));
    }

    /**
     * Reads a number of a file. That gives a half as its bits, but a decimal with a point is taken for its value.
     *
     * @throws NumberFormatException if it is none, or does not fit
     */
    public long parse(String text) {
        FloatType real = real();
        String word = text.strip().toLowerCase(Locale.ROOT);
        if (real != null && (this != FLOAT16 || word.matches(".*(\\.|inf|nan).*"))) return parseFloat(real, word);
        if (word.equals("true") || word.equals("false")) return word.equals("true") ? 1 : 0;
        String digits = word.replaceFirst("^[+-]", "");
        int radix = digits.startsWith("0x") ? 16 : digits.startsWith("0b") ? 2 : digits.matches("0o?\\d+") ? 8 : 10;
        BigInteger size = new BigInteger(digits.replaceFirst("^0[xbo]", ""), radix);
        if (size.signum() < 0 || size.bitLength() > 8 * bytes) throw new NumberFormatException(text);
        return IntegerMath.wrap(word.startsWith("-") ? -size.longValue() : size.longValue(), 8 * bytes);
    }

    private static long parseFloat(FloatType real, String word) {
        long sign = word.startsWith("-") ? real.signMask() : 0;
        if (word.matches("[+-]?\\.?inf(inity)?")) return sign | real.exponentMask();
        if (word.matches("[+-]?\\.?nan")) return sign | real.exponentMask() | real.quietMask();
        return FloatMath.nearest(
                real, Double.parseDouble(word.contains("x") && !word.contains("p") ? word + "p0" : word));
    }

    /** The nearest double. */
    public double value(long bits) {
        FloatType real = real();
        return real != null
                ? FloatMath.value(real, bits)
                : (double) (isSigned() ? IntegerMath.signed(bits, 8 * bytes) : bits);
    }

    /** For people. */
    public String show(long bits) {
        FloatType real = real();
        if (real != null) return show(real, bits);
        if (label.startsWith("Hex")) return "0x" + Long.toHexString(bits).toUpperCase(Locale.ROOT);
        return isSigned() ? Long.toString(IntegerMath.signed(bits, 8 * bytes)) : Long.toUnsignedString(bits);
    }

    /** The shortest decimal that reads back as these bits. */
    public static String show(FloatType real, long bits) {
        double value = FloatMath.value(real, bits);
        if (!Double.isFinite(value)) return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
        for (int digits = 1; value != 0 && digits < 17; digits++) {
            double rounded =
                    new BigDecimal(value).round(new MathContext(digits)).doubleValue();
            if (FloatMath.nearest(real, rounded) == bits)
                return Double.toString(rounded).replace('E', 'e');
        }
        return Double.toString(value);
    }

    /** For a file. */
    String spell(long bits) {
        return (this == FLOAT16 ? HEX16 : this).show(bits);
    }

    @Override
    public String toString() {
        return label;
    }
}
