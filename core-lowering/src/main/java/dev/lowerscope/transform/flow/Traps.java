package dev.lowerscope.transform.flow;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.DeadCode;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * {@code llvm.trap} ends the thread. Only an entry point can do that, by returning, so the functions that may trap are
 * inlined into it. A copy that stays for callers in other modules loops for ever: it too never goes on.
 */
public final class Traps {
    private static final Set<String> INTRINSICS = Set.of("llvm.trap", "llvm.ubsantrap");
    private static final String RULE = "a trap ends the thread";

    private Traps() {}

    public static void run(PassContext context, Predicate<Function> isEntry) {
        Inliner.intoEntries(context, holders(context.module()), isEntry, "so its trap cannot end the thread");
        for (Function function : holders(context.module())) {
            boolean returns =
                    isEntry.test(function) && function.signature().result().isVoid();
            if (returns)
                context.forEach(function.users(), call -> {
                    throw Rejection.unsupported(
                            "@" + function.label() + " may trap, so only another entry point can call it");
                });
            context.forEachBackwards(
                    function.calls(Traps::isTrap), trap -> endAt(trap, returns, context.origin(trap, RULE)));
            DeadCode.removeUnreachableBlocks(function);
        }
    }

    public static List<Instruction> in(IrModule module) {
        return module.calls(Traps::isTrap);
    }

    private static boolean isTrap(Function callee) {
        return INTRINSICS.contains(callee.intrinsic());
    }

    private static List<Function> holders(IrModule module) {
        return in(module).stream().map(Instruction::function).distinct().toList();
    }

    private static void endAt(Instruction trap, boolean returns, Origin origin) {
        if (!trap.is(Opcode.CALL)) return;
        Block head = trap.block();
        Branching.splitBefore(trap, origin);
        if (returns) {
            Branching.terminate(head, Opcode.RET, List.of(), origin);
            return;
        }
        Block loop = head.function().addBlockAfter(head, head.derivedName(".trapped"), origin);
        Branching.terminate(head, Opcode.BR, List.of(loop), origin);
        Branching.terminate(loop, Opcode.BR, List.of(loop), origin);
    }
}
