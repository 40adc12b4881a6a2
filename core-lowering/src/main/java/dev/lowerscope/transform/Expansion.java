package dev.lowerscope.transform;

import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;

/** Builds what a call of an intrinsic computes out of simpler operations. */
public interface Expansion {
    Value build(IrBuilder builder, Instruction call);
}
