package dev.lowerscope.syntax;

import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.FloatNotation;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads floating-point literals of either {@link FloatNotation}, and notes which it has met. */
final class FloatReader {
    private static final Pattern LETTERED = Pattern.compile("0x([HRKLM]?)(\\p{XDigit}{1,32})");
    private static final Pattern NOT_FINITE = Pattern.compile("[-+](?:inf|qnan|(s?)nan\\(0x(\\p{XDigit}+)\\))");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?\\d+\\.\\d*(?:[eE][-+]?\\d+)?");
    private static final Pattern HEXADECIMAL = Pattern.compile("[-+]?0x\\p{XDigit}+\\.\\p{XDigit}*[pP][-+]?\\d+");
    private static final Pattern ZERO = Pattern.compile("[-+]?(?:0x)?0+\\.0*(?:[eEpP].*)?");
    private static final Pattern CLANG_23_OR_LATER =
            Pattern.compile("clang version (?:23\\.[1-9]|2[4-9]\\.|[3-9]\\d\\.)");
    private static final Map<String, FloatType> BY_LETTER = Map.ofEntries(
            Map.entry("H", FloatType.HALF),
            Map.entry("R", FloatType.BFLOAT),
            Map.entry("K", FloatType.X86_FP80),
            Map.entry("L", FloatType.FP128),
            Map.entry("M", FloatType.PPC_FP128));

    private final Set<FloatNotation> met = EnumSet.noneOf(FloatNotation.class);

    /** The notation of the literals read. Where all of them suit both, it is that of the LLVM that wrote the module. */
    FloatNotation notationOf(IrModule module) {
        boolean modern = met.isEmpty() ? isFromLlvm23(module) : met.contains(FloatNotation.LLVM_23);
        return modern ? FloatNotation.LLVM_23 : FloatNotation.CLASSIC;
    }

    private static boolean isFromLlvm23(IrModule module) {
        return Words.split(module.get(IrModule.Header.DATA_LAYOUT), "-").contains("ve")
                || module.metadata("llvm.ident").stream()
                        .anyMatch(ident -> ident.get(0) instanceof Metadata.Text text
                                && CLANG_23_OR_LATER.matcher(text.bytes()).find());
    }

    ConstantFloat read(FloatType type, String literal, Span span) {
        Matcher lettered = LETTERED.matcher(literal);
        if (lettered.matches()) {
            met.add(FloatNotation.CLASSIC);
            return classic(type, lettered, span);
        }
        boolean decimal = DECIMAL.matcher(literal).matches();
        if (decimal && type.fitsInDouble()) {
            long asDouble = Double.doubleToRawLongBits(Double.parseDouble(literal));
            if (type.holds(asDouble)) return ConstantFloat.ofBits(type, type.narrow(asDouble));
        }
        met.add(FloatNotation.LLVM_23);
        if (literal.startsWith("f0x")) return ownBits(type, literal, span);
        Matcher notFinite = NOT_FINITE.matcher(literal);
        if (!decimal && !notFinite.matches() && !HEXADECIMAL.matcher(literal).matches())
            throw misfit(type, literal, span, null);
        if (!type.fitsInDouble()) return ConstantFloat.ofWideLiteral(type, literal);
        return ConstantFloat.ofBits(
                type, notFinite.matches() ? notFinite(type, notFinite) : rounded(type, literal, span));
    }

    /** Without a letter these are the bits of a double, which must be exact in the type. */
    private static ConstantFloat classic(FloatType type, Matcher literal, Span span) {
        BigInteger bits = new BigInteger(literal.group(2), 16);
        if (BY_LETTER.get(literal.group(1)) == type && bits.bitLength() <= type.bits()) {
            return type.fitsInDouble()
                    ? ConstantFloat.ofBits(type, bits.longValue())
                    : ConstantFloat.ofWideLiteral(type, literal.group());
        }
        if (!literal.group(1).isEmpty() || bits.bitLength() > Long.SIZE || !type.fitsInDouble())
            throw misfit(type, literal.group(), span, null);
        ConstantFloat nearest = ConstantFloat.ofBits(type, type.narrow(bits.longValue()));
        if (type.holds(bits.longValue())) return nearest;
        String remedy = "the nearest " + type + " is " + FloatNotation.CLASSIC.format(nearest);
        throw new Rejection(Kind.TYPE, span, literal.group() + " is not exact in type " + type, remedy);
    }

    private static ConstantFloat ownBits(FloatType type, String literal, Span span) {
        long digits = type.bits() / 4;
        if (literal.length() != "f0x".length() + digits)
            throw misfit(type, literal, span, "a " + type + " has " + digits + " digits after f0x");
        return type.fitsInDouble()
                ? ConstantFloat.ofBits(type, Long.parseUnsignedLong(literal.substring("f0x".length()), 16))
                : ConstantFloat.ofWideLiteral(type, literal);
    }

    /** A payload is cut to the bits below the quiet bit. A signalling NaN needs one, or it would be infinity. */
    private static long notFinite(FloatType type, Matcher literal) {
        long infinity = (literal.group().startsWith("-") ? type.signMask() : 0) | type.exponentMask();
        if (literal.group().endsWith("inf")) return infinity;
        if (literal.group(2) == null) return infinity | type.quietMask();
        long payload = new BigInteger(literal.group(2), 16).longValue() & (type.quietMask() - 1);
        if (literal.group(1).isEmpty()) return infinity | type.quietMask() | payload;
        return infinity | (payload == 0 ? type.quietMask() >>> 1 : payload);
    }

    private static long rounded(FloatType type, String literal, Span span) {
        long bits = type.nearest(literal);
        long unsigned = bits & ~type.signMask();
        if (unsigned == type.exponentMask())
            throw new Rejection(Kind.TYPE, span, literal + " is too large for type " + type, "infinity is +inf");
        if (unsigned == 0 && !ZERO.matcher(literal).matches())
            throw new Rejection(Kind.TYPE, span, literal + " is too small for type " + type, "it would round to 0.0");
        return bits;
    }

    private static Rejection misfit(FloatType type, String literal, Span span, @Nullable String remedy) {
        return new Rejection(Kind.TYPE, span, literal + " is not a literal of type " + type, remedy);
    }
}
