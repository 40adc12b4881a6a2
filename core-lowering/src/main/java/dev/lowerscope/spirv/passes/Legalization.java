package dev.lowerscope.spirv.passes;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.calls.Legality;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Rule;
import dev.lowerscope.transform.legalize.IntegerWidening;
import dev.lowerscope.transform.legalize.Scalarizer;
import dev.lowerscope.transform.memory.OddAccesses;

/** The pass {@code spirv-legalize}: replaces operations on types that SPIR-V cannot compute with. */
public record Legalization(PassContext context, Environment environment) {
    public void run(Function function) {
        if (function.mayMention(Bfloats::isBfloat))
            context.forEach(function.instructions(), new Bfloats(context, environment)::legalize);
        if (function.mayMention(this::mayNeedWork)) {
            Scalarizer.run(context, function, this::isLaneWise, this::mustSplit);
            OddAccesses.split(context, function, Legality::isOdd, IntType.I64);
            IntegerWidening.run(context, function, Legality::isLegalWidth);
        }
        context.forEach(function.instructions(), new Booleans(context, environment)::legalize);
    }

    private boolean mayNeedWork(Type type) {
        return Legality.isOdd(type)
                || Legality.mustSplit(type, environment)
                || (type.isVector() && type.scalar().equals(IntType.I1));
    }

    /** A bool has no bits, so a vector of them cannot be reinterpreted whole. */
    private boolean mustSplit(Instruction instruction) {
        if (instruction.is(Opcode.BITCAST)
                && instruction.mentions(type -> type.scalar().equals(IntType.I1) || Legality.isOdd(type))) return true;
        return instruction.mentions(type -> Legality.mustSplit(type, environment));
    }

    private boolean isLaneWise(String intrinsic) {
        if (intrinsic.startsWith("llvm.spv.")) return false;
        return !environment.grammar().matches(Rule.Source.INTRINSIC, intrinsic).isEmpty();
    }
}
