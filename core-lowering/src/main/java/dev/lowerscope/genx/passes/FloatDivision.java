package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.transform.expand.Expansion;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/**
 * The part of {@code genx-emulate} that rounds quotients and square roots correctly, as LLVM demands unless a flag says
 * otherwise. vISA's {@code div} and {@code sqrt} only come close, and not every platform has {@code divm} and {@code sqrtm}.
 *
 * <p>Without those, the approximation gives the digits of the result, and one more, to within a few units; for a double it first
 * takes two Newton steps. The remainder is then small enough to be exact in an integer of the float's width. It corrects the
 * estimate, and its sign tells on which side the true result lies.
 */
final class FloatDivision {
    /** A magnitude that is neither zero nor infinite: a significand with its leading one in place, and a biased exponent. */
    private record Unpacked(Value significand, Value exponent) {}

    private final IrBuilder b;
    private final FloatType format;
    private final Type real;
    private final Type words;
    private final int signBit;
    private final int fractionBits;
    private final int bias;

    private FloatDivision(IrBuilder b, Type real) {
        this.b = b;
        this.format = (FloatType) real.scalar();
        this.real = real;
        this.words = real.withScalar(new IntType((int) format.bits()));
        this.signBit = (int) format.bits() - 1;
        this.fractionBits = format.fractionBits();
        this.bias = format.bias();
    }

    /** Whether the flags let a quotient be a product with the reciprocal. */
    static boolean isLoose(Instruction division) {
        return division.has(Flag.ARCP) || Expansion.mayApproximate(division);
    }

    /** The reciprocal of a constant divisor, if multiplying by it will do. */
    static Optional<Value> reciprocal(Instruction division) {
        FloatType format = (FloatType) division.scalarType();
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

    /** {@code flushing} says that the instruction may run with denormals flushed. */
    static void emulate(GenxContext context, Instruction at, boolean flushing) {
        Type type = at.type();
        boolean root = Calls.is(at, "llvm.genx.ieee.sqrt");
        if (at.is(Opcode.FDIV)) {
            if (reciprocal(at).isPresent() || (isLoose(at) && type.scalar() != FloatType.DOUBLE)) return;
            Value x = at.operand(0);
            context.replace(at, "round the quotient correctly", b -> Calls.uniform(b, "ieee.div", x, at.operand(1)));
        } else if (!root && !Calls.is(at, "llvm.genx.ieee.div")) {
            return;
        } else if (type.scalar() == FloatType.HALF) {
            context.replace(at, "float has the digits to round twice", b -> FloatConversions.inFloat(b, at));
        } else if (!context.platform().has(Feature.IEEE_MATH)) {
            context.replace(at, context.platform() + " only approximates this", b -> {
                FloatDivision exact = new FloatDivision(b, type);
                return root ? exact.root(at.operand(0)) : exact.quotient(at.operand(0), at.operand(1));
            });
        } else if (flushing) {
            // The instruction itself always runs with denormals kept.
            IrBuilder b = context.pass().before(at, "flush a denormal operand");
            for (int i = 0; i < at.arguments().size(); i++)
                at.setOperand(i, b.fmul(at.operand(i), Constant.real(type, 1)));
        }
    }

    private Value quotient(Value x, Value y) {
        Unpacked top = unpack(x);
        Unpacked bottom = unpack(y);
        Value below = b.resize(b.compare(Condition.ULT, top.significand, bottom.significand), words, false);
        Value dividend = b.shl(top.significand, below);
        Value goal = times(toFloat(dividend), Math.scalb(1.0, fractionBits + 1));
        Value divisor = toFloat(bottom.significand);
        Value slope = inSingle("inv", divisor);
        Value estimate = sharpen(b.fmul(goal, slope), slope, goal, guess -> divisor);
        Value exactGoal = b.shl(dividend, fractionBits + 1);
        Value digits = refine(estimate, slope, exactGoal, guess -> bottom.significand);
        Value exponent = b.sub(b.add(top.exponent, bias), b.add(bottom.exponent, below));
        // The approximation is right on zeros, infinities and NaN, whatever the size of the other operand.
        Value ordinaryX = isOrdinary(x);
        Value ordinaryY = isOrdinary(y);
        Value one = Constant.real(real, 1);
        Value special = b.fmul(b.select(ordinaryX, one, abs(x)), inSingle("inv", b.select(ordinaryY, one, abs(y))));
        Value sign = b.ashr(b.xor(bits(x), bits(y)), signBit);
        return b.select(b.and(ordinaryX, ordinaryY), pack(sign, digits, exponent), withSign(special, sign));
    }

    private Value root(Value x) {
        Unpacked square = unpack(x);
        Value doubled = b.add(square.exponent, bias);
        Value significand = b.shl(square.significand, b.and(doubled, 1));
        Value goal = times(toFloat(significand), Math.scalb(1.0, fractionBits + 2));
        Value estimate = inSingle("sqrt", goal);
        Value slope = times(inSingle("inv", estimate), 0.5);
        estimate = sharpen(estimate, slope, goal, guess -> guess);
        Value digits = refine(estimate, slope, b.shl(significand, fractionBits + 2), guess -> guess);
        Value scale = powerOfTwo(b.sub(b.ashr(doubled, 1), fractionBits + 2));
        // A zero, an infinity and a NaN are their own roots. The product flushes a denormal that counts as zero.
        Value root = b.select(isOrdinary(x), b.fmul(toFloat(digits), scale), times(x, 1));
        return b.select(b.compare(Condition.OLT, x, Constant.zero(real)), Constant.real(real, Double.NaN), root);
    }

    /** One of the instructions that exist only for float. */
    private Value inSingle(String instruction, Value x) {
        Value single = b.cast(Opcode.FPTRUNC, x, real.withScalar(FloatType.FLOAT));
        return b.cast(Opcode.FPEXT, Calls.uniform(b, instruction, single), real);
    }

    /** Newton's steps toward {@code result * factor(result) = goal}, each of which gains the digits of a float. */
    private Value sharpen(Value estimate, Value slope, Value goal, UnaryOperator<Value> factor) {
        Value guess = estimate;
        for (int step = 0; step < (format == FloatType.DOUBLE ? 2 : 0); step++) {
            Value rest = b.intrinsic("llvm.fma", b.negate(guess), factor.apply(guess), goal);
            guess = b.intrinsic("llvm.fma", rest, slope, guess);
        }
        return guess;
    }

    /**
     * Solves {@code result * factor(result) = goal} in integers. Gives the result's digits, one more, and whether any other is set.
     *
     * @param slope how far the result moves for each unit of the remainder
     */
    private Value refine(Value estimate, Value slope, Value goal, UnaryOperator<Value> factor) {
        UnaryOperator<Value> rest = guess -> b.sub(goal, b.mul(guess, factor.apply(guess)));
        Value guess = b.cast(Opcode.FPTOSI, estimate, words);
        Value error = inSingle("rnde", b.fmul(toFloat(rest.apply(guess)), slope));
        Value nearest = b.add(guess, b.cast(Opcode.FPTOSI, error, words));
        return b.add(b.shl(nearest, 1), clamp(rest.apply(nearest), -1, 1));
    }

    private Unpacked unpack(Value x) {
        Value magnitude = b.and(bits(x), format.signMask() - 1);
        // A denormal has no hidden bit, and its leading one is moved there. Converting its bits finds that one.
        Value leading = b.lshr(bits(toFloat(magnitude)), fractionBits);
        Value shift = clamp(b.sub(Constant.integer(words, bias + fractionBits), leading), 0, fractionBits);
        Value normal = b.shl(magnitude, shift);
        return new Unpacked(
                b.or(b.and(normal, format.fractionMask()), format.fractionMask() + 1),
                b.sub(b.lshr(normal, fractionBits), shift));
    }

    /** The conversion rounds, in the thread's mode. For a denormal, a leading one that is taken off again says where. */
    private Value pack(Value sign, Value digits, Value exponent) {
        Value shift = clamp(b.sub(Constant.integer(words, 1), exponent), 0, signBit);
        Value kept = b.lshr(digits, shift);
        Value sticky = clamp(b.xor(b.shl(kept, shift), digits), 0, 1);
        Value leading = b.shl(clamp(shift, 0, 1), fractionBits + 2);
        Value all = b.or(b.or(kept, sticky), leading);
        Value rounded = abs(toFloat(b.sub(b.xor(all, sign), sign)));
        Value significand = withSign(abs(b.fsub(rounded, toFloat(leading))), sign);
        Value finite = clamp(exponent, 1, 2 * bias);
        Value beyond = clamp(b.sub(exponent, finite), 0, 1);
        Value scaled = b.fmul(significand, powerOfTwo(b.add(beyond, bias - fractionBits - 2)));
        return b.fmul(scaled, powerOfTwo(finite));
    }

    /** The comparison with zero is one of floats, so that it follows the thread's mode for denormals. */
    private Value isOrdinary(Value x) {
        return b.and(
                b.compare(Condition.UNE, x, Constant.zero(real)),
                b.compare(Condition.NE, b.and(bits(x), format.exponentMask()), format.exponentMask()));
    }

    private Value withSign(Value magnitude, Value sign) {
        return b.bitcast(b.or(bits(magnitude), b.shl(sign, signBit)), real);
    }

    private Value powerOfTwo(Value biasedExponent) {
        return b.bitcast(b.shl(biasedExponent, fractionBits), real);
    }

    private Value clamp(Value x, int least, int most) {
        Value raised = b.intrinsic("llvm.smax", x, Constant.integer(words, least));
        return b.intrinsic("llvm.smin", raised, Constant.integer(words, most));
    }

    private Value times(Value x, double factor) {
        return b.fmul(x, Constant.real(real, factor));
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
