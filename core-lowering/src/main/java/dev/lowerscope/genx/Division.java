package dev.lowerscope.genx;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.FloatType;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IntType;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;

/** Divides integers of up to 32 bits without a divider. */
final class Division {
    /** Just below 2 to the 32, so that the estimate of the reciprocal is never too large. */
    private static final double SCALE = 0x1p32 - 512;

    private Division() {}

    static boolean isDivision(Instruction at) {
        return isSigned(at) || at.is(Opcode.UDIV) || at.is(Opcode.UREM);
    }

    private static boolean isSigned(Instruction at) {
        return at.is(Opcode.SDIV) || at.is(Opcode.SREM);
    }

    static boolean hasConstantDivisor(Instruction at) {
        long divisor = Constants.splat(at.operand(1)).orElse(0);
        return divisor > 2 && Long.bitCount(divisor) > 1;
    }

    static Value expand(IrBuilder b, Instruction at) {
        Type words = at.type().withScalar(IntType.I32);
        boolean signed = isSigned(at);
        Value x = Calls.extend(b, at.operand(0), words, signed);
        Value y = Calls.extend(b, at.operand(1), words, signed);
        Value quotient;
        if (hasConstantDivisor(at)) quotient = signed ? signedByConstant(b, x, Constants.splat(y).orElseThrow()) : unsignedByConstant(b, x, Constants.splat(y).orElseThrow());
        else quotient = signed ? signed(b, x, y) : unsigned(b, x, y);
        boolean remainder = at.is(Opcode.SREM) || at.is(Opcode.UREM);
        return b.resize(remainder ? rest(b, x, y, quotient) : quotient, at.type(), signed);
    }

    private static Value rest(IrBuilder b, Value x, Value y, Value quotient) {
        return b.binary(Opcode.SUB, x, b.binary(Opcode.MUL, quotient, y));
    }

    private static Value highProduct(IrBuilder b, Value x, Value y) {
        return Calls.mixed(b, "umulh", x.type(), x, y);
    }

    /** Granlund and Montgomery's method: the multiplier has 33 bits, of which the top one is added by hand. */
    private static Value unsignedByConstant(IrBuilder b, Value x, long divisor) {
        int digits = Long.SIZE - Long.numberOfLeadingZeros(divisor - 1);
        Value high = highProduct(b, x, Constant.integer(x.type(), (((1L << digits) - divisor) << 32) / divisor + 1));
        Value mean = b.binary(Opcode.ADD, b.binary(Opcode.LSHR, b.binary(Opcode.SUB, x, high), 1), high);
        return b.binary(Opcode.LSHR, mean, digits - 1);
    }

    private static Value signedByConstant(IrBuilder b, Value x, long divisor) {
        int digits = Long.SIZE - Long.numberOfLeadingZeros(divisor - 1);
        Value high = Calls.mixed(b, "smulh", x.type(), x, Constant.integer(x.type(), (1L << (31 + digits)) / divisor + 1));
        Value floor = b.binary(Opcode.ASHR, b.binary(Opcode.ADD, high, x), digits - 1);
        return b.binary(Opcode.ADD, floor, b.binary(Opcode.LSHR, x, 31));
    }

    private static Value signed(IrBuilder b, Value x, Value y) {
        Value sign = b.binary(Opcode.ASHR, b.binary(Opcode.XOR, x, y), 31);
        Value magnitude = unsigned(b, Calls.uniform(b, "absi", x), Calls.uniform(b, "absi", y));
        return b.binary(Opcode.SUB, b.binary(Opcode.XOR, magnitude, sign), sign);
    }

    /** Rodeheffer's method: a float reciprocal and one Newton step in integers leave the quotient at most two too small. */
    private static Value unsigned(IrBuilder b, Value x, Value y) {
        Type words = x.type();
        Type real = words.withScalar(FloatType.FLOAT);
        Value estimate = b.binary(Opcode.FMUL, Calls.uniform(b, "inv", b.cast(Opcode.UITOFP, y, real)), Constant.real(real, SCALE));
        Value reciprocal = b.cast(Opcode.FPTOUI, estimate, words);
        Value error = b.binary(Opcode.MUL, b.binary(Opcode.SUB, Constant.zero(words), y), reciprocal);
        Value quotient = highProduct(b, x, b.binary(Opcode.ADD, reciprocal, highProduct(b, reciprocal, error)));
        for (int step = 0; step < 2; step++) {
            quotient = b.select(b.compare(Condition.UGE, rest(b, x, y, quotient), y), b.binary(Opcode.ADD, quotient, 1), quotient);
        }
        return quotient;
    }
}
