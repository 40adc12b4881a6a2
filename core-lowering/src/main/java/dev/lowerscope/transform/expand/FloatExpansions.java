package dev.lowerscope.transform.expand;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Bits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Floating-point intrinsics in terms of plain instructions and simpler intrinsics. All work on vectors too. */
public final class FloatExpansions {
    /** The masks of {@code llvm.is.fpclass} for the classes that have a name. */
    public static final int NAN = 0x3;

    public static final int INFINITE = 0x204;
    public static final int NORMAL = 0x108;
    public static final int FINITE = 0x1F8;

    private static final double LN_2 = 0.6931471805599453;
    private static final double LN_10 = 2.302585092994046;

    private FloatExpansions() {}

    public static Map<String, Expansion> all() {
        Map<String, Expansion> rules = new HashMap<>();
        rules.put(
                "llvm.exp",
                (b, call) -> exp2(b, b.binary(Opcode.FMUL, Constant.real(call.type(), 1 / LN_2), call.operand(0))));
        rules.put(
                "llvm.exp10",
                (b, call) -> exp2(b, b.binary(Opcode.FMUL, Constant.real(call.type(), LN_10 / LN_2), call.operand(0))));
        rules.put(
                "llvm.log",
                (b, call) -> b.binary(Opcode.FMUL, Constant.real(call.type(), LN_2), log2(b, call.operand(0))));
        rules.put(
                "llvm.log10",
                (b, call) -> b.binary(Opcode.FMUL, Constant.real(call.type(), LN_2 / LN_10), log2(b, call.operand(0))));
        rules.put("llvm.pow", (b, call) -> power(b, call.operand(0), call.operand(1)));
        rules.put("llvm.powi", (b, call) -> integerPower(b, call.operand(0), call.operand(1)));
        rules.put("llvm.atan2", (b, call) -> atan2(b, call.operand(0), call.operand(1)));
        rules.put("llvm.copysign", (b, call) -> copySign(b, call.operand(0), call.operand(1)));
        rules.put("llvm.round", (b, call) -> roundHalfAway(b, call.operand(0)));
        rules.put(
                "llvm.is.fpclass",
                (b, call) -> isInClass(b, call.operand(0), call.operand(1).asIndex()));
        for (Opcode opcode : List.of(Opcode.FADD, Opcode.FMUL)) {
            rules.put(
                    "llvm.vector.reduce." + opcode,
                    (b, call) -> IntegerExpansions.reduce(
                            b, call.operand(0), call.operand(1), (x, y) -> b.binary(opcode, x, y)));
        }
        Map.of("fmax", "maxnum", "fmin", "minnum", "fmaximum", "maximum", "fminimum", "minimum")
                .forEach((reduction, step) -> rules.put(
                        "llvm.vector.reduce." + reduction,
                        (b, call) -> IntegerExpansions.reduce(
                                b, null, call.operand(0), (x, y) -> b.intrinsic("llvm." + step, x, y))));
        for (String name : List.of("maximum", "minimum", "maximumnum", "minimumnum"))
            rules.put("llvm." + name, (b, call) -> extreme(b, name, call.operand(0), call.operand(1)));
        for (String name : List.of("round", "rint")) {
            Expansion toInteger =
                    (b, call) -> b.cast(Opcode.FPTOSI, b.intrinsic("llvm." + name, call.operand(0)), call.type());
            rules.put("llvm.l" + name, toInteger);
            rules.put("llvm.ll" + name, toInteger);
        }
        rules.put("llvm.fptosi.sat", (b, call) -> saturate(b, call.operand(0), call.type(), true));
        rules.put("llvm.fptoui.sat", (b, call) -> saturate(b, call.operand(0), call.type(), false));
        rules.put(
                "llvm.canonicalize",
                (b, call) -> b.binary(Opcode.FMUL, call.operand(0), Constant.real(call.type(), 1)));
        rules.put(
                "llvm.sincos",
                (b, call) -> Expansion.pair(
                        b, call, b.intrinsic("llvm.sin", call.operand(0)), b.intrinsic("llvm.cos", call.operand(0))));
        rules.put("llvm.modf", FloatExpansions::wholeAndFraction);
        return rules;
    }

    private static FloatType format(Value value) {
        FloatType format = (FloatType) value.type().scalar();
        if (!format.fitsInDouble()) throw new Rejection(Kind.UNSUPPORTED, "cannot compute with " + format);
        return format;
    }

    private static Value exp2(IrBuilder b, Value x) {
        return b.named("dx.exp2").intrinsic("llvm.exp2", x);
    }

    private static Value log2(IrBuilder b, Value x) {
        return b.named("elt.log2").intrinsic("llvm.log2", x);
    }

    // pow(x, y) → exp2(log2(x) * y)
    private static Value power(IrBuilder b, Value x, Value y) {
        return exp2(b, b.binary(Opcode.FMUL, log2(b, x), y));
    }

    // Unlike pow, powi is defined for a negative base, so log2 alone will not do.
    private static Value integerPower(IrBuilder b, Value x, Value exponent) {
        Value one = Constant.real(x.type(), 1);
        if (exponent instanceof ConstantInt constant) {
            Value product = one;
            Value square = x;
            for (long rest = constant.signed() < 0 ? -constant.signed() : constant.signed(); rest != 0; rest >>>= 1) {
                if ((rest & 1) != 0) product = product == one ? square : b.binary(Opcode.FMUL, product, square);
                if (rest != 1) square = b.binary(Opcode.FMUL, square, square);
            }
            return constant.signed() < 0 ? b.binary(Opcode.FDIV, one, product) : product;
        }
        Value real = b.cast(
                Opcode.SITOFP, exponent, exponent.type().withScalar(x.type().scalar()));
        Value everyLane = real.type().equals(x.type()) ? real : b.splat(x.type(), real);
        Value magnitude = power(b, b.intrinsic("llvm.fabs", x), everyLane);
        Value odd = b.compare(Condition.NE, b.binary(Opcode.AND, exponent, 1), 0);
        return b.select(b.compare(Condition.EQ, exponent, 0), one, b.select(odd, copySign(b, magnitude, x), magnitude));
    }

    // atan(y / x), moved into the quadrant that the signs of x and y name
    private static Value atan2(IrBuilder b, Value y, Value x) {
        Type type = x.type();
        Value ratio = b.binary(Opcode.FDIV, y, x);
        Value angle = b.named("Elt.Atan").intrinsic("llvm.atan", ratio);
        Value raised = b.binary(Opcode.FADD, angle, Constant.real(type, Math.PI));
        Value lowered = b.binary(Opcode.FSUB, angle, Constant.real(type, Math.PI));
        Value left = b.compare(Condition.OLT, x, Constant.zero(type));
        Value upright = b.compare(Condition.OEQ, x, Constant.zero(type));
        Value above = b.compare(Condition.OGE, y, Constant.zero(type));
        Value below = b.compare(Condition.OLT, y, Constant.zero(type));
        angle = b.select(b.binary(Opcode.AND, left, above), raised, angle);
        angle = b.select(b.binary(Opcode.AND, left, below), lowered, angle);
        angle = b.select(b.binary(Opcode.AND, upright, below), Constant.real(type, -Math.PI / 2), angle);
        return b.select(b.binary(Opcode.AND, upright, above), Constant.real(type, Math.PI / 2), angle);
    }

    /**
     * {@code ldexp}, as three products with normal powers of two. The first two stop short of the denormals that could still
     * matter, so only the last one rounds.
     */
    public static Value scale(IrBuilder b, Value x, Value exponent) {
        if (x.type() instanceof VectorType && !(exponent.type() instanceof VectorType))
            return scale(b, x, b.splat(x.type().withScalar(exponent.type()), exponent));
        FloatType format = format(x);
        if (format.bits() == 16)
            return b.cast(
                    Opcode.FPTRUNC,
                    scale(b, b.cast(Opcode.FPEXT, x, x.type().withScalar(FloatType.FLOAT)), exponent),
                    x.type());
        int fraction = Long.bitCount(format.fractionMask());
        long bias = format.exponentMask() >> (fraction + 1);
        Value wide = exponent.type().scalar().bits() < 32
                ? b.resize(exponent, exponent.type().withScalar(IntType.I32), true)
                : exponent;
        Type type = wide.type();
        Value least = Constant.integer(type, 1 - bias);
        Value most = Constant.integer(type, bias);
        Value rest = wide;
        Value product = x;
        for (int i = 0; i < 3; i++) {
            Value step = b.select(
                    b.compare(Condition.SGT, rest, most),
                    most,
                    b.select(
                            b.compare(Condition.SLT, rest, least),
                            i < 2 ? Constant.integer(type, 2 - bias + fraction) : least,
                            i < 2 ? Constant.zero(type) : rest));
            Value field = b.resize(
                    b.binary(Opcode.ADD, step, bias), type.withScalar(new IntType((int) format.bits())), false);
            product = b.binary(
                    Opcode.FMUL, product, b.cast(Opcode.BITCAST, b.binary(Opcode.SHL, field, fraction), x.type()));
            if (i < 2) rest = b.binary(Opcode.SUB, rest, step);
        }
        return product;
    }

    private static Value copySign(IrBuilder b, Value magnitude, Value sign) {
        long mask = format(sign).signMask();
        Value bits = b.binary(
                Opcode.OR,
                b.binary(Opcode.AND, Bits.of(b, magnitude), ~mask),
                b.binary(Opcode.AND, Bits.of(b, sign), mask));
        return b.cast(Opcode.BITCAST, bits, magnitude.type());
    }

    // Adding 0.5 first would round the float just below 0.5 up to 1.
    private static Value roundHalfAway(IrBuilder b, Value x) {
        Value whole = b.intrinsic("llvm.trunc", x);
        Value fraction = b.intrinsic("llvm.fabs", b.binary(Opcode.FSUB, x, whole));
        Value step = b.select(
                b.compare(Condition.OLT, x, Constant.zero(x.type())),
                Constant.real(x.type(), -1),
                Constant.real(x.type(), 1));
        return b.select(
                b.compare(Condition.OGE, fraction, Constant.real(x.type(), 0.5)),
                b.binary(Opcode.FADD, whole, step),
                whole);
    }

    /** Mends a maximum or minimum of x and y that may take either of two zeros: -0.0 is the lesser. */
    public static Value orderZeros(IrBuilder b, boolean greater, Value x, Value y, Value extreme) {
        Value ofZeros = b.binary(greater ? Opcode.AND : Opcode.OR, Bits.of(b, x), Bits.of(b, y));
        return b.select(b.compare(Condition.OEQ, x, y), b.cast(Opcode.BITCAST, ofZeros, x.type()), extreme);
    }

    /** Those that end in "num" pass over a NaN, even a signalling one. */
    private static Value extreme(IrBuilder b, String name, Value x, Value y) {
        boolean greater = name.startsWith("max");
        Value ordered =
                orderZeros(b, greater, x, y, b.select(b.compare(greater ? Condition.OGT : Condition.OLT, x, y), x, y));
        Value nan = Constant.real(x.type(), Double.NaN);
        if (!name.endsWith("num")) return b.select(b.compare(Condition.UNO, x, y), nan, ordered);
        return b.select(b.compare(Condition.UNO, y, y), b.select(b.compare(Condition.UNO, x, x), nan, x), ordered);
    }

    /** The bounds are powers of two, so they are exact or infinite. */
    private static Value saturate(IrBuilder b, Value x, Type type, boolean signed) {
        format(x);
        double bound = Math.scalb(1.0, (int) type.scalar().bits() - (signed ? 1 : 0));
        Value result = b.cast(signed ? Opcode.FPTOSI : Opcode.FPTOUI, x, type);
        result = b.select(
                b.compare(Condition.OLE, x, Constant.real(x.type(), signed ? -bound : 0)),
                signed ? IntegerExpansions.signBit(type) : Constant.zero(type),
                result);
        result = b.select(
                b.compare(Condition.OGE, x, Constant.real(x.type(), bound)),
                signed ? IntegerExpansions.greatest(b, type) : Constant.integer(type, -1),
                result);
        return b.select(b.compare(Condition.UNO, x, x), Constant.zero(type), result);
    }

    private static Value wholeAndFraction(IrBuilder b, Instruction call) {
        Value x = call.operand(0);
        Value whole = b.intrinsic("llvm.trunc", x);
        Value fraction =
                b.select(b.compare(Condition.OEQ, x, whole), Constant.zero(x.type()), b.binary(Opcode.FSUB, x, whole));
        return Expansion.pair(b, call, b.intrinsic("llvm.copysign", fraction, x), whole);
    }

    /** Whether the value is in one of the classes of an {@code llvm.is.fpclass} mask, judged by its bits. */
    public static Value isInClass(IrBuilder b, Value x, int classes) {
        FloatType format = format(x);
        long exponent = format.exponentMask();
        Value bits = Bits.of(b, x);
        return switch (classes) {
            case INFINITE ->
                b.binary(
                        Opcode.OR,
                        b.compare(Condition.EQ, bits, exponent),
                        b.compare(Condition.EQ, bits, exponent | format.signMask()));
            case FINITE -> b.compare(Condition.NE, b.binary(Opcode.AND, bits, exponent), exponent);
            case NAN ->
                b.binary(
                        Opcode.AND,
                        b.compare(Condition.EQ, b.binary(Opcode.AND, bits, exponent), exponent),
                        b.compare(Condition.NE, b.binary(Opcode.AND, bits, format.fractionMask()), 0));
            default -> isInRanges(b, bits, format, classes);
        };
    }

    /** For one sign, each class is a range of bit patterns: zero, subnormal, normal, infinite, signalling, quiet. */
    private static Value isInRanges(IrBuilder b, Value bits, FloatType format, int classes) {
        long infinity = format.exponentMask();
        long[] starts = {
            0,
            1,
            format.fractionMask() + 1,
            infinity,
            infinity + 1,
            infinity + (format.fractionMask() + 1) / 2,
            format.signMask()
        };
        int[][] maskBits = {{6, 7, 8, 9, 0, 1}, {5, 4, 3, 2, 0, 1}};
        Value result = null;
        for (int sign = 0; sign < 2; sign++) {
            for (int range = 0; range < 6; range++) {
                if ((classes >> maskBits[sign][range] & 1) == 0) continue;
                Value distance = b.binary(Opcode.SUB, bits, starts[range] + sign * format.signMask());
                Value inside = b.compare(Condition.ULT, distance, starts[range + 1] - starts[range]);
                result = result == null ? inside : b.binary(Opcode.OR, result, inside);
            }
        }
        return result == null ? Constant.zero(bits.type().withScalar(IntType.I1)) : result;
    }
}
