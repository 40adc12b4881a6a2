package dev.lowerscope.genx.passes;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.genx.bale.Bale;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.bale.Source;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The pass {@code genx-baling}: makes each bale a run of lines that ends in its head. What several bales fold in is copied
 * into each, and what no bale needs is removed, so that the IR reads like the vISA that it becomes.
 */
public final class Baling {
    private static final String RULE = "fold into its user";

    private final GenxContext context;

    private Baling(GenxContext context) {
        this.context = context;
    }

    public static void run(GenxContext context) {
        context.pass()
                .droppingSpentIntrinsics(() -> context.module().definitions().forEach(new Baling(context)::gather));
    }

    private void gather(Function function) {
        context.forEach(function.instructions(), this::predicate);
        Map<Instruction, Bale> bales = Bale.of(context, function, instruction -> false);
        List<Instruction> before = ControlFlow.instructionsInOrder(function);
        before.stream().map(bales::get).filter(Objects::nonNull).forEach(this::gather);
        context.sweep(before);
    }

    // select(p, a + b, c) → c, with a + b written over it where p holds
    private void predicate(Instruction select) {
        if (!select.is(Opcode.SELECT)
                || select.lanes() == 1
                || select.operand(0).lanes() == 1) return;
        if (select.hasOneUse()
                && select.users().stream().anyMatch(user -> Region.isWrite(user) && user.operand(1) == select)) return;
        for (int side = 1; side <= 2; side++) {
            Value kept = select.operand(3 - side);
            boolean inRegister =
                    kept instanceof Instruction made ? !Source.isOnlyAnOperand(made) : !(kept instanceof Constant);
            if (inRegister
                    && select.operand(side) instanceof Instruction computed
                    && Bale.servesOnly(computed, select)
                    && isPredicable(computed)) {
                PatternMatch.writeChoice(context, select, kept, Region.whole(select.type()), select, side);
                return;
            }
        }
    }

    private boolean isPredicable(Instruction computed) {
        Bale bale = Bale.endingIn(context, computed);
        boolean predicable = bale.form() != null && bale.form().predicable();
        return predicable && bale.write() == null && bale.isSeparable() && context.isPure(computed);
    }

    private void gather(Bale bale) {
        Instruction head = bale.head();
        Instruction main = bale.main();
        // What has an effect stays in its place, and the bale forms around it.
        Instruction anchor = main != null && !context.isPure(main) ? main : head;
        List<Instruction> members =
                bale.members().stream().filter(member -> member != anchor).toList();
        if (members.isEmpty() || areInPlace(members, anchor)) return;
        Map<Value, Value> copies = new HashMap<>();
        for (Instruction member : members) copy(member, Set.copyOf(members), anchor, copies);
        for (Instruction user : List.of(anchor, head)) {
            for (int i = 0; i < user.operandCount(); i++)
                user.setOperand(i, copies.getOrDefault(user.operand(i), user.operand(i)));
        }
    }

    private static boolean areInPlace(List<Instruction> members, Instruction anchor) {
        return members.stream()
                .allMatch(member -> member.hasOneUse() && (member.next() == anchor || members.contains(member.next())));
    }

    private Value copy(Value value, Set<Instruction> members, Instruction anchor, Map<Value, Value> copies) {
        if (!(value instanceof Instruction member) || !members.contains(member)) return value;
        Value made = copies.get(member);
        if (made != null) return made;
        List<Value> operands = member.operands().stream()
                .map(operand -> copy(operand, members, anchor, copies))
                .toList();
        Instruction copy = context.pass()
                .before(anchor, member, RULE)
                .insert(member.opcode(), member.flags(), member.detail(), member.type(), operands);
        if (member.hasOneUse()) {
            copy.setOrigin(member.origin());
            copy.takeName(member);
        } else copy.setName(member.derivedName(".baled"));
        copies.put(member, copy);
        return copy;
    }
}
