package dev.lowerscope.dxil.passes;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.flow.ConvergenceTokens;
import java.util.List;
import java.util.Set;

/** The pass {@code strip-convergence-intrinsics}. A wave operation before a {@code break} stays in its loop as it does in DXC. */
public final class Convergence {
    private static final String CONDITION = "dx.break.cond";

    private Convergence() {}

    public static void run(PassContext context) {
        new ConvergenceTokens(context, Convergence::seesOtherLanes, Convergence::opaqueTrue).remove();
    }

    private static boolean seesOtherLanes(Instruction call) {
        String intrinsic = call.intrinsic();
        return intrinsic.isEmpty()
                || intrinsic.startsWith("llvm.dx.quad.")
                || (intrinsic.startsWith("llvm.dx.wave.") && !intrinsic.startsWith("llvm.dx.wave.get"));
    }

    private static Value opaqueTrue(IrBuilder builder) {
        IrModule module = builder.module();
        Type type = new ArrayType(IntType.I32, 1);
        Value variable = module.global(CONDITION);
        if (variable == null)
            variable = module.addVariable(CONDITION, Constant.zero(type), 0, true, builder.declarationOrigin());
        Value first =
                builder.address(Set.of(Flag.INBOUNDS), type, variable, List.of(ConstantInt.i32(0), ConstantInt.i32(0)));
        return builder.compare(Condition.EQ, builder.load(IntType.I32, first, 4), 0);
    }
}
