package dev.lowerscope.transform;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.User;
import dev.lowerscope.ir.Value;
import dev.lowerscope.pass.PassContext;
import java.util.HashMap;
import java.util.Map;

/** Replaces operands with values that take instructions to compute. */
public final class Operands {
    private Operands() {}

    /**
     * Replaces each operand of the user that is {@code old}. The new value is computed just before the user or, for a phi, at
     * the end of the block that it comes from.
     */
    public static void replace(
            PassContext context,
            Instruction user,
            Value old,
            String rule,
            java.util.function.Function<IrBuilder, Value> build) {
        Map<Instruction, Value> built = new HashMap<>();
        for (int i = 0; i < user.operandCount(); i++) {
            if (user.operand(i) != old) continue;
            Instruction following = user.is(Opcode.PHI) ? ((Block) user.operand(i + 1)).end() : user;
            user.setOperand(
                    i, built.computeIfAbsent(following, unused -> build.apply(context.before(following, user, rule))));
        }
    }

    /** Turns the constant expressions that instructions have over this constant into instructions. */
    public static void unfoldUsers(PassContext context, Constant constant, String rule) {
        for (User over : constant.uses()) {
            if (!(over instanceof ConstantExpr expression)) continue;
            unfoldUsers(context, expression, rule);
            for (Instruction user : expression.users()) {
                replace(
                        context,
                        user,
                        expression,
                        rule,
                        builder -> builder.insert(
                                expression.opcode(),
                                expression.flags(),
                                expression.detail(),
                                expression.type(),
                                expression.operands()));
            }
        }
    }
}
