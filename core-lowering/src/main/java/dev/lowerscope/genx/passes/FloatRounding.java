package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;

/** Rounds floats of any format to whole numbers. vISA does that only for float. */
final class FloatRounding {
    /** A double of this size has no fraction. */
    private static final double WHOLE = 0x1p52;

    private FloatRounding() {}

    /** {@code name} is that of the instruction that rounds a float in the wanted direction. */
    static Value toWhole(IrBuilder b, String name, Value x) {
        if (x.type().scalar().bits() > Long.SIZE)
            throw new Rejection(
                    Kind.UNSUPPORTED, "GenX cannot compute with " + x.type().scalar());
        if (Elements.bytes(x.type()) > 4) return onDoubles(b, name, x);
        Value real = b.cast(Opcode.FPEXT, x, x.type().withScalar(FloatType.FLOAT));
        return b.cast(Opcode.FPTRUNC, Calls.uniform(b, name, real), x.type());
    }

    /** The conversion to an integer rounds toward zero, and any other direction is at most one step from there. */
    private static Value onDoubles(IrBuilder b, String name, Value x) {
        Type type = x.type();
        Value size = Calls.uniform(b, "absf", x);
        Value integer = b.cast(Opcode.FPTOUI, size, type.withScalar(IntType.I64));
        Value whole = b.cast(Opcode.UITOFP, integer, type);
        if (!name.equals("rndz")) {
            Value rest = b.binary(Opcode.FSUB, size, whole);
            Value outward = name.equals("rnde")
                    ? isNearerAbove(b, rest, integer)
                    : b.binary(
                            Opcode.AND,
                            b.compare(Condition.OGT, rest, Constant.zero(type)),
                            b.compare(name.equals("rndu") ? Condition.OGT : Condition.OLT, x, Constant.zero(type)));
            whole = b.select(outward, b.binary(Opcode.FADD, whole, Constant.real(type, 1)), whole);
        }
        return b.select(
                b.compare(Condition.OLT, size, Constant.real(type, WHOLE)), b.intrinsic("llvm.copysign", whole, x), x);
    }

    private static Value isNearerAbove(IrBuilder b, Value rest, Value integer) {
        Value half = Constant.real(rest.type(), 0.5);
        Value odd = b.resize(integer, integer.type().withScalar(IntType.I1), false);
        return b.select(odd, b.compare(Condition.OGE, rest, half), b.compare(Condition.OGT, rest, half));
    }
}
