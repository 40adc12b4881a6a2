package dev.lowerscope.transform.expand;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.Members;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Expands intrinsics, and then those that the expansions call. */
public record Expander(PassContext context, Rules rules) {
    /** A target's choice for each call. */
    public interface Rules {
        /** Null if the call is to stay. */
        @Nullable
        Expansion of(Instruction call);
    }

    public void expand(Instruction call) {
        if (!call.isPlaced() || !call.is(Opcode.CALL) || call.intrinsic().isEmpty()) return;
        Expansion rule = rules.of(call);
        if (rule == null) return;
        Instruction previous = call.previous();
        Value result = rule.build(context.before(call, "expand " + call.intrinsic()), call);
        List<Instruction> made = new ArrayList<>();
        for (Instruction at = requireNonNull(previous == null ? call.block().first() : previous.next());
                at != call;
                at = requireNonNull(at.next())) made.add(at);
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
