package dev.lowerscope.transform.expand;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;

/** Builds what a call of an intrinsic computes out of simpler operations. */
public interface Expansion {
    Value build(IrBuilder builder, Instruction call);

    /** The result of an intrinsic that returns two values. */
    static Value pair(IrBuilder b, Instruction call, Value first, Value second) {
        return b.insertValue(b.insertValue(Constant.poison(call.type()), first, 0), second, 1);
    }
}
