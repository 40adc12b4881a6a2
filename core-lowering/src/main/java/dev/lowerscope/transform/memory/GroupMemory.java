package dev.lowerscope.transform.memory;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.flow.Branching;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Gives variables in a group's memory their initializers, which no driver does: the group's first thread stores them, and all
 * wait for it. {@code isFirst} builds the test for that thread, and {@code barrier} the wait.
 */
public record GroupMemory(
        PassContext context, java.util.function.Function<IrBuilder, Value> isFirst, Consumer<IrBuilder> barrier) {
    private static final String RULE = "initialize workgroup memory";

    /** What names the variables must have been inlined into the entry point. */
    public void initialize(Function entry, List<GlobalVariable> variables) {
        List<GlobalVariable> used = variables.stream()
                .filter(variable -> variable.users().stream().anyMatch(user -> user.function() == entry))
                .toList();
        if (used.isEmpty()) return;
        Instruction start = entry.entry().afterPhis();
        while (start.is(Opcode.ALLOCA)) start = Objects.requireNonNull(start.next());
        for (GlobalVariable variable : used) {
            IrBuilder builder = context.before(start, RULE);
            Value first = isFirst.apply(builder);
            Branching.guard(context, builder.store(variable.operand(0), variable, 0), RULE, first);
        }
        barrier.accept(context.before(start, RULE));
    }
}
