package dev.lowerscope.transform.expand;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;

/** Builds what a call of an intrinsic computes out of simpler operations. */
public interface Expansion {
    Value build(IrBuilder builder, Instruction call);

    interface Unary {
        Value build(IrBuilder builder, Value x);
    }

    interface Binary {
        Value build(IrBuilder builder, Value x, Value y);
    }

    /** A rule that needs only the first argument. */
    static Expansion unary(Unary rule) {
        return (b, call) -> rule.build(b, call.operand(0));
    }

    /** A rule that needs only the first two. */
    static Expansion binary(Binary rule) {
        return (b, call) -> rule.build(b, call.operand(0), call.operand(1));
    }

    static boolean mayApproximate(Instruction call) {
        return call.has(Flag.AFN) || call.has(Flag.FAST);
    }

    /** The result of an intrinsic that returns two values. */
    static Value pair(IrBuilder b, Instruction call, Value first, Value second) {
        return b.insertValue(b.insertValue(Constant.poison(call.type()), first, 0), second, 1);
    }
}
