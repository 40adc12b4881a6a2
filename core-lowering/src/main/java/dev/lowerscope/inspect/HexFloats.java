package dev.lowerscope.inspect;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.type.FloatType;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the hexadecimal spellings of floating-point numbers. */
final class HexFloats {
    /** LLVM's {@code 0xH3C00}, C's {@code 0x1.8p+3}, and bits with a type after them, as in {@code 0x3f800000:f}. A NaN's payload is none. */
    private static final Pattern LITERAL = Pattern.compile(
            "(?<!nan\\()-?\\b0x(?<letter>[HR]?)(?<bits>\\p{XDigit}{1,16})(?<power>(?:\\.\\p{XDigit}*)?[pP][+-]?\\d{1,5})?(?::(?<type>[hbd]?f))?\\b");

    /** LLVM 23's {@code f0x3F800000}, whose length tells the type's width. */
    private static final Pattern OWN_BITS = Pattern.compile("\\bf0x(\\p{XDigit}{4}|\\p{XDigit}{8}|\\p{XDigit}{16})\\b");

    private HexFloats() {}

    /** The shortest decimal that names the number at a column. Only in LLVM IR are bare hexadecimal digits a double. */
    static Optional<String> at(String line, int column, boolean ir) {
        for (Matcher literal = OWN_BITS.matcher(line); ir && literal.find(); ) {
            if (column < literal.start() || column >= literal.end()) continue;
            String digits = literal.group(1);
            // A 16-bit constant is a half unless the type written last before it says otherwise.
            boolean brain = line.lastIndexOf("bfloat", column) > line.lastIndexOf("half", column);
            FloatType type = digits.length() == 4
                    ? (brain ? FloatType.BFLOAT : FloatType.HALF)
                    : (digits.length() == 8 ? FloatType.FLOAT : FloatType.DOUBLE);
            return Optional.of(decimal(type, digits));
        }
        for (Matcher literal = LITERAL.matcher(line); literal.find(); ) {
            if (column < literal.start() || column >= literal.end()) continue;
            if (literal.group("power") != null && literal.group("letter").isEmpty() && literal.group("type") == null)
                return Optional.of(decimal(Double.parseDouble(literal.group())));
            FloatType type = switch (requireNonNullElse(literal.group("type"), literal.group("letter"))) {
                case "H", "hf" -> FloatType.HALF;
                case "R", "bf" -> FloatType.BFLOAT;
                case "f" -> FloatType.FLOAT;
                case "df" -> FloatType.DOUBLE;
                default -> ir ? FloatType.DOUBLE : null;
            };
            if (type != null) return Optional.of(decimal(type, literal.group("bits")));
        }
        return Optional.empty();
    }

    private static String decimal(FloatType type, String digits) {
        return decimal(Double.longBitsToDouble(type.widen(Long.parseUnsignedLong(digits, 16))));
    }

    private static String decimal(double value) {
        String exact = Double.toString(value);
        String asFloat = Float.toString((float) value);
        return (double) (float) value == value && !asFloat.equals(exact) ? asFloat + " (" + exact + ")" : exact;
    }
}
