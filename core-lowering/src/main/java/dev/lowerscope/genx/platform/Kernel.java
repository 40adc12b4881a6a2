package dev.lowerscope.genx.platform;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IntType;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.MetadataNode;
import dev.lowerscope.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A function that the host starts, as {@code !genx.kernels} describes it.
 *
 * @param record its node there; null if the module only marks or implies it
 */
public record Kernel(Function function, @Nullable MetadataNode record) {
    /** What the host passes in an argument. */
    public enum Role {
        VALUE,
        SAMPLER,
        SURFACE
    }

    private static final int NAME = 1;
    private static final int KINDS = 2;
    private static final int LOCAL_MEMORY = 3;
    private static final int OFFSETS = 4;
    private static final int DESCRIPTIONS = 6;

    /** Those that the module declares; if none, every function that no other calls. */
    public static List<Kernel> of(IrModule module) {
        List<Kernel> declared = declaredIn(module);
        if (!declared.isEmpty()) return declared;
        return module.definitions().stream()
                .filter(function -> function.users().stream().allMatch(user -> user.function() == function))
                .map(function -> new Kernel(function, null))
                .toList();
    }

    public static List<Kernel> declaredIn(IrModule module) {
        Map<Value, MetadataNode> records = new HashMap<>();
        for (MetadataNode record : module.metadata("genx.kernels")) {
            if (record.value(0) instanceof Function function) records.put(function, record);
        }
        return module.definitions().stream()
                .filter(function -> records.containsKey(function)
                        || function.convention().equals("spir_kernel")
                        || function.attributes().function().has("CMGenxMain"))
                .map(function -> new Kernel(function, records.get(function)))
                .toList();
    }

    public String name() {
        return record == null || record.text(NAME).isEmpty() ? function.label() : record.text(NAME);
    }

    public long localMemoryBytes() {
        return record == null ? 0 : record.number(LOCAL_MEMORY, 0);
    }

    public Role role(int argument) {
        if (!function.arguments().get(argument).type().equals(IntType.I32)) return Role.VALUE;
        // The upper bits of a kind number the implicit arguments.
        long kind = list(KINDS).number(argument, 0) & 7;
        return kind == 1 ? Role.SAMPLER : kind == 2 ? Role.SURFACE : Role.VALUE;
    }

    /** Whether a surface is an image that is only read, which come first in the binding table. */
    public boolean isTexture(int argument) {
        String description = list(DESCRIPTIONS).text(argument);
        return description.contains("image") && !description.contains("write");
    }

    /** The argument's place in the registers, in bytes; 0 if the module leaves it to us. */
    public int offset(int argument) {
        return (int) Math.min(list(OFFSETS).number(argument, 0), Elements.MOST_BYTES);
    }

    private MetadataNode list(int index) {
        return requireNonNullElse(record == null ? null : record.node(index), new MetadataNode());
    }
}
