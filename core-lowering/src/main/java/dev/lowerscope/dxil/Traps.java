package dev.lowerscope.dxil;

import dev.lowerscope.dxil.profile.EntryPoint;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Branching;
import dev.lowerscope.transform.DeadCode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** DXIL cannot abort. A trap ends its thread by a return from the entry point, into which {@link Inlining} has brought it. */
final class Traps {
    private Traps() {}

    static List<Instruction> in(IrModule module) {
        return module.calls(callee ->
                callee.intrinsic().equals("llvm.trap") || callee.intrinsic().equals("llvm.ubsantrap"));
    }

    static void replace(PassContext context) {
        Set<Function> changed = new LinkedHashSet<>();
        context.forEach(in(context.module()), trap -> {
            Function function = trap.function();
            if (!EntryPoint.isMarked(function) || !function.signature().result().isVoid())
                throw new Rejection(Kind.UNSUPPORTED, "DXIL has no trap, and only an entry point can end its thread");
            Origin origin = context.origin(trap, "a trap ends the thread");
            Block block = trap.block();
            Branching.splitBefore(trap, origin);
            Branching.terminate(block, Opcode.RET, List.of(), origin);
            changed.add(function);
        });
        changed.forEach(DeadCode::removeUnreachableBlocks);
    }
}
