package dev.lowerscope.spirv.module;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.spirv.table.Spv;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names the ids as {@code spirv-dis} does: after their {@code OpName}, their type or their value, else by number. */
final class FriendlyNames {
    private static final Map<Long, String> INTEGERS = Map.of(8L, "char", 16L, "short", 32L, "int", 64L, "long");
    private static final Map<Long, String> FLOATS = Map.of(16L, "half", 32L, "float", 64L, "double");

    private final @Nullable String[] names;
    private final Set<String> taken;
    private final Map<String, Integer> clashes = new HashMap<>();

    FriendlyNames(SpirvModule module, int bound) {
        names = new String[bound];
        taken = new HashSet<>(2 * bound);
        for (SpirvModule.Part part : SpirvModule.Part.values()) {
            if (part == SpirvModule.Part.NAMES) module.named().forEach(op -> name(op, op.name));
            for (Op op : module.part(part)) {
                if (op.is(Spv.OpName)) name(op.op(0), op.text(1));
                if (op.hasResult() && names[op.id] == null) name(op, suggestion(op));
            }
        }
    }

    String of(Op op) {
        return requireNonNullElse(names[op.id], "unknown");
    }

    private void name(Op op, @Nullable String suggestion) {
        if (names[op.id] != null) return;
        String wanted =
                suggestion == null ? Integer.toString(op.id) : suggestion.isEmpty() ? "_" : sanitized(suggestion);
        String name = wanted;
        while (!taken.add(name)) name = wanted + "_" + (clashes.merge(wanted, 1, Integer::sum) - 1);
        names[op.id] = name;
    }

    private static String sanitized(String text) {
        String clean = text;
        for (int i = 0; i < clean.length(); i++) {
            char letter = clean.charAt(i);
            if (letter > 'z' || !Character.isLetterOrDigit(letter)) clean = clean.replace(letter, '_');
        }
        return clean;
    }

    private @Nullable String suggestion(Op op) {
        return switch (op.entry().code()) {
            case OpTypeVoid -> "void";
            case OpTypeBool -> "bool";
            case OpTypeInt ->
                (op.number(1) == 0 ? "u" : "") + INTEGERS.getOrDefault(op.number(0), "int" + op.number(0));
            case OpTypeFloat -> op.operandCount() > 1 ? "bfloat16" : FLOATS.get(op.number(0));
            case OpTypeVector -> "v" + op.number(1) + of(op.op(0));
            case OpTypeArray -> "_arr_" + of(op.op(0)) + "_" + of(op.op(1));
            case OpTypeRuntimeArray -> "_runtimearr_" + of(op.op(0));
            case OpTypePointer -> "_ptr_" + op.enumerant(0) + "_" + of(op.op(1));
            case OpTypeUntypedPointerKHR -> "_ptr_" + op.enumerant(0);
            case OpTypePipe -> "Pipe" + op.enumerant(0);
            case OpTypeEvent, OpTypeDeviceEvent, OpTypeReserveId, OpTypeQueue, OpTypePipeStorage ->
                op.entry().bareName().substring("Type".length());
            case OpTypeOpaque -> "Opaque_" + op.text(0);
            case OpTypeStruct -> "_struct_" + op.id;
            case OpConstantTrue -> "true";
            case OpConstantFalse -> "false";
            case OpConstant ->
                of(op.type()) + "_"
                        + Numerals.of((Operand.Literal) op.operand(0)).replace('-', 'n');
            default -> op.is(Spv.OpTypeMatrix) ? "mat" + op.number(1) + of(op.op(0)) : null;
        };
    }
}
