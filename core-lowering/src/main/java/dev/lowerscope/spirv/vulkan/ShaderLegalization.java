package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.hlsl.Derivatives;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Reachability;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Spv;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.flow.Branching;
import dev.lowerscope.transform.memory.Bounds;
import dev.lowerscope.transform.memory.Offset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** The pass {@code spirv-legalize-shader}: replaces what SPIR-V has, but Vulkan forbids or leaves undefined. */
public record ShaderLegalization(PassContext context, Environment environment) {
    private static final String ONE_THREAD = "syncscope(\"singlethread\")";

    public static void run(PassContext context, Environment environment) {
        ShaderLegalization pass = new ShaderLegalization(context, environment);
        Ranges ranges = new Ranges();
        context.forEach(context.module().instructions(Opcode.EXTRACTELEMENT, Opcode.INSERTELEMENT), access -> {
            Range lanes = ranges.of(Offset.ZERO.plus(access.operand(access.operandCount() - 1), 1));
            if (lanes.low() < 0 || lanes.high() >= access.operand(0).lanes()) Bounds.clampLane(context, access);
        });
        context.forEachInstruction(pass::legalize);
        if (!environment.allows(environment.grammar().op(Spv.OpDemoteToHelperInvocation)))
            context.module().definitions().forEach(pass::killInsteadOfDemoting);
    }

    private void legalize(Instruction old) {
        if (old.is(Opcode.SREM)) {
            // x % y → x - x / y * y, since OpSRem is undefined for a negative operand
            Value x = old.operand(0);
            Value y = old.operand(1);
            context.replace(old, "a remainder by division", b -> b.sub(x, b.mul(b.binary(Opcode.SDIV, x, y), y)));
        } else if (old.detail() instanceof Detail.Access access && ONE_THREAD.equals(access.scope())) {
            // One thread sees its own accesses in order, and may not ask for that.
            List<String> relaxed = Collections.nCopies(access.orderings().size(), "monotonic");
            if (old.is(Opcode.FENCE)) old.erase();
            else old.setDetail(new Detail.Access(access.alignment(), access.operation(), ONE_THREAD, relaxed));
        }
    }

    /** A killed thread no longer helps its neighbours with derivatives, so a discard that some may follow is left to be refused. */
    private void killInsteadOfDemoting(Function function) {
        Set<Instruction> beforeHelp = leadingToHelp(function);
        List<Instruction> discards = new ArrayList<>(function.instructions());
        discards.removeIf(call -> !call.calls("llvm.spv.discard") || beforeHelp.contains(call));
        Collections.reverse(discards);
        for (Instruction discard : discards) {
            String rule = "discard by ending the thread";
            Origin origin = context.origin(discard, rule);
            Block block = discard.block();
            new Calls(context.before(discard, rule), environment).op(Spv.OpKill, BasicType.VOID);
            Branching.splitBefore(discard, origin);
            Branching.terminate(block, Opcode.UNREACHABLE, List.of(), origin);
            discard.erase();
        }
        if (!discards.isEmpty()) DeadCode.removeUnreachableBlocks(function);
    }

    /** The instructions from which a derivative or a quad operation can be reached. */
    private static Set<Instruction> leadingToHelp(Function function) {
        List<Instruction> needy = function.calls(callee ->
                callee.intrinsic().startsWith("llvm.spv.quad.") || Derivatives.areTakenBy(callee.intrinsic()));
        return Reachability.from(
                needy,
                at -> at.previous() != null
                        ? List.of(at.previous())
                        : at.block().predecessors().stream().map(Block::end).toList());
    }
}
