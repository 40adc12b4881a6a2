package dev.lowerscope.transform.memory;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;

/** A shader's own memory is fixed when it is compiled, and no index may leave it. */
public final class Bounds {
    private Bounds() {}

    /** Makes a stack slot one of a fixed size, at the start of its function. */
    public static void fixCount(PassContext context, Instruction slot) {
        if (slot.operandCount() == 0 && slot.block() == slot.function().entry()) return;
        int count = slot.operandCount() == 0 ? 1 : slot.operand(0).asIndex();
        if (count < 0) throw Rejection.unsupported("a shader has no stack slots of a variable size");
        Type element = slot.allocation().allocated();
        IrBuilder builder = context.atEntry(slot, "a stack slot of a fixed size");
        Instruction fixed = builder.alloca(
                count == 1 ? element : new ArrayType(element, count),
                slot.allocation().alignment());
        slot.replaceWith(builder.pointing(fixed, element));
    }

    /**
     * A lane past the end only gives poison, so the optimizer moves such an access above the test that guards it. A shader's
     * vector may lie in memory, where the access must not leave it.
     */
    public static void clampLane(PassContext context, Instruction access) {
        int last = access.operandCount() - 1;
        if (access.operand(last) instanceof Constant) return;
        IrBuilder builder = context.before(access, "keep a lane number in range");
        Value lane = builder.resize(access.operand(last), IntType.I32, false);
        int lanes = access.operand(0).lanes();
        if (Integer.bitCount(lanes) == 1) access.setOperand(last, builder.and(lane, lanes - 1L));
        else access.setOperand(last, builder.intrinsic("llvm.umin", lane, ConstantInt.i32(lanes - 1L)));
    }
}
