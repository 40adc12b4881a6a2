package dev.lowerscope.transform.expand;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.Members;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Expands the intrinsics that a target has no instruction for, and then those that the expansions call. All rules work on vectors
 * too. A call that no rule can lower rightly stays, and the target refuses it.
 */
public record Expander(PassContext context, TargetIntrinsics target) {
    /** Null if the instruction is to stay. */
    public @Nullable Expansion ruleFor(Instruction call) {
        if (!call.is(Opcode.CALL) || call.intrinsic().isEmpty() || target.isNative(call)) return null;
        Expansion rule = target.ownRule(call);
        if (rule == null) rule = IntegerExpansions.ruleFor(call);
        if (rule == null) rule = BitExpansions.ruleFor(call, target);
        if (rule == null) rule = FloatExpansions.ruleFor(call);
        if (rule == null) rule = MathExpansions.ruleFor(call);
        if (rule == null) rule = MatrixExpansions.ruleFor(call);
        if (rule == null) rule = ConstrainedCall.ruleFor(call);
        return rule != null ? rule : ruleForOptimizers(call);
    }

    /** The intrinsics that speak to an optimizer, of which none is left to listen. */
    private static @Nullable Expansion ruleForOptimizers(Instruction call) {
        Value x = call.operand(0);
        return switch (call.intrinsic()) {
            // is.constant(x) → whether x is a literal
            case "llvm.is.constant" -> (b, unused) -> ConstantInt.i1(x instanceof Constant && !(x instanceof Global));
            // objectsize(p, least) → least ? 0 : -1, which both mean "unknown"
            case "llvm.objectsize" ->
                (b, unused) -> Constant.integer(call.type(), call.operand(1).asIndex() == 0 ? -1 : 0);
            // expect(x, ...) → x
            default ->
                Intrinsics.isIdentity(call.intrinsic()) && x.type().equals(call.type()) ? Expander::identity : null;
        };
    }

    /** No target has a fence for arithmetic, so the operations on both sides of one lose the right to be rearranged. */
    private static Value identity(IrBuilder b, Instruction call) {
        if (call.calls("llvm.arithmetic.fence")) {
            if (call.operand(0) instanceof Instruction before) before.keepFlags(flag -> !flag.isFastMath());
            call.users().forEach(after -> after.keepFlags(flag -> !flag.isFastMath()));
        }
        return call.operand(0);
    }

    public void expand(Instruction call) {
        Expansion rule = call.isPlaced() ? ruleFor(call) : null;
        if (rule == null) return;
        Instruction previous = call.previous();
        Value result = rule.build(context.before(call, "expand " + call.intrinsic()), call);
        List<Instruction> made = new ArrayList<>();
        for (Instruction at = requireNonNull(previous == null ? call.block().first() : previous.next());
                at != call;
                at = requireNonNull(at.next())) made.add(at);
        target.adopt(call, made);
        List<Instruction> users = call.users();
        call.replaceWith(result);
        if (result.type().isAggregate()) takeApart(result, users);
        made.forEach(this::expand);
    }

    /** A pair that is only put together to be taken apart need not exist. */
    private static void takeApart(Value pair, List<Instruction> users) {
        for (Instruction user : users) {
            Value member = user.is(Opcode.EXTRACTVALUE) ? Members.inserted(pair, user.path()) : null;
            if (member != null) user.replaceWith(member);
        }
        DeadCode.sweep(List.of(pair));
    }
}
