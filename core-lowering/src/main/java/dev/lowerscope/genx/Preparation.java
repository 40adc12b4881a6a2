package dev.lowerscope.genx;

import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.ir.Aggregate;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.ConstantInt;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.IntegerWidening;
import dev.lowerscope.transform.Operands;
import dev.lowerscope.transform.Promotion;
import java.util.List;
import java.util.Set;

/** The pass {@code genx-prepare}: what the optimizer has done before IGC's own passes start. */
final class Preparation {
    private Preparation() {}

    static void run(GenxContext context) {
        for (Function function : context.module().definitions()) {
            DeadCode.removeUnreachableBlocks(function);
            Promotion.promoteAll(context.pass(), function);
            context.sweep(function.instructions());
        }
        context.rewrite(user -> List.copyOf(user.operands()).forEach(operand -> unfold(context.pass(), user, operand)));
        for (Function function : context.module().definitions()) {
            IntegerWidening.run(
                    context.pass(), function, width -> width == 1 || (width >= 8 && Integer.bitCount(width) == 1));
        }
    }

    /** A phi's operand is computed at the end of the block that it comes from, as nothing may stand before a phi. */
    private static void unfold(PassContext context, Instruction user, Value operand) {
        if (operand instanceof ConstantExpr expression) {
            Operands.replace(
                    context,
                    user,
                    operand,
                    "compute a constant expression",
                    b -> b.insert(
                            expression.opcode(),
                            expression.flags(),
                            expression.detail(),
                            expression.type(),
                            expression.operands()));
        } else if (operand instanceof Aggregate vector
                && operand.type() instanceof VectorType
                && !Constants.isPlain(operand)) {
            Operands.replace(context, user, operand, "compute a constant expression", b -> {
                Value built = Constant.undef(vector.type());
                for (int lane = 0; lane < vector.type().lanes(); lane++) {
                    built = b.insert(
                            Opcode.INSERTELEMENT,
                            Set.of(),
                            Detail.NONE,
                            vector.type(),
                            List.of(built, vector.member(lane), ConstantInt.i32(lane)));
                }
                return built;
            });
        }
    }
}
