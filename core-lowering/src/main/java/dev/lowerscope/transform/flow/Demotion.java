package dev.lowerscope.transform.flow;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.Dominators;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.Operands;
import java.util.List;
import java.util.function.BiPredicate;

/** Moves SSA values to stack slots, so that edges can be redrawn freely. {@link Promotion} undoes it. */
public final class Demotion {
    public static final String RULE = "carry a value over new edges";

    private Demotion() {}

    public static Instruction newSlot(PassContext context, Instruction source, Type type, String name) {
        return context.before(requireNonNull(source.function().entry().first()), source, RULE)
                .named(name)
                .alloca(type, 0);
    }

    public static void demotePhis(PassContext context, Function function) {
        for (Instruction phi : function.instructions(Opcode.PHI)) {
            Instruction slot = newSlot(context, phi, phi.type(), phi.derivedName(""));
            for (int i = 0; i < phi.operandCount(); i += 2)
                context.before(((Block) phi.operand(i + 1)).end(), phi, RULE).store(phi.operand(i), slot, 0);
            phi.replaceWith(context.before(requireNonNull(phi.block().first()), phi, "take a phi's value from its slot")
                    .load(phi.type(), slot, 0));
        }
    }

    /** Demotes each value that no longer dominates all its uses. The function must have no phis. */
    public static void repairDominance(PassContext context, Function function) {
        repairDominance(context, function, (from, to) -> false);
    }

    /** The same, and each value that is {@code lost} on the way from its own block to a user's. */
    public static void repairDominance(PassContext context, Function function, BiPredicate<Block, Block> lost) {
        Dominators dominators = new Dominators(function);
        for (Instruction value : function.instructions()) {
            List<Instruction> stranded = value.users().stream()
                    .filter(user -> !dominators.dominates(value.block(), user.block())
                            || lost.test(value.block(), user.block()))
                    .toList();
            if (stranded.isEmpty()) continue;
            Instruction slot = newSlot(context, value, value.type(), value.derivedName(""));
            context.before(requireNonNull(value.next()), value, RULE).store(value, slot, 0);
            stranded.forEach(user ->
                    Operands.replace(context, user, value, RULE, builder -> builder.load(value.type(), slot, 0)));
        }
    }
}
