package dev.lowerscope.transform.expand;

import static dev.lowerscope.transform.expand.Expansion.binary;
import static dev.lowerscope.transform.expand.Expansion.unary;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Bits;
import org.jspecify.annotations.Nullable;

/** The rules for the floating-point intrinsics whose results are exact. */
public final class FloatExpansions {
    /** The masks of {@code llvm.is.fpclass} for the classes that have a name. */
    public static final int NAN = 0x3;

    public static final int INFINITE = 0x204;
    public static final int NORMAL = 0x108;
    public static final int FINITE = 0x1F8;

    /** A double of this size has no fraction. */
    private static final double WHOLE = 0x1p52;

    private FloatExpansions() {}

    static @Nullable Expansion ruleFor(Instruction call) {
        String name = call.intrinsic();
        Type type = call.type();
        return switch (name) {
            // copysign(x, y) → the bits of x, but the sign bit of y
            case "llvm.copysign" -> binary(FloatExpansions::copySign);
            // canonicalize(x) → x * 1
            case "llvm.canonicalize" -> unary((b, x) -> b.fmul(x, Constant.real(type, 1)));
            // fmuladd(x, y, z) → x * y + z
            case "llvm.fmuladd" -> binary((b, x, y) -> b.fadd(b.fmul(x, y), call.operand(2)));
            // is.fpclass(x, classes) → the bits of x lie in the range of one of the classes
            case "llvm.is.fpclass" -> binary((b, x, classes) -> isInClass(b, x, classes.asIndex()));
            // maximum(x, y) → x > y ? x : y, where -0.0 < 0.0; a NaN wins, or in maximumnum loses
            case "llvm.maximum", "llvm.minimum", "llvm.maximumnum", "llvm.minimumnum" ->
                binary((b, x, y) -> extreme(b, name, x, y));
            // trunc(x) → |x| < 2^52 ? copysign(uitofp fptoui |x|, x) : x; the others go at most one further
            case "llvm.trunc", "llvm.floor", "llvm.ceil", "llvm.rint", "llvm.nearbyint", "llvm.roundeven" ->
                type.scalar() == FloatType.DOUBLE ? unary((b, x) -> roundDouble(b, name, x)) : null;
            // round(x) → trunc(x), and one further if that lost a half or more
            case "llvm.round" -> unary(FloatExpansions::roundHalfAway);
            // lround(x) → fptosi round(x)
            case "llvm.lround", "llvm.llround" ->
                unary((b, x) -> b.cast(Opcode.FPTOSI, b.intrinsic("llvm.round", x), type));
            case "llvm.lrint", "llvm.llrint" ->
                unary((b, x) -> b.cast(Opcode.FPTOSI, b.intrinsic("llvm.rint", x), type));
            // fptosi.sat(x) → fptosi x, or the limit that x reaches, or 0 for a NaN
            case "llvm.fptosi.sat" -> unary((b, x) -> saturate(b, x, type, true));
            case "llvm.fptoui.sat" -> unary((b, x) -> saturate(b, x, type, false));
            // modf(x) → { copysign(x - trunc(x), x), trunc(x) }
            case "llvm.modf" -> FloatExpansions::wholeAndFraction;
            // ldexp(x, n) → x * 2^i * 2^j * 2^k, where i + j + k = n
            case "llvm.ldexp" -> binary(FloatExpansions::scale);
            // frexp(x) → { x with the exponent of 0.5, what that took from the exponent }
            case "llvm.frexp" -> FloatExpansions::significandAndExponent;
            // vector.reduce.fadd(start, v) → start + v.x + v.y + ...
            case "llvm.vector.reduce.fadd" -> reduction(Opcode.FADD);
            case "llvm.vector.reduce.fmul" -> reduction(Opcode.FMUL);
            // vector.reduce.fmax(v) → maxnum(maxnum(v.x, v.y), ...)
            case "llvm.vector.reduce.fmax" -> IntegerExpansions.reduction("llvm.maxnum");
            case "llvm.vector.reduce.fmin" -> IntegerExpansions.reduction("llvm.minnum");
            case "llvm.vector.reduce.fmaximum" -> IntegerExpansions.reduction("llvm.maximum");
            case "llvm.vector.reduce.fminimum" -> IntegerExpansions.reduction("llvm.minimum");
            default -> null;
        };
    }

    private static Expansion reduction(Opcode step) {
        return binary((b, start, vector) -> IntegerExpansions.reduce(b, start, vector, (x, y) -> b.binary(step, x, y)));
    }

    private static FloatType format(Value value) {
        FloatType format = (FloatType) value.scalarType();
        if (!format.fitsInDouble()) throw Rejection.unsupported("cannot compute with " + format);
        return format;
    }

    /** The first two factors stop short of the denormals that could still matter, so only the last product rounds. */
    public static Value scale(IrBuilder b, Value x, Value exponent) {
        if (x.type().isVector() && !exponent.type().isVector())
            return scale(b, x, b.splat(x.type().withScalar(exponent.type()), exponent));
        FloatType format = format(x);
        Type single = x.type().withScalar(FloatType.FLOAT);
        if (format.bits() == 16)
            return b.cast(Opcode.FPTRUNC, scale(b, b.cast(Opcode.FPEXT, x, single), exponent), x.type());
        int fraction = format.fractionBits();
        long bias = format.bias();
        Value wide = exponent.scalarBits() < 32
                ? b.resize(exponent, exponent.type().withScalar(IntType.I32), true)
                : exponent;
        Type type = wide.type();
        Value least = Constant.integer(type, 1 - bias);
        Value most = Constant.integer(type, bias);
        Value rest = wide;
        Value product = x;
        for (int i = 0; i < 3; i++) {
            Value tooLarge = b.compare(Condition.SGT, rest, most);
            Value down = i < 2 ? Constant.integer(type, 2 - bias + fraction) : least;
            Value other = b.select(b.compare(Condition.SLT, rest, least), down, i < 2 ? Constant.zero(type) : rest);
            Value step = b.select(tooLarge, most, other);
            Value field = b.resize(b.add(step, bias), type.withScalar(new IntType((int) format.bits())), false);
            product = b.fmul(product, b.bitcast(b.shl(field, fraction), x.type()));
            if (i < 2) rest = b.sub(rest, step);
        }
        return product;
    }

    /** Works on the bits alone, since a device may flush a denormal that it multiplies. */
    private static Value significandAndExponent(IrBuilder b, Instruction call) {
        Value x = call.operand(0);
        FloatType format = format(x);
        Type wanted = call.type().parts().get(1);
        if (!wanted.equals(x.type().withScalar(wanted.scalar())))
            throw new Rejection(Kind.INTRINSIC, "llvm.frexp returns one exponent for each lane");
        Value bits = Bits.of(b, x);
        Value magnitude = b.and(bits, ~format.signMask());
        Value spare = Constant.integer(bits.type(), format.bits() - 1 - format.fractionBits());
        // The leading one of a denormal moves to where the hidden bit would be.
        Value shift = IntegerExpansions.unsignedSaturatingSub(b, BitExpansions.ctlz(b, magnitude), spare);
        Value normal = b.shl(magnitude, shift);
        Value field = b.sub(b.lshr(normal, format.fractionBits()), shift);
        Value exponent = b.resize(b.sub(field, format.bias() - 1), wanted, true);
        long half = ConstantFloat.of(format, 0.5).bits();
        Value signedHalf = b.or(b.xor(bits, magnitude), half);
        Value significand = b.or(signedHalf, b.and(normal, format.fractionMask()));
        Value ordinary = b.compare(Condition.ULT, b.sub(magnitude, 1), format.exponentMask() - 1);
        Value first = b.bitcast(b.select(ordinary, significand, bits), x.type());
        return Expansion.pair(b, call, first, b.select(ordinary, exponent, Constant.zero(wanted)));
    }

    public static Value copySign(IrBuilder b, Value magnitude, Value sign) {
        long mask = format(sign).signMask();
        Value size = b.and(Bits.of(b, magnitude), ~mask);
        Value bits = b.or(size, b.and(Bits.of(b, sign), mask));
        return b.bitcast(bits, magnitude.type());
    }

    private static Value roundDouble(IrBuilder b, String name, Value x) {
        Type type = x.type();
        Value size = b.intrinsic("llvm.fabs", x);
        Value integer = b.cast(Opcode.FPTOUI, size, type.withScalar(IntType.I64));
        Value whole = b.cast(Opcode.UITOFP, integer, type);
        if (!name.equals("llvm.trunc")) {
            Value rest = b.fsub(size, whole);
            Value outward = switch (name) {
                case "llvm.floor" -> b.and(is(b, rest, Condition.OGT, 0), is(b, x, Condition.OLT, 0));
                case "llvm.ceil" -> b.and(is(b, rest, Condition.OGT, 0), is(b, x, Condition.OGT, 0));
                default -> {
                    Value odd = b.resize(integer, type.withScalar(IntType.I1), false);
                    yield b.select(odd, is(b, rest, Condition.OGE, 0.5), is(b, rest, Condition.OGT, 0.5));
                }
            };
            whole = b.select(outward, b.fadd(whole, Constant.real(type, 1)), whole);
        }
        return b.select(is(b, size, Condition.OLT, WHOLE), b.intrinsic("llvm.copysign", whole, x), x);
    }

    static Value is(IrBuilder b, Value x, Condition condition, double bound) {
        return b.compare(condition, x, Constant.real(x.type(), bound));
    }

    /** Adding 0.5 first would round the float just below 0.5 up to 1. */
    private static Value roundHalfAway(IrBuilder b, Value x) {
        Value whole = b.intrinsic("llvm.trunc", x);
        Value fraction = b.intrinsic("llvm.fabs", b.fsub(x, whole));
        Value step = b.select(is(b, x, Condition.OLT, 0), Constant.real(x.type(), -1), Constant.real(x.type(), 1));
        return b.select(is(b, fraction, Condition.OGE, 0.5), b.fadd(whole, step), whole);
    }

    /** Mends a maximum or minimum of x and y that may take either of two zeros: -0.0 is the lesser. */
    static Value orderZeros(IrBuilder b, boolean greater, Value x, Value y, Value extreme) {
        Value ofZeros = b.binary(greater ? Opcode.AND : Opcode.OR, Bits.of(b, x), Bits.of(b, y));
        return b.select(b.compare(Condition.OEQ, x, y), b.bitcast(ofZeros, x.type()), extreme);
    }

    /** Those that end in "num" pass over a NaN, even a signalling one. */
    private static Value extreme(IrBuilder b, String name, Value x, Value y) {
        boolean greater = name.startsWith("llvm.max");
        Value ordered =
                orderZeros(b, greater, x, y, b.select(b.compare(greater ? Condition.OGT : Condition.OLT, x, y), x, y));
        Value nan = Constant.real(x.type(), Double.NaN);
        if (!name.endsWith("num")) return b.select(b.compare(Condition.UNO, x, y), nan, ordered);
        return b.select(b.compare(Condition.UNO, y, y), b.select(b.compare(Condition.UNO, x, x), nan, x), ordered);
    }

    /** The bounds are powers of two, so they are exact or infinite. */
    private static Value saturate(IrBuilder b, Value x, Type type, boolean signed) {
        format(x);
        double bound = Math.scalb(1.0, (int) type.scalarBits() - (signed ? 1 : 0));
        Value result = b.cast(signed ? Opcode.FPTOSI : Opcode.FPTOUI, x, type);
        Value least = signed ? IntegerExpansions.signBit(type) : Constant.zero(type);
        result = b.select(is(b, x, Condition.OLE, signed ? -bound : 0), least, result);
        Value tooLarge = is(b, x, Condition.OGE, bound);
        result = b.select(tooLarge, signed ? IntegerExpansions.greatest(b, type) : Constant.integer(type, -1), result);
        return b.select(b.compare(Condition.UNO, x, x), Constant.zero(type), result);
    }

    private static Value wholeAndFraction(IrBuilder b, Instruction call) {
        Value x = call.operand(0);
        Value whole = b.intrinsic("llvm.trunc", x);
        Value fraction = b.select(b.compare(Condition.OEQ, x, whole), Constant.zero(x.type()), b.fsub(x, whole));
        return Expansion.pair(b, call, b.intrinsic("llvm.copysign", fraction, x), whole);
    }

    /** Whether the value is in one of the classes of an {@code llvm.is.fpclass} mask, judged by its bits. */
    public static Value isInClass(IrBuilder b, Value x, int classes) {
        FloatType format = format(x);
        long exponent = format.exponentMask();
        Value bits = Bits.of(b, x);
        return switch (classes) {
            case INFINITE ->
                b.or(
                        b.compare(Condition.EQ, bits, exponent),
                        b.compare(Condition.EQ, bits, exponent | format.signMask()));
            case FINITE -> b.compare(Condition.NE, b.and(bits, exponent), exponent);
            case NAN ->
                b.and(
                        b.compare(Condition.EQ, b.and(bits, exponent), exponent),
                        b.compare(Condition.NE, b.and(bits, format.fractionMask()), 0));
            default -> isInRanges(b, bits, format, classes);
        };
    }

    /** For one sign, each class is a range of bit patterns: zero, subnormal, normal, infinite, signalling, quiet. */
    private static Value isInRanges(IrBuilder b, Value bits, FloatType format, int classes) {
        long infinity = format.exponentMask();
        long normal = format.fractionMask() + 1;
        long[] starts = {0, 1, normal, infinity, infinity + 1, infinity + format.quietMask(), format.signMask()};
        int[][] maskBits = {{6, 7, 8, 9, 0, 1}, {5, 4, 3, 2, 0, 1}};
        Value result = null;
        for (int sign = 0; sign < 2; sign++) {
            for (int range = 0; range < 6; range++) {
                if ((classes >> maskBits[sign][range] & 1) == 0) continue;
                Value distance = b.sub(bits, starts[range] + sign * format.signMask());
                Value inside = b.compare(Condition.ULT, distance, starts[range + 1] - starts[range]);
                result = result == null ? inside : b.or(result, inside);
            }
        }
        return result == null ? Constant.zero(bits.type().withScalar(IntType.I1)) : result;
    }
}
