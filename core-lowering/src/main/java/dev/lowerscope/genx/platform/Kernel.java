package dev.lowerscope.genx.platform;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.genx.visa.VisaKernel.Direction;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.Attribute;
import dev.lowerscope.ir.attribute.AttributeSet;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.source.Rejection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A function that the host starts, as {@code !genx.kernels} describes it, or else the attributes that come from SPIR-V.
 *
 * @param record its node there; null if the module only marks or implies it
 */
public record Kernel(Function function, @Nullable MetadataNode record) {
    private static final int NAME = 1;
    private static final int KINDS = 2;
    private static final int LOCAL_MEMORY = 3;
    private static final int OFFSETS = 4;
    private static final int DIRECTIONS = 5;
    private static final int DESCRIPTORS = 6;
    private static final int NAMED_BARRIERS = 7;
    private static final String LOCAL_SIZE = "VCSLMSize";
    private static final String STACK_SIZE = "VC.Stack.Amount";

    /** Those that the module declares; if none, every function that no other calls. */
    public static List<Kernel> of(IrModule module) {
        List<Kernel> declared = declaredIn(module);
        if (!declared.isEmpty()) return declared;
        return module.definitions().stream()
                .filter(function -> function.users().stream().allMatch(user -> user.function() == function))
                .filter(function -> !StackCalls.isExported(function))
                .filter(function -> !(StackCalls.isMarked(function) && StackCalls.isAddressTaken(function)))
                .map(function -> new Kernel(function, null))
                .toList();
    }

    public static Set<Function> functionsOf(IrModule module) {
        return of(module).stream().map(Kernel::function).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public static List<Kernel> declaredIn(IrModule module) {
        Map<Value, MetadataNode> records = new HashMap<>();
        for (MetadataNode record : module.metadata("genx.kernels")) {
            if (record.value(0) instanceof Function function) records.put(function, record);
        }
        return module.definitions().stream()
                .filter(function -> records.containsKey(function)
                        || function.convention().equals("spir_kernel")
                        || function.qualifiers().contains("dllexport")
                        || function.attributes().function().has("CMGenxMain")
                        || Composition.isCallable(function))
                .map(function -> new Kernel(function, records.get(function)))
                .toList();
    }

    public String name() {
        return fields().text(NAME).isEmpty() ? function.label() : fields().text(NAME);
    }

    public long localMemoryBytes() {
        return Math.max(
                fields().number(LOCAL_MEMORY, 0),
                number(function, function.attributes().function(), LOCAL_SIZE));
    }

    public boolean statesLocalMemory() {
        return fields().number(LOCAL_MEMORY, 0) > 0
                || function.attributes().function().has(LOCAL_SIZE);
    }

    public void setLocalMemoryBytes(long bytes) {
        if (bytes > localMemoryBytes()) function.setAttribute(Attribute.quoted(LOCAL_SIZE, Long.toString(bytes)));
    }

    /** What the host must provide for each hardware thread. */
    public static long stackBytes(Function kernel) {
        return number(kernel, kernel.attributes().function(), STACK_SIZE);
    }

    public static void setStackBytes(Function kernel, long bytes) {
        kernel.setAttribute(Attribute.quoted(STACK_SIZE, Long.toString(bytes)));
    }

    public long namedBarriers() {
        return fields().number(
                        NAMED_BARRIERS, number(function, function.attributes().function(), "VCNamedBarrierCount"));
    }

    public List<KernelArgument> arguments() {
        return IntStream.range(0, function.arguments().size())
                .mapToObj(this::argument)
                .toList();
    }

    private KernelArgument argument(int index) {
        AttributeSet attributes = function.attributes().parameter(index);
        String descriptor = requireNonNullElse(
                attributes.value("VCArgumentDesc"), list(DESCRIPTORS).text(index));
        int direction = (int) list(DIRECTIONS).number(index, number(function, attributes, "VCArgumentIOKind"));
        return new KernelArgument(
                function.arguments().get(index),
                (int) list(KINDS).number(index, number(function, attributes, "VCArgumentKind")),
                descriptor.toLowerCase(Locale.ROOT),
                switch (direction) {
                    case 1 -> Direction.INPUT;
                    case 2 -> Direction.OUTPUT;
                    case 3 -> Direction.INPUT_OUTPUT;
                    default -> Direction.NONE;
                },
                (int) list(OFFSETS).number(index, 0));
    }

    /** The value of one of the function's attributes; 0 if it is absent. */
    static int number(Function function, AttributeSet attributes, String name) {
        String text = requireNonNullElse(attributes.value(name), "0");
        if (!text.matches("0|[1-9]\\d{0,8}|0x\\p{XDigit}{1,7}"))
            throw new Rejection(GenxKind.OPERAND, function.span(), name + " must be a number, not \"" + text + "\"");
        return Integer.decode(text);
    }

    private MetadataNode fields() {
        return requireNonNullElse(record, new MetadataNode());
    }

    private MetadataNode list(int index) {
        return requireNonNullElse(fields().node(index), new MetadataNode());
    }
}
