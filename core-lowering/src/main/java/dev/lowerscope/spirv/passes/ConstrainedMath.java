package dev.lowerscope.spirv.passes;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.calls.ExecutionModes;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Section;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.transform.legalize.IntegerSplitting;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a constrained intrinsic into the plain operation, decorated with its rounding mode. */
record ConstrainedMath(PassContext context, Environment environment) {
    static final String PREFIX = "llvm.experimental.constrained.";
    private static final String AWAY = "round.tonearestaway";

    private static final Map<String, Opcode> OPCODES = Spelling.byKeyword(Opcode.values());
    private static final Map<String, Condition> CONDITIONS = Spelling.byKeyword(Condition.values());

    /** The intrinsics that are one instruction, which can carry the decoration. */
    private static final Set<String> DECORATED = Set.of("fma", "fmuladd", "sqrt", "ldexp");

    void lower(Instruction call) {
        String name = call.intrinsic().substring(PREFIX.length());
        List<Value> values = call.arguments().stream()
                .filter(argument -> argument.type() != BasicType.METADATA)
                .toList();
        List<String> words = call.arguments().stream()
                .flatMap(argument -> argument instanceof Metadata.AsOperand mention
                                && mention.metadata() instanceof Metadata.Text text
                        ? Stream.of(text.bytes())
                        : Stream.empty())
                .toList();
        String word = words.isEmpty() ? "" : words.get(0);
        if (name.equals("fcmp") || name.equals("fcmps")) {
            context.replace(
                    call,
                    "constrained comparison",
                    builder -> builder.compare(condition(word), values.get(0), values.get(1)));
        } else if (name.matches("l{0,2}rint|nearbyint")) {
            if (word.equals("round.dynamic") && hasDirectedMode())
                throw new Rejection(
                        SpirvKind.ROUNDING,
                        name + " rounds to the nearest, whatever the kernel's execution mode says",
                        "name the mode in the call");
            context.replace(
                    call, "constrained " + name, builder -> roundToWhole(builder, word, values.get(0), call.type()));
        } else {
            compute(call, name, values, word);
        }
    }

    private boolean hasDirectedMode() {
        Section modes = environment.grammar().section("ExecutionMode");
        return ExecutionModes.of(context.module()).stream()
                .flatMap(node -> modes.decode(node.number(1, -1)).stream())
                .anyMatch(mode -> mode.name().matches("RoundingModeRT[ZPN].*"));
    }

    private static Condition condition(String word) {
        Condition condition = CONDITIONS.get(word);
        if (condition == null
                || !condition.appliesTo(Opcode.FCMP)
                || condition == Condition.TRUE
                || condition == Condition.FALSE)
            throw new Rejection(Kind.INTRINSIC, "'" + word + "' is not a predicate such as olt");
        return condition;
    }

    /** Here the mode picks the instruction, so every mode can be honoured. */
    private static Value roundToWhole(IrBuilder builder, String word, Value x, Type type) {
        Rounding mode = Rounding.named(word);
        Value whole =
                builder.intrinsic(mode != null ? mode.intrinsic : word.equals(AWAY) ? "llvm.round" : "llvm.rint", x);
        return builder.cast(Opcode.FPTOSI, whole, type);
    }

    private void compute(Instruction call, String name, List<Value> values, String word) {
        Opcode opcode = OPCODES.get(name);
        boolean known = opcode != null
                ? !Intrinsics.signatures(call.intrinsic()).isEmpty()
                : Intrinsics.signatures("llvm." + name).stream()
                        .anyMatch(plain -> plain.match(FunctionType.taking(call.type(), values)) != null);
        if (!known) throw new Rejection(Kind.UNSUPPORTED, call.intrinsic() + " has no lowering to SPIR-V");

        Rounding mode = decoration(call, name, opcode, word);
        context.replace(
                call,
                "constrained " + name,
                builder -> LaneByLane.where(builder, environment, call.type(), values, (type, inputs) -> {
                    Instruction plain = opcode != null
                            ? builder.insert(opcode, Set.of(), Detail.NONE, type, inputs)
                            : builder.intrinsic("llvm." + name, type, inputs);
                    if (mode != null) mode.attachTo(new Calls(builder, environment), plain);
                    return plain;
                }));
    }

    /** Null where the operation needs no decoration to round as it is asked to. */
    private @Nullable Rounding decoration(Instruction call, String name, @Nullable Opcode opcode, String word) {
        if (!word.startsWith("round.") || word.equals("round.dynamic")) return null;
        Rounding mode = Rounding.named(word);
        if (mode == null && !word.equals(AWAY))
            throw new Rejection(Kind.INTRINSIC, "there is no rounding mode named " + word);
        if (call.operand(0).type().scalar().equals(IntType.I1)) return null;
        boolean isCast = opcode != null && opcode.isCast();
        boolean staysOneInstruction = (opcode != null || DECORATED.contains(name))
                && !call.mentions(IntegerSplitting::isWide)
                && (isCast || !call.mentions(Bfloats::isBfloat));
        if (mode == null || environment.isShader() || !staysOneInstruction) {
            // A remainder is exact.
            if (mode == Rounding.RTE || opcode == Opcode.FREM) return null;
            throw new Rejection(
                    SpirvKind.ROUNDING,
                    mode == null
                            ? "SPIR-V has no rounding mode for " + AWAY
                            : name + " cannot be given the rounding mode " + word + " here",
                    mode == null
                            ? "use tonearest, towardzero, upward or downward"
                            : "use round.tonearest or round.dynamic");
        }
        if (!isCast) {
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
