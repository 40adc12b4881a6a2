package dev.lowerscope.transform.expand;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A call of {@code llvm.experimental.constrained.*}, taken apart. No target can trap on an exception or read its flags, so only the
 * rounding mode sets it apart from the plain operation.
 *
 * @param operation the name of the plain instruction or intrinsic
 * @param mode the rounding mode, or a comparison's predicate; if the call has neither, what it says on exceptions
 */
public record ConstrainedCall(String operation, List<Value> values, String mode) {
    private static final String PREFIX = "llvm.experimental.constrained.";
    private static final Map<String, Opcode> OPCODES = Spelling.byKeyword(Opcode.values());
    private static final Map<String, Condition> CONDITIONS = Spelling.byKeyword(Condition.values());

    public static boolean is(Instruction call) {
        return call.intrinsic().startsWith(PREFIX);
    }

    public static ConstrainedCall of(Instruction call) {
        List<Value> values = new ArrayList<>();
        String mode = "";
        for (Value argument : call.arguments()) {
            if (!(argument instanceof Metadata.AsOperand mention)) values.add(argument);
            else if (mode.isEmpty() && mention.metadata() instanceof Metadata.Text text) mode = text.bytes();
        }
        return new ConstrainedCall(call.intrinsic().substring(PREFIX.length()), values, mode);
    }

    // constrained.fadd(x, y, mode, exceptions) → x + y, unless the mode is one that the plain operation does not round
    // in
    static @Nullable Expansion ruleFor(Instruction call) {
        if (!is(call) || Intrinsics.signatures(call.intrinsic()).isEmpty()) return null;
        ConstrainedCall strict = of(call);
        boolean directed = strict.namesRounding() && !strict.mode.equals("round.tonearest");
        // A remainder is exact.
        if (directed && !strict.roundsToWhole() && strict.opcode() != Opcode.FREM) return null;
        return (b, unused) -> strict.plain(b, call.type(), strict.values);
    }

    /** Null if the plain operation is an intrinsic. */
    public @Nullable Opcode opcode() {
        return OPCODES.get(operation);
    }

    public boolean namesRounding() {
        return mode.startsWith("round.") && !mode.equals("round.dynamic");
    }

    public boolean compares() {
        return operation.equals("fcmp") || operation.equals("fcmps");
    }

    /** Here the mode picks the intrinsic, so every mode can be honoured. */
    public boolean roundsToWhole() {
        return operation.matches("l{0,2}rint|nearbyint");
    }

    /** The plain operation, on the values or on one lane of them. */
    public Value plain(IrBuilder b, Type type, List<Value> inputs) {
        if (compares()) return b.compare(condition(), inputs.get(0), inputs.get(1));
        if (roundsToWhole()) return b.cast(Opcode.FPTOSI, b.intrinsic(rounder(), inputs.get(0)), type);
        Opcode opcode = opcode();
        return opcode != null
                ? b.insert(opcode, Set.of(), Detail.NONE, type, inputs)
                : b.intrinsic("llvm." + operation, type, inputs);
    }

    private String rounder() {
        return switch (mode) {
            case "round.tonearest" -> "llvm.roundeven";
            case "round.tonearestaway" -> "llvm.round";
            case "round.towardzero" -> "llvm.trunc";
            case "round.upward" -> "llvm.ceil";
            case "round.downward" -> "llvm.floor";
            default -> "llvm.rint";
        };
    }

    private Condition condition() {
        Condition condition = CONDITIONS.get(mode);
        if (condition == null
                || !condition.appliesTo(Opcode.FCMP)
                || condition == Condition.TRUE
                || condition == Condition.FALSE)
            throw new Rejection(Kind.INTRINSIC, "'" + mode + "' is not a predicate such as olt");
        return condition;
    }
}
