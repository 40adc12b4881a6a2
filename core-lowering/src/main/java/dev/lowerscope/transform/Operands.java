package dev.lowerscope.transform;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.User;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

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

    /**
     * Turns the user's constant expressions into instructions: those of the {@code wanted} types, and all that stand within a
     * constant vector, array or struct.
     */
    public static void unfold(PassContext context, Instruction user, String rule, Predicate<Type> wanted) {
        for (Value operand : user.operands()) {
            if (operand instanceof Aggregate && holdsExpression(operand))
                replace(context, user, operand, rule, builder -> unfolded(builder, operand));
        }
        for (int i = 0; i < user.operandCount(); i++) {
            if (!(user.operand(i) instanceof ConstantExpr expression) || !wanted.test(expression.type())) continue;
            replace(context, user, expression, rule, builder -> {
                Instruction made = asInstruction(builder, expression, expression.operands());
                unfold(context, made, rule, wanted);
                return made;
            });
        }
    }

    /** Turns one constant expression into an instruction, and leaves those under it. */
    public static void unfoldOne(PassContext context, Instruction user, ConstantExpr expression, String rule) {
        replace(context, user, expression, rule, builder -> asInstruction(builder, expression, expression.operands()));
    }

    private static Instruction asInstruction(IrBuilder builder, ConstantExpr expression, List<Value> operands) {
        return builder.insert(
                expression.opcode(), expression.flags(), expression.detail(), expression.type(), operands);
    }

    private static boolean holdsExpression(Value constant) {
        return constant instanceof ConstantExpr
                || (constant instanceof Aggregate aggregate
                        && aggregate.operands().stream().anyMatch(Operands::holdsExpression));
    }

    private static Value unfolded(IrBuilder builder, Value constant) {
        if (!holdsExpression(constant)) return constant;
        List<Value> parts = ((User) constant)
                .operands().stream().map(part -> unfolded(builder, part)).toList();
        if (constant instanceof ConstantExpr expression) return asInstruction(builder, expression, parts);
        if (constant.type().isVector()) return builder.gather(constant.type(), parts);
        Value whole = Constant.poison(constant.type());
        for (int i = 0; i < parts.size(); i++) whole = builder.insertValue(whole, parts.get(i), i);
        return whole;
    }

    /** Turns the constant expressions that instructions have over this constant into instructions. */
    public static void unfoldUsers(PassContext context, Constant constant, String rule) {
        for (User over : constant.uses()) {
            if (!(over instanceof ConstantExpr expression)) continue;
            unfoldUsers(context, expression, rule);
            expression.users().forEach(user -> unfoldOne(context, user, expression, rule));
        }
    }
}
