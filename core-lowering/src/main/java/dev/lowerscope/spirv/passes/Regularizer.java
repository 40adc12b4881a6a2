package dev.lowerscope.spirv.passes;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantExpr;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalAlias;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.builtin.BuiltinLowering;
import dev.lowerscope.spirv.structure.Convergence;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.Operands;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The pass {@code spirv-regularizer}: removes the forms that say nothing to SPIR-V, so that later passes meet fewer. */
public final class Regularizer {
    /** Of the intrinsics that only inform an optimizer, a debugger or a profiler. */
    private static final Pattern HINT = Pattern.compile(
            "llvm\\.(dbg\\..*|instrprof\\..*|invariant\\..*|experimental\\.(noalias\\.scope\\.decl|convergence\\..*)"
                    + "|assume|debugtrap|donothing|sideeffect|fake\\.use|var\\.annotation|prefetch)");

    /** Of those that also hand on their first argument. */
    private static final Pattern TRANSPARENT = Pattern.compile(
            "llvm\\.(expect(\\.with\\.probability)?|(ptr\\.)?annotation|(launder|strip)\\.invariant\\.group|ssa\\.copy|arithmetic\\.fence|threadlocal\\.address)");

    private final PassContext context;
    private final Environment environment;
    private final Map<String, Boolean> mayBeHint = new HashMap<>();

    private Regularizer(PassContext context, Environment environment) {
        this.context = context;
        this.environment = environment;
    }

    public static void run(PassContext context, Environment environment) {
        for (GlobalAlias alias : context.module().all(GlobalAlias.class)) {
            if (alias.keyword().equals("alias")) alias.replaceAllUsesWith(alias.operand(0));
        }
        if (environment.isShader()) Convergence.mark(context);
        context.forEachInstruction(new Regularizer(context, environment)::visit);
    }

    private void visit(Instruction instruction) {
        unfold(instruction);
        switch (instruction.opcode()) {
            case DEBUG_RECORD -> instruction.erase();
            case FREEZE -> instruction.replaceWith(Blank.frozen(instruction.operand(0)));
            case FCMP -> {
                if (instruction.condition() == Condition.TRUE || instruction.condition() == Condition.FALSE)
                    instruction.replaceWith(
                            Constant.integer(instruction.type(), instruction.condition() == Condition.TRUE ? 1 : 0));
            }
            case CALL -> dropHint(instruction);
            default -> {}
        }
    }

    private void unfold(Instruction user) {
        Operands.unfoldMembers(context, user, "unfold a constant expression");
        for (int i = 0; i < user.operandCount(); i++) {
            if (!(user.operand(i) instanceof ConstantExpr expression)) continue;
            Operands.replace(context, user, expression, "unfold a constant expression", builder -> {
                Instruction unfolded = builder.insert(
                        expression.opcode(),
                        expression.flags(),
                        expression.detail(),
                        expression.type(),
                        expression.operands());
                unfold(unfolded);
                return unfolded;
            });
        }
    }

    private static boolean mayBeHint(String intrinsic) {
        return intrinsic.startsWith("llvm.lifetime.")
                || HINT.matcher(intrinsic).matches()
                || TRANSPARENT.matcher(intrinsic).matches();
    }

    private void dropHint(Instruction call) {
        String intrinsic = call.intrinsic();
        if (!mayBeHint.computeIfAbsent(intrinsic, Regularizer::mayBeHint)
                || BuiltinLowering.hasInstruction((Function) call.callee(), environment)) return;
        if (HINT.matcher(intrinsic).matches() || (environment.isShader() && DeadCode.isLifetimeMarker(call))) {
            call.erase();
        } else if (TRANSPARENT.matcher(intrinsic).matches()
                && call.operand(0).type().equals(call.type())) {
            if (intrinsic.equals("llvm.arithmetic.fence")) keepApart(call);
            call.replaceWith(call.operand(0));
        }
    }

    /** SPIR-V has no fence for arithmetic, so the operations on both sides lose the right to be rearranged. */
    private static void keepApart(Instruction fence) {
        if (fence.operand(0) instanceof Instruction before) before.keepFlags(flag -> !flag.isFastMath());
        fence.users().forEach(after -> after.keepFlags(flag -> !flag.isFastMath()));
    }
}
