package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Source;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsic;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Bits;
import dev.lowerscope.transform.expand.Expansion;
import java.util.ArrayList;
import java.util.List;

/**
 * The part of {@code genx-lowering} that goes through {@code float}: all arithmetic on {@code bfloat}, and the conversions
 * that no move does. Where two roundings could differ from one, the first is to odd, which keeps a tie from appearing.
 */
final class FloatConversions {
    private FloatConversions() {}

    /** Whether the instruction was one of ours, and is now gone. */
    static boolean lower(GenxContext context, Instruction at) {
        if (context.computesInBfloat(at))
            context.replace(at, "compute bfloat as float", b -> onBfloats(b, at, context.platform()));
        else if (joinsHalfAndWide(at)) context.replace(at, "convert through float", b -> convert(b, at));
        return !at.isPlaced();
    }

    private static boolean joinsHalfAndWide(Instruction at) {
        if (!at.opcode().isCast() || at.is(Opcode.BITCAST)) return false;
        Type from = at.operand(0).type();
        return (from.scalar() == FloatType.HALF && Elements.bytes(at.type()) == 8)
                || (at.scalarType() == FloatType.HALF && Elements.bytes(from) == 8);
    }

    private static Value onBfloats(IrBuilder b, Instruction at, Platform platform) {
        Value x = at.operand(0);
        if (at.is(Opcode.FNEG) || Source.isAbsolute(at)) {
            Value bits = Calls.reinterpret(b, x, x.type().withScalar(IntType.I16));
            Value changed = at.is(Opcode.FNEG) ? b.xor(bits, 0x8000) : b.and(bits, 0x7FFF);
            return b.bitcast(changed, at.type());
        }
        if (at.is(Opcode.FPEXT) && at.scalarType() == FloatType.FLOAT) return widen(b, x);
        if (at.is(Opcode.FPTRUNC) && x.scalarType() == FloatType.FLOAT) return narrow(b, x, platform);
        if (Calls.is(at, "llvm.fma") && !Expansion.mayApproximate(at))
            throw Rejection.unsupported(
                    "GenX rounds llvm.fma of bfloat twice", "allow it with the flag afn, or call llvm.fmuladd");
        return at.opcode().isCast() ? convert(b, at) : inFloat(b, at);
    }

    private static Value convert(IrBuilder b, Instruction cast) {
        Value x = cast.operand(0);
        Type real = x.type().withScalar(FloatType.FLOAT);
        return switch (cast.opcode()) {
            case FPTRUNC -> b.cast(Opcode.FPTRUNC, toOddFloat(b, x), cast.type());
            case SITOFP, UITOFP -> {
                // An integer that float would round is too large for half.
                Value held = cast.scalarType() == FloatType.HALF ? x : toOddDigits(b, x, cast.is(Opcode.SITOFP));
                yield b.cast(Opcode.FPTRUNC, b.cast(cast.opcode(), held, real), cast.type());
            }
            default -> b.cast(cast.opcode(), b.cast(Opcode.FPEXT, x, real), cast.type());
        };
    }

    /** The same operation on floats. These have more than twice the digits of 16-bit floats, so it rounds as they would. */
    static Value inFloat(IrBuilder b, Instruction at) {
        List<Value> operands = new ArrayList<>(at.isCall() ? at.arguments() : at.operands());
        operands.replaceAll(x -> b.cast(Opcode.FPEXT, x, promoted(x.type())));
        Type type = promoted(at.type());
        String name = at.intrinsic();
        if (name.startsWith("llvm.genx."))
            name += "." + Intrinsic.mangle(type) + "."
                    + Intrinsic.mangle(operands.get(0).type());
        Value result = at.isCall() ? b.intrinsic(name, type, operands) : b.like(at, type, operands);
        return b.cast(Opcode.FPTRUNC, result, at.type());
    }

    private static Type promoted(Type type) {
        return Elements.isFloat(type) && Elements.bytes(type) == 2 ? type.withScalar(FloatType.FLOAT) : type;
    }

    /** A bfloat is the upper half of a float. */
    private static Value widen(IrBuilder b, Value x) {
        Type real = x.type().withScalar(FloatType.FLOAT);
        if (Constants.isPlain(x))
            return Constants.of(real, lane -> ConstantFloat.ofBits(FloatType.FLOAT, Constants.bits(x, lane) << 16));
        Value word = b.resize(Bits.of(b, x), x.type().withScalar(IntType.I32), false);
        return b.bitcast(b.shl(word, 16), real);
    }

    private static Value narrow(IrBuilder b, Value x, Platform platform) {
        Type words = x.type().withScalar(IntType.I16);
        Value bits;
        if (platform.has(Feature.TERNARY)) {
            String name = "llvm.vc.internal.cast.to.bf16." + Intrinsic.mangle(words) + "." + Intrinsic.mangle(x.type());
            bits = b.intrinsic(name, words, List.of(x));
        } else {
            Value all = Bits.of(b, x);
            Value odd = b.and(b.lshr(all, 16), 1);
            Value nearest = b.add(b.add(all, 0x7FFF), odd);
            Value quiet = b.or(all, FloatType.FLOAT.quietMask());
            Value rounded = b.select(b.compare(Condition.OEQ, x, x), nearest, quiet);
            bits = b.resize(b.lshr(rounded, 16), words, false);
        }
        return b.bitcast(bits, x.type().withScalar(FloatType.BFLOAT));
    }

    /** Rounds a double toward zero, and sets the last bit if that lost anything. */
    private static Value toOddFloat(IrBuilder b, Value x) {
        Value near = b.cast(Opcode.FPTRUNC, x, x.type().withScalar(FloatType.FLOAT));
        Value size = Calls.uniform(b, "absf", x);
        Value nearSize = Calls.uniform(b, "absf", b.cast(Opcode.FPEXT, near, x.type()));
        Value bits = Bits.of(b, near);
        Value below = b.select(b.compare(Condition.OLT, nearSize, size), b.or(bits, 1), bits);
        Value above = b.or(b.add(bits, -1), 1);
        return b.bitcast(b.select(b.compare(Condition.OGT, nearSize, size), above, below), near.type());
    }

    /** Rounds an integer to odd at a place that leaves it 12 to 24 digits. */
    private static Value toOddDigits(IrBuilder b, Value x, boolean signed) {
        long width = x.scalarBits();
        if (width < 24) return x;
        Value size = signed ? b.xor(x, b.ashr(x, width - 1)) : x;
        Value lost = Constant.zero(x.type());
        for (int digits = 24; digits < width; digits += 12) {
            Value large = b.compare(Condition.UGE, size, 1L << digits);
            lost = b.select(large, Constant.integer(x.type(), (1L << (digits - 12)) - 1), lost);
        }
        Value sticky = b.add(b.and(x, lost), lost);
        return b.and(b.or(x, sticky), b.xor(lost, -1));
    }
}
