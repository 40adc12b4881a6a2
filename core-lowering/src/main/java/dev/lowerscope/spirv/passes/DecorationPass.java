package dev.lowerscope.spirv.passes;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.transform.expand.ConstrainedCall;

/**
 * The pass {@code spirv-emit-intrinsics}: rounding modes, saturation and {@code !spirv.Decorations} become calls of
 * {@code llvm.spv.assign.decoration} on a plain operation.
 */
public record DecorationPass(PassContext context, Environment environment) {
    public void run(Function function) {
        Conversions conversions = new Conversions(context, environment);
        ConstrainedMath strict = new ConstrainedMath(context, environment);
        context.forEach(function.instructions(), instruction -> {
            attached(instruction);
            if (!instruction.isCall()) return;
            if (ConstrainedCall.is(instruction)) strict.lower(instruction);
            else if (instruction.is(Opcode.CALL)) conversions.lower(instruction);
        });
    }

    private void attached(Instruction instruction) {
        if (instruction.attachments().isEmpty()) return;
        MetadataNode decorations = Metadata.Attachment.find(instruction.attachments(), Calls.DECORATIONS);
        if (decorations == null) return;
        Instruction next = instruction.is(Opcode.PHI) ? instruction.block().afterPhis() : instruction.next();
        if (instruction.type().isVoid() || next == null)
            throw new Rejection(SpirvKind.DECORATION, "only an instruction with a result can be decorated");
        new Calls(context.before(next, instruction, "!" + Calls.DECORATIONS), environment)
                .decorate(instruction, decorations);
        instruction.setAttachments(instruction.attachments().stream()
                .filter(attachment -> !attachment.node().equals(decorations))
                .toList());
    }
}
