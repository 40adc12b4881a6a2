package dev.lowerscope.genx;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantFloat;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.FloatType;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IntType;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/**
 * The part of {@code genx-emulate} that rounds quotients and square roots correctly, as LLVM demands unless a flag says
 * otherwise. vISA's {@code div} and {@code sqrt} only come close, and not every platform has {@code divm} and {@code sqrtm}.
 *
 * <p>Without those, the approximation gives the first 25 bits of the result to within a few units. The remainder is then
 * small enough to be exact in 32 bits. It corrects the estimate, and its sign tells on which side the true result lies.
 */
final class FloatDivision {
    private static final int FRACTION_BITS = 23;
    private static final long HIDDEN_BIT = 1L << FRACTION_BITS;
    private static final long INFINITY = FloatType.FLOAT.exponentMask();
    private static final int BIAS = 127;

    /** A magnitude that is neither zero nor infinite: a significand of exactly 24 bits, and a biased exponent. */
    private record Unpacked(Value significand, Value exponent) {}

    private final IrBuilder b;
    private final Type real;
    private final Type words;

    private FloatDivision(IrBuilder b, Type shape) {
        this.b = b;
        this.real = shape.withScalar(FloatType.FLOAT);
        this.words = shape.withScalar(IntType.I32);
    }

    /** Whether the flags let a quotient be a product with the reciprocal. */
    static boolean isLoose(Instruction division) {
        return division.has(Flag.ARCP) || division.has(Flag.AFN) || division.has(Flag.FAST);
    }

    /** The reciprocal of a constant divisor, if multiplying by it will do. */
    static Optional<Value> reciprocal(Instruction division) {
        FloatType format = (FloatType) division.type().scalar();
        OptionalLong bits = Constants.splat(division.operand(1));
        if (bits.isEmpty() || !format.fitsInDouble()) return Optional.empty();
        ConstantFloat reciprocal = ConstantFloat.of(
                format, 1 / ConstantFloat.ofBits(format, bits.getAsLong()).value());
        boolean exact = (bits.getAsLong() & format.fractionMask()) == 0;
        long exponent = reciprocal.bits() & format.exponentMask();
        return (exact || isLoose(division)) && exponent != 0 && exponent != format.exponentMask()
                ? Optional.of(Constant.real(division.type(), reciprocal.value()))
                : Optional.empty();
    }

    static void emulate(GenxContext context, Instruction at) {
        Type type = at.type();
        boolean root = Calls.is(at, "llvm.genx.ieee.sqrt");
        if (at.is(Opcode.FDIV)) {
            if (reciprocal(at).isEmpty() && (!isLoose(at) || type.scalar() == FloatType.DOUBLE))
                context.replace(
                        at,
                        "round the quotient correctly",
                        b -> Calls.uniform(b, "ieee.div", at.operand(0), at.operand(1)));
        } else if (!root && !Calls.is(at, "llvm.genx.ieee.div")) {
            return;
        } else if (type.scalar() == FloatType.HALF) {
            context.replace(at, "float has the digits to round twice", b -> FloatConversions.inFloat(b, at));
        } else if (type.scalar() == FloatType.FLOAT && !context.platform().has(Feature.IEEE_MATH)) {
            context.replace(
                    at,
                    context.platform() + " only approximates this",
                    b -> root
                            ? new FloatDivision(b, type).root(at.operand(0))
                            : new FloatDivision(b, type).quotient(at.operand(0), at.operand(1)));
        }
    }

    private Value quotient(Value x, Value y) {
        Unpacked top = unpack(x);
        Unpacked bottom = unpack(y);
        Value below = b.resize(b.compare(Condition.ULT, top.significand, bottom.significand), words, false);
        Value dividend = b.binary(Opcode.SHL, top.significand, below);
        Value slope = Calls.uniform(b, "inv", toFloat(bottom.significand));
        Value digits = refine(
                times(b.binary(Opcode.FMUL, toFloat(dividend), slope), 0x1p24),
                slope,
                b.binary(Opcode.SHL, dividend, 24),
                guess -> b.binary(Opcode.MUL, guess, bottom.significand));
        Value exponent = b.binary(
                Opcode.SUB, b.binary(Opcode.ADD, top.exponent, BIAS), b.binary(Opcode.ADD, bottom.exponent, below));
        // The approximation is right on zeros, infinities and NaN, whatever the size of the other operand.
        Value ordinaryX = isOrdinary(x);
        Value ordinaryY = isOrdinary(y);
        Value one = Constant.real(real, 1);
        Value special = b.binary(
                Opcode.FMUL,
                b.select(ordinaryX, one, abs(x)),
                Calls.uniform(b, "inv", b.select(ordinaryY, one, abs(y))));
        Value sign = b.binary(Opcode.ASHR, b.binary(Opcode.XOR, bits(x), bits(y)), 31);
        return b.select(
                b.binary(Opcode.AND, ordinaryX, ordinaryY), pack(sign, digits, exponent), withSign(special, sign));
    }

    private Value root(Value x) {
        Unpacked square = unpack(x);
        Value doubled = b.binary(Opcode.ADD, square.exponent, BIAS);
        Value significand = b.binary(Opcode.SHL, square.significand, b.binary(Opcode.AND, doubled, 1));
        Value estimate = Calls.uniform(b, "sqrt", times(toFloat(significand), 0x1p25));
        Value digits = refine(
                estimate,
                times(Calls.uniform(b, "inv", estimate), 0.5),
                b.binary(Opcode.SHL, significand, 25),
                guess -> b.binary(Opcode.MUL, guess, guess));
        Value scale = powerOfTwo(b.binary(Opcode.SUB, b.binary(Opcode.ASHR, doubled, 1), 25));
        Value ordinary = b.binary(Opcode.AND, isOrdinary(x), b.compare(Condition.SGT, bits(x), 0));
        return b.select(ordinary, b.binary(Opcode.FMUL, toFloat(digits), scale), Calls.uniform(b, "sqrt", x));
    }

    /**
     * Solves {@code undo(result) = goal}. Gives 26 bits: the first 25 of the result, and whether any other is set.
     *
     * @param slope how far the result moves for each unit of the remainder
     */
    private Value refine(Value estimate, Value slope, Value goal, UnaryOperator<Value> undo) {
        Value guess = b.cast(Opcode.FPTOSI, estimate, words);
        Value error = b.binary(Opcode.FMUL, toFloat(b.binary(Opcode.SUB, goal, undo.apply(guess))), slope);
        Value nearest = b.binary(Opcode.ADD, guess, b.cast(Opcode.FPTOSI, Calls.uniform(b, "rnde", error), words));
        Value side = clamp(b.binary(Opcode.SUB, goal, undo.apply(nearest)), -1, 1);
        return b.binary(Opcode.ADD, b.binary(Opcode.SHL, nearest, 1), side);
    }

    private Unpacked unpack(Value x) {
        Value magnitude = b.binary(Opcode.AND, bits(x), Integer.MAX_VALUE);
        // A denormal has no hidden bit, and its leading one is moved there.
        Value shift = clamp(b.binary(Opcode.SUB, Calls.uniform(b, "lzd", magnitude), 8), 0, FRACTION_BITS);
        Value normal = b.binary(Opcode.SHL, magnitude, shift);
        return new Unpacked(
                b.binary(Opcode.OR, b.binary(Opcode.AND, normal, HIDDEN_BIT - 1), HIDDEN_BIT),
                b.binary(Opcode.SUB, b.binary(Opcode.LSHR, normal, FRACTION_BITS), shift));
    }

    /** The conversion rounds, in the thread's mode. For a denormal, a leading one that is taken off again says where. */
    private Value pack(Value sign, Value digits, Value exponent) {
        Value shift = clamp(b.binary(Opcode.SUB, Constant.integer(words, 1), exponent), 0, 31);
        Value kept = b.binary(Opcode.LSHR, digits, shift);
        Value sticky = clamp(b.binary(Opcode.XOR, b.binary(Opcode.SHL, kept, shift), digits), 0, 1);
        Value leading = b.binary(Opcode.SHL, clamp(shift, 0, 1), 25);
        Value all = b.binary(Opcode.OR, b.binary(Opcode.OR, kept, sticky), leading);
        Value rounded = abs(toFloat(b.binary(Opcode.SUB, b.binary(Opcode.XOR, all, sign), sign)));
        Value significand = withSign(abs(b.binary(Opcode.FSUB, rounded, toFloat(leading))), sign);
        Value finite = clamp(exponent, 1, 2 * BIAS);
        Value beyond = clamp(b.binary(Opcode.SUB, exponent, finite), 0, 1);
        Value scaled = b.binary(Opcode.FMUL, significand, powerOfTwo(b.binary(Opcode.ADD, beyond, BIAS - 25)));
        return b.binary(Opcode.FMUL, scaled, powerOfTwo(finite));
    }

    /** The comparison with zero is one of floats, so that it follows the thread's mode for denormals. */
    private Value isOrdinary(Value x) {
        return b.binary(
                Opcode.AND,
                b.compare(Condition.UNE, x, Constant.zero(real)),
                b.compare(Condition.NE, b.binary(Opcode.AND, bits(x), INFINITY), INFINITY));
    }

    private Value withSign(Value magnitude, Value sign) {
        return b.cast(Opcode.BITCAST, b.binary(Opcode.OR, bits(magnitude), b.binary(Opcode.SHL, sign, 31)), real);
    }

    private Value powerOfTwo(Value biasedExponent) {
        return b.cast(Opcode.BITCAST, b.binary(Opcode.SHL, biasedExponent, FRACTION_BITS), real);
    }

    private Value clamp(Value x, int least, int most) {
        Value raised = b.intrinsic("llvm.smax", x, Constant.integer(words, least));
        return b.intrinsic("llvm.smin", raised, Constant.integer(words, most));
    }

    private Value times(Value x, double factor) {
        return b.binary(Opcode.FMUL, x, Constant.real(real, factor));
    }

    private Value abs(Value x) {
        return Calls.uniform(b, "absf", x);
    }

    private Value bits(Value x) {
        return Calls.reinterpret(b, x, words);
    }

    private Value toFloat(Value integer) {
        return b.cast(Opcode.SITOFP, integer, real);
    }
}
