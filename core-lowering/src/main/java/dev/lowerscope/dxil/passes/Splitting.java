package dev.lowerscope.dxil.passes;

import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.Operands;
import dev.lowerscope.transform.legalize.Aggregates;
import dev.lowerscope.transform.legalize.IntegerSplitting;
import dev.lowerscope.transform.memory.MaskedAccesses;
import dev.lowerscope.transform.memory.OddAccesses;

/** The pass {@code dxil-split}: takes apart what is too large or too odd for the passes on memory and resources. */
public final class Splitting {
    private static final String UNFOLD = "compute a constant expression";

    private Splitting() {}

    public static void run(PassContext context) {
        context.forEachInstruction(user -> unfold(context, user));
        Aggregates.run(context);
        context.droppingSpentIntrinsics(() -> {
            MaskedAccesses.run(context);
            for (Function function : context.module().definitions()) {
                OddAccesses.packLanes(context, function);
                // A 64-bit limb would make the shader need 64-bit integers.
                IntegerSplitting.run(context, function, IntType.I32);
            }
        });
    }

    /** DXIL keeps only addresses as constant expressions. LLVM leaves others too, such as a bitcast that regroups lanes. */
    private static void unfold(PassContext context, Instruction user) {
        Operands.unfoldMembers(context, user, UNFOLD);
        for (int i = 0; i < user.operandCount(); i++) {
            if (!(user.operand(i) instanceof ConstantExpr constant) || constant.type() instanceof PointerType) continue;
            Operands.replace(context, user, constant, UNFOLD, builder -> {
                Instruction made = builder.insert(
                        constant.opcode(), constant.flags(), constant.detail(), constant.type(), constant.operands());
                unfold(context, made);
                return made;
            });
        }
    }
}
