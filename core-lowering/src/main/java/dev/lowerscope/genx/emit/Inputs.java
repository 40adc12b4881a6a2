package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.genx.platform.KernelArgument;
import dev.lowerscope.genx.platform.KernelArgument.Role;
import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.syntax.Listing;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where the host puts a kernel's arguments: after the thread's header and its local IDs, in the order of the OpenCL runtime. */
final class Inputs {
    private static final int LOCAL_SIZE = 1;
    private static final int GROUP_COUNT = 2;
    private static final int LOCAL_ID = 3;
    private static final int PRIVATE_BASE = 12;
    private static final Map<Integer, String> IMPLICIT_NAMES =
            Map.of(LOCAL_SIZE, "LOCAL_SIZE", GROUP_COUNT, "GROUP_COUNT", LOCAL_ID, "LOCAL_ID");

    /** The intrinsics that read an implicit argument, in the order of their places. */
    private static final Map<String, Integer> READERS = new TreeMap<>(Map.of(
            "llvm.genx.group.count",
            GROUP_COUNT,
            "llvm.genx.local.id16",
            LOCAL_ID,
            "llvm.genx.local.size",
            LOCAL_SIZE));

    private static final Map<Integer, String> DIRECTIONS = Map.of(1, "Input", 2, "Output", 3, "Input_Output");

    /** A buffer takes the room of an address, and so does the base of private memory. */
    private static final int ADDRESS_BYTES = 8;

    private record Line(String text, Origin origin) {}

    private final Variables variables;
    private final DataLayout layout;
    private final int registerBytes;
    private final Map<Integer, Variable> implicit = new HashMap<>();
    private final Map<Value, Variable> homes = new HashMap<>();
    private final List<Line> lines = new ArrayList<>();
    private final BitSet taken = new BitSet();
    private boolean composable;
    private int next;

    Inputs(Variables variables, DataLayout layout, int registerBytes) {
        this.variables = variables;
        this.layout = layout;
        this.registerBytes = registerBytes;
        this.next = 2 * registerBytes;
    }

    /** Declares all that the functions of a kernel read, and returns the variables of its arguments. */
    Map<Value, Variable> declare(Kernel kernel, Collection<Function> functions) {
        List<KernelArgument> arguments = kernel.arguments();
        arguments.stream().filter(argument -> argument.offset() != 0).forEach(this::declare);
        List<KernelArgument> unplaced =
                arguments.stream().filter(argument -> argument.offset() == 0).toList();
        unplaced.stream().filter(argument -> argument.implicit() != 0).forEach(this::declare);
        Map<String, Instruction> calls = new HashMap<>();
        for (Function function : functions) {
            function.instructions().stream()
                    .filter(call -> READERS.containsKey(call.intrinsic()) && call.type() instanceof VectorType)
                    .forEach(call -> calls.putIfAbsent(call.intrinsic(), call));
        }
        READERS.forEach((intrinsic, number) -> {
            Instruction call = calls.get(intrinsic);
            if (call == null) return;
            if (!implicit.containsKey(number)) input(call.type(), number, place(call.type(), number), call.origin());
            if (!requireNonNull(implicit.get(number)).type.equals(call.type()))
                throw new Rejection(
                        GenxKind.OPERAND, call.span(), intrinsic + " has another type than the implicit argument");
        });
        if (!implicit.containsKey(PRIVATE_BASE)) place(IntType.I64, PRIVATE_BASE);
        unplaced.stream().filter(argument -> argument.implicit() == 0).forEach(this::declare);
        return homes;
    }

    private void declare(KernelArgument argument) {
        Argument value = argument.value();
        Origin origin = value.function().origin();
        boolean bound = argument.role() != Role.VALUE && !value.isUsed();
        if (argument.offset() == KernelArgument.NO_PLACE) {
            if (value.isUsed()) throw argument.refusal("is used, but its offset of -1 gives it no place");
        } else if (!bound) {
            Type type = typeOf(argument);
            int offset = argument.offset() == 0 ? place(type, argument.implicit()) : argument.offset();
            Variable variable = input(type, argument.implicit(), offset, origin);
            variable.direction = DIRECTIONS.getOrDefault(argument.direction(), "");
            composable |= !variable.direction.isEmpty();
            homes.put(value, variable);
        } else if (argument.offset() != 0 || argument.isBuffer()) {
            // An image and a sampler have only their index, which the kernel knows.
            String name = argument.role() == Role.SURFACE ? variables.addSurface(origin) : variables.addSampler(origin);
            add(
                    ".input",
                    name,
                    IntType.I32,
                    argument.offset() == 0 ? place(IntType.I64, 0) : argument.offset(),
                    origin);
        }
    }

    private Type typeOf(KernelArgument argument) {
        Type type = argument.value().type();
        Elements.require(type);
        if (Elements.isPredicate(type))
            throw new Rejection(Kind.UNSUPPORTED, "a kernel cannot take " + type, "pass an integer, and compare it");
        if (type.scalar() instanceof PointerType && layout.storeSize(type.scalar()) != ADDRESS_BYTES)
            throw new Rejection(
                    Kind.UNSUPPORTED,
                    "a kernel cannot take a pointer that has not 64 bits",
                    "pass an integer, and cast it");
        if (argument.implicit() == LOCAL_ID
                && argument.offset() == 0
                && !type.scalar().equals(IntType.I16)) throw argument.refusal("holds the local IDs, which are i16");
        return type;
    }

    /** An input that would cross into the next register starts there. */
    private int place(Type type, int implicitNumber) {
        if (implicitNumber == LOCAL_ID) return registerBytes;
        int bytes = Elements.totalBytes(type);
        int offset = (int) DataLayout.alignUp(next, Elements.bytes(type));
        if (crosses(offset, bytes)) offset = (int) DataLayout.alignUp(offset, registerBytes);
        next = offset + bytes;
        return offset;
    }

    private boolean crosses(int offset, int bytes) {
        return offset % registerBytes != 0 && offset % registerBytes + bytes > registerBytes;
    }

    private Variable input(Type type, int implicitNumber, int offset, Origin origin) {
        Variable variable = variables.add(type, origin);
        variable.offset = offset;
        String name = IMPLICIT_NAMES.getOrDefault(implicitNumber, "UNDEFINED_" + implicitNumber);
        add(implicitNumber == 0 ? ".input" : ".implicit_" + name, variable.name, type, offset, origin);
        if (implicitNumber != 0) implicit.put(implicitNumber, variable);
        return variable;
    }

    private void add(String directive, String name, Type type, int offset, Origin origin) {
        int bytes = Elements.totalBytes(type);
        String fault = offset < registerBytes || offset > Elements.MOST_BYTES - bytes
                ? "lies outside the registers that the host fills"
                : offset % Elements.bytes(type) != 0 || crosses(offset, bytes)
                        ? "is not aligned"
                        : taken.get(offset, offset + bytes).isEmpty() ? null : "overlaps another";
        if (fault != null)
            throw new Rejection(GenxKind.OPERAND, "the input of " + type + " at offset " + offset + " " + fault);
        taken.set(offset, offset + bytes);
        next = Math.max(next, offset + bytes);
        lines.add(new Line(directive + " " + name + " offset=" + offset + " size=" + bytes, origin));
    }

    @Nullable
    Variable implicit(String intrinsic) {
        return implicit.get(READERS.getOrDefault(intrinsic, 0));
    }

    /** Whether an argument is handed from or to another kernel. */
    boolean isComposable() {
        return composable;
    }

    void write(Listing.Writer out) {
        // vISA wants the implicit ones last, wherever they lie.
        lines.stream()
                .sorted(Comparator.comparing(line -> line.text.startsWith(".implicit")))
                .forEach(line -> out.line(line.text, line.origin));
    }
}
