package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;

/** Divides integers of up to 64 bits without a divider. */
final class Division {
    /** Just below 1, so that the estimate of the reciprocal is never too large. */
    private static final double MARGIN = 1 - 0x1p-22;

    private Division() {}

    static boolean isDivision(Instruction at) {
        return (isSigned(at) || at.is(Opcode.UDIV) || at.is(Opcode.UREM)) && (width(at) <= 32 || width(at) == 64);
    }

    private static int width(Value value) {
        return (int) value.scalarBits();
    }

    static boolean isSigned(Instruction at) {
        return at.is(Opcode.SDIV) || at.is(Opcode.SREM);
    }

    static boolean hasConstantDivisor(Instruction at) {
        long divisor = Constants.splat(at.operand(1)).orElse(0);
        return width(at) <= 32 && divisor > 2 && Long.bitCount(divisor) > 1;
    }

    static Value expand(IrBuilder b, Instruction at) {
        Type words = width(at) == 64 ? at.type() : at.type().withScalar(IntType.I32);
        boolean signed = isSigned(at);
        Value x = Calls.extend(b, at.operand(0), words, signed);
        Value y = Calls.extend(b, at.operand(1), words, signed);
        Value quotient;
        if (!hasConstantDivisor(at)) quotient = signed ? signed(b, x, y) : unsigned(b, x, y);
        else if (signed) quotient = signedByConstant(b, x, Constants.splat(y).orElseThrow());
        else quotient = unsignedByConstant(b, x, Constants.splat(y).orElseThrow());
        boolean remainder = at.is(Opcode.SREM) || at.is(Opcode.UREM);
        return b.resize(remainder ? rest(b, x, y, quotient) : quotient, at.type(), signed);
    }

    private static Value rest(IrBuilder b, Value x, Value y, Value quotient) {
        return b.sub(x, b.mul(quotient, y));
    }

    private static Value highProduct(IrBuilder b, Value x, Value y) {
        if (width(x) == 32) return Calls.mixed(b, "umulh", x.type(), x, y);
        Halves left = Halves.of(b, x);
        Halves right = Halves.of(b, y);
        Halves first = Halves.of(b, productPlus(b, left.high(), right.low(), highProduct(b, left.low(), right.low())));
        Halves second = Halves.of(b, productPlus(b, left.low(), right.high(), first.low()));
        Value third = productPlus(b, left.high(), right.high(), first.high());
        return b.add(third, Calls.extend(b, second.high(), x.type(), false));
    }

    /** {@code x * y + z}, from 32 bits into 64, where it cannot overflow. */
    private static Value productPlus(IrBuilder b, Value x, Value y, Value z) {
        Type wide = x.type().withScalar(IntType.I64);
        Value product = new Halves(b.mul(x, y), highProduct(b, x, y)).join(b, wide);
        return b.add(product, Calls.extend(b, z, wide, false));
    }

    /** Granlund and Montgomery's method. Where the multiplier needs 33 bits, the top one is added separately. */
    private static Value unsignedByConstant(IrBuilder b, Value x, long divisor) {
        int digits = Long.SIZE - Long.numberOfLeadingZeros(divisor - 1);
        long power = 1L << (31 + digits);
        long multiplier = power / divisor + 1;
        if (multiplier * divisor - power <= 1L << (digits - 1))
            return b.lshr(highProduct(b, x, Constant.integer(x.type(), multiplier)), digits - 1);
        Value high = highProduct(b, x, Constant.integer(x.type(), (((1L << digits) - divisor) << 32) / divisor + 1));
        Value mean = b.add(b.lshr(b.sub(x, high), 1), high);
        return b.lshr(mean, digits - 1);
    }

    private static Value signedByConstant(IrBuilder b, Value x, long divisor) {
        int digits = Long.SIZE - Long.numberOfLeadingZeros(divisor - 1);
        Value high =
                Calls.mixed(b, "smulh", x.type(), x, Constant.integer(x.type(), (1L << (31 + digits)) / divisor + 1));
        Value floor = b.ashr(b.add(high, x), digits - 1);
        return b.add(floor, b.lshr(x, 31));
    }

    private static Value signed(IrBuilder b, Value x, Value y) {
        Value sign = b.ashr(b.xor(x, y), width(x) - 1);
        Value magnitude = unsigned(b, Calls.uniform(b, "absi", x), Calls.uniform(b, "absi", y));
        return b.sub(b.xor(magnitude, sign), sign);
    }

    /** Rodeheffer's method: a float reciprocal and one Newton step for each 32 bits leave the quotient at most two too small. */
    private static Value unsigned(IrBuilder b, Value x, Value y) {
        Type words = x.type();
        Type real = words.withScalar(FloatType.FLOAT);
        Value inverse = Calls.uniform(b, "inv", b.cast(Opcode.UITOFP, y, real));
        Value estimate = b.fmul(inverse, Constant.real(real, Math.scalb(MARGIN, width(x))));
        Value reciprocal = b.cast(Opcode.FPTOUI, estimate, words);
        Value negated = b.sub(Constant.zero(words), y);
        for (int step = 0; step < width(x) / 32; step++) {
            reciprocal = b.add(reciprocal, highProduct(b, reciprocal, b.mul(negated, reciprocal)));
        }
        Value quotient = highProduct(b, x, reciprocal);
        for (int step = 0; step < 2; step++) {
            quotient = b.select(b.compare(Condition.UGE, rest(b, x, y, quotient), y), b.add(quotient, 1), quotient);
        }
        return quotient;
    }
}
