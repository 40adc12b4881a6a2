package dev.lowerscope.genx.passes;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Masks;
import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.bale.SimdFlow;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.genx.platform.StackCalls;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Members;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The pass {@code genx-simd-cf-conformance}: leaves the masks to the hardware where a function is {@linkplain SimdFlow conformant},
 * and else makes predicates of them.
 */
public record Conformance(GenxContext context, Function function) {
    public static final String NAME = "genx-simd-cf-conformance";

    private static final String READ = "read the execution mask";

    public static void run(GenxContext context) {
        List<Function> functions = context.module().definitions().stream()
                .filter(function -> !Masks.branches(function).isEmpty())
                .toList();
        if (functions.isEmpty()) return;
        Set<Function> onStack = StackCalls.reachableFrom(context.module().definitions().stream()
                .filter(StackCalls::isMarked)
                .toList());
        context.pass().droppingSpentIntrinsics(() -> {
            for (Function function : functions) new Conformance(context, function).decide(onStack.contains(function));
        });
    }

    private void decide(boolean onStack) {
        List<Instruction> branches = Masks.branches(function);
        List<Instruction> wellFormed = new ArrayList<>();
        context.forEach(branches, wellFormed::add);
        if (!wellFormed.equals(branches)) return;
        try {
            keep(SimdFlow.of(function, onStack));
        } catch (Rejection reason) {
            for (Instruction call : branches) {
                IrBuilder b = context.pass().before(call, "masks are predicates, since " + reason.getMessage());
                Members.replace(b, call, asPredicates(b, call)::get);
            }
            Lowering.run(context, function);
        }
    }

    private static List<Value> asPredicates(IrBuilder b, Instruction call) {
        int lanes = call.operand(1).lanes();
        Value before = Calls.readPredicate(b, call.operand(0), 0, lanes);
        boolean leaves = call.calls(Masks.GOTO);
        Value after = b.named("em").binary(leaves ? Opcode.AND : Opcode.OR, before, call.operand(leaves ? 2 : 1));
        List<Value> results = new ArrayList<>(
                List.of(lanes == Platform.MOST_LANES ? after : Calls.join(b, call.operand(0), after, 0)));
        if (leaves) {
            Value left = b.xor(before, after);
            results.add(b.named("rm").or(call.operand(1), left));
        }
        results.add(b.xor(SimdControlFlow.any(b, after), 1));
        return results;
    }

    /** A block reads the execution mask once, so that what it makes of that holds when the mask has changed. */
    private void keep(SimdFlow flow) {
        List<Instruction> all = function.instructions();
        Map<Block, Value> reads = new HashMap<>();
        for (Instruction user : all) {
            for (int i = Masks.isBranch(user) ? 2 : 0; i < user.operandCount() && !user.is(Opcode.PHI); i++) {
                if (!(user.operand(i) instanceof Instruction mask) || !flow.isExecutionMask(mask)) continue;
                user.setOperand(
                        i,
                        flow.isFull(mask)
                                ? Constant.integer(Masks.TYPE, 1)
                                : reads.computeIfAbsent(user.block(), unused -> read(user, mask)));
            }
        }
        ControlFlow.instructionsInOrder(function).forEach(this::simplify);
        context.sweep(all);
    }

    private Value read(Instruction user, Value mask) {
        return Calls.uniform(context.pass().before(user, READ).named("em"), "simdcf.get.em", mask);
    }

    private void simplify(Instruction at) {
        if (at.calls(Calls.READ_PREDICATE) && Constants.isPlain(at.operand(0))) {
            context.pass()
                    .replace(
                            at,
                            "all lanes are enabled",
                            b -> Calls.readPredicate(
                                    b, at.operand(0), at.operand(1).asIndex(), at.lanes()));
        } else if (at.is(Opcode.SELECT) && Masks.areAll(at.operand(0), true)) {
            at.replaceWith(at.operand(1));
        } else if (at.is(Opcode.SELECT) && at.lanes() > 1 && isRead(at.operand(0))) {
            // A sel needs its predicate in a register, where a write takes the execution mask for free.
            PatternMatch.writeChoice(context, at, at.operand(2), Region.whole(at.type()), at, 1);
        }
    }

    private static boolean isRead(Value flags) {
        return Calls.is(flags, Calls.READ_PREDICATE)
                ? isRead(((Instruction) flags).operand(0))
                : Calls.is(flags, Masks.READ);
    }
}
