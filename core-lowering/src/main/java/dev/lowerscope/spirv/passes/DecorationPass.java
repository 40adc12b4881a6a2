package dev.lowerscope.spirv.passes;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.calls.Legality;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.transform.Members;
import dev.lowerscope.transform.expand.ConstrainedCall;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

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
            else if (instruction.is(Opcode.CALL) && instruction.intrinsic().startsWith(AccurateMath.PREFIX))
                new AccurateMath(context, environment).lower(instruction);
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

    /** Builds the operation whole, or for each lane where SPIR-V lacks its vector type. A later split would lose the decorations. */
    static Value wholeOrByLane(
            IrBuilder b,
            Environment environment,
            Type type,
            List<Value> inputs,
            BiFunction<Type, List<Value>, Value> build) {
        if (!Legality.mustSplit(type, environment)
                && inputs.stream().noneMatch(input -> Legality.mustSplit(input.type(), environment)))
            return build.apply(type, inputs);
        List<Value> lanes = new ArrayList<>();
        for (int lane = 0; lane < type.lanes(); lane++) {
            List<Value> scalars = new ArrayList<>();
            for (Value input : inputs) scalars.add(Members.lane(b, input, lane));
            lanes.add(build.apply(type.scalar(), scalars));
        }
        return b.gather(type, lanes);
    }
}
