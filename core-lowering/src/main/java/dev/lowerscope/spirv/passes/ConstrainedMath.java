package dev.lowerscope.spirv.passes;

import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.calls.ExecutionModes;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Section;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.transform.expand.ConstrainedCall;
import dev.lowerscope.transform.legalize.IntegerSplitting;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a constrained intrinsic into the plain operation, decorated with its rounding mode. */
record ConstrainedMath(PassContext context, Environment environment) {
    /** The intrinsics that are one instruction, which can carry the decoration. */
    private static final Set<String> DECORATED = Set.of("fma", "fmuladd", "sqrt", "ldexp");

    void lower(Instruction call) {
        ConstrainedCall strict = ConstrainedCall.of(call);
        if (strict.roundsToWhole() && !strict.namesRounding() && hasDirectedMode())
            throw new Rejection(
                    SpirvKind.ROUNDING,
                    strict.operation() + " rounds to the nearest, whatever the kernel's execution mode says",
                    "name the mode in the call");
        String rule = "constrained " + (strict.compares() ? "comparison" : strict.operation());
        if (strict.compares() || strict.roundsToWhole()) {
            context.replace(call, rule, b -> strict.plain(b, call.type(), strict.values()));
            return;
        }
        if (!isKnown(call, strict)) throw Rejection.unsupported(call.intrinsic() + " has no lowering to SPIR-V");
        Rounding mode = decoration(call, strict);
        IrBuilder b = context.before(call, rule);
        call.replaceWith(DecorationPass.wholeOrByLane(b, environment, call.type(), strict.values(), (type, inputs) -> {
            Value plain = strict.plain(b, type, inputs);
            if (mode != null) mode.attachTo(new Calls(b, environment), plain);
            return plain;
        }));
    }

    private boolean hasDirectedMode() {
        Section modes = environment.grammar().section("ExecutionMode");
        return ExecutionModes.of(context.module()).stream()
                .flatMap(node -> modes.decode(node.number(1, -1)).stream())
                .anyMatch(mode -> mode.name().matches("RoundingModeRT[ZPN].*"));
    }

    private static boolean isKnown(Instruction call, ConstrainedCall strict) {
        if (strict.opcode() != null)
            return !Intrinsics.signatures(call.intrinsic()).isEmpty();
        return Intrinsics.signatures("llvm." + strict.operation()).stream()
                .anyMatch(plain -> plain.match(FunctionType.taking(call.type(), strict.values())) != null);
    }

    /** Null where the operation needs no decoration to round as it is asked to. */
    private @Nullable Rounding decoration(Instruction call, ConstrainedCall strict) {
        if (!strict.namesRounding() || call.operand(0).scalarType().equals(IntType.I1)) return null;
        String name = strict.operation();
        String word = strict.mode();
        Opcode opcode = strict.opcode();
        Rounding mode = Rounding.named(word);
        boolean isCast = opcode != null && opcode.isCast();
        boolean staysOneInstruction = (opcode != null || DECORATED.contains(name))
                && !call.mentions(IntegerSplitting::isWide)
                && (isCast || !call.mentions(Bfloats::isBfloat));
        if (mode == null || environment.isShader() || !staysOneInstruction) {
            // A remainder is exact.
            if (mode == Rounding.RTE || opcode == Opcode.FREM) return null;
            if (mode == null)
                throw new Rejection(
                        SpirvKind.ROUNDING,
                        "SPIR-V has no rounding mode for " + word,
                        "use tonearest, towardzero, upward or downward");
            String problem = name + " cannot be given the rounding mode " + word + " here";
            throw new Rejection(SpirvKind.ROUNDING, problem, "use round.tonearest or round.dynamic");
        }
        boolean permitted = (opcode == Opcode.FDIV || name.equals("sqrt"))
                && environment.extensions().contains("SPV_INTEL_rounded_divide_sqrt");
        if (!isCast && !permitted) {
            context.warn(
                    call,
                    SpirvKind.ROUNDING,
                    name + " is decorated with FPRoundingMode " + mode
                            + " as LLVM does, but spirv-val allows that on conversions only",
                    "use round.dynamic, and set the kernel's mode in !spirv.ExecutionMode");
        }
        return mode;
    }
}
