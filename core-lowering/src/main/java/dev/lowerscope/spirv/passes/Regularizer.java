package dev.lowerscope.spirv.passes;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalAlias;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.builtin.BuiltinLowering;
import dev.lowerscope.spirv.structure.Convergence;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.Operands;
import dev.lowerscope.transform.expand.Expander;

/** The pass {@code spirv-regularizer}: removes the forms that say nothing to SPIR-V, so that later passes meet fewer. */
public record Regularizer(PassContext context, Environment environment) {
    public static void run(PassContext context, Environment environment) {
        for (GlobalAlias alias : context.module().all(GlobalAlias.class)) {
            if (alias.keyword().equals("alias")) alias.replaceAllUsesWith(alias.operand(0));
        }
        if (environment.isShader()) Convergence.mark(context);
        context.forEachInstruction(new Regularizer(context, environment)::visit);
    }

    private void visit(Instruction instruction) {
        Operands.unfold(context, instruction, "unfold a constant expression", type -> true);
        switch (instruction.opcode()) {
            case DEBUG_RECORD -> instruction.erase();
            case FREEZE -> instruction.replaceWith(Blank.frozen(instruction.operand(0)));
            case FCMP -> {
                if (instruction.condition() == Condition.TRUE || instruction.condition() == Condition.FALSE)
                    instruction.replaceWith(
                            Constant.integer(instruction.type(), instruction.condition() == Condition.TRUE ? 1 : 0));
            }
            case CALL -> {
                if (isNeedless(instruction)) instruction.erase();
                else if (Intrinsics.isIdentity(instruction.intrinsic()))
                    new Expander(context, this::hasInstruction).expand(instruction);
            }
            default -> {}
        }
    }

    /** A kernel keeps its lifetime markers. Convergence tokens have done their work by now. */
    private boolean isNeedless(Instruction call) {
        if (DeadCode.isLifetimeMarker(call) && !environment.isShader()) return false;
        String name = call.intrinsic();
        return (Intrinsics.isHint(name) || name.startsWith("llvm.experimental.convergence.")) && !hasInstruction(call);
    }

    private boolean hasInstruction(Instruction call) {
        return BuiltinLowering.hasInstruction((Function) call.callee(), environment);
    }
}
