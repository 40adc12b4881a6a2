package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.genx.platform.Composition;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.genx.platform.KernelArgument;
import dev.lowerscope.genx.platform.KernelArgument.Role;
import dev.lowerscope.genx.platform.Payload;
import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand.Variable;
import dev.lowerscope.genx.visa.VisaKernel.Direction;
import dev.lowerscope.genx.visa.VisaKernel.Input;
import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where the host puts a kernel's arguments: after the thread's header and its local IDs, in the order of the OpenCL runtime. */
final class KernelInputs {
    /** The intrinsics that read an implicit argument, in the order of their places. */
    private static final Map<String, Integer> READERS = new TreeMap<>(Map.ofEntries(
            Map.entry("llvm.genx.group.count", Input.GROUP_COUNT),
            Map.entry("llvm.genx.local.id16", Input.LOCAL_ID),
            Map.entry("llvm.genx.local.size", Input.LOCAL_SIZE),
            Map.entry(Payload.PRINT_BUFFER, Input.PRINT_BUFFER),
            Map.entry(Payload.PRIVATE_BASE, Input.PRIVATE_BASE)));

    /** A buffer takes the room of an address, and so does the base of private memory. */
    private static final int ADDRESS_BYTES = 8;

    private final Variables variables;
    private final PassContext pass;
    private final DataLayout layout;
    private final int registerBytes;
    private final boolean wideAddresses;
    private final Map<Integer, Variable> implicit = new HashMap<>();
    private final Map<Integer, Type> implicitTypes = new HashMap<>();
    private final Map<Value, Variable> homes = new HashMap<>();
    private final List<Input> declared = new ArrayList<>();
    private final BitSet taken = new BitSet();
    private boolean composable;
    private int next;

    KernelInputs(Variables variables, PassContext pass, int registerBytes, boolean wideAddresses) {
        this.wideAddresses = wideAddresses;
        this.pass = pass;
        this.variables = variables;
        this.layout = pass.layout();
        this.registerBytes = registerBytes;
        this.next = (wideAddresses ? 3 : 2) * registerBytes;
    }

    /** Declares all that the functions of a kernel read, and returns the variables of its arguments. */
    Map<Value, Variable> declare(Kernel kernel, Collection<Function> functions) {
        List<KernelArgument> arguments = kernel.arguments();
        if (!arguments.stream().allMatch(this::fits)) {
            pass.diagnostics()
                    .warn(
                            GenxKind.OPERAND,
                            kernel.function().span(),
                            "the offsets of " + kernel.name() + " in !genx.kernels do not fit registers of "
                                    + registerBytes + " bytes",
                            "its arguments lie where the OpenCL runtime puts them");
            arguments = arguments.stream().map(KernelArgument::unplaced).toList();
        }
        arguments.stream().filter(argument -> argument.offset() != 0).forEach(this::declare);
        List<KernelArgument> unplaced =
                arguments.stream().filter(argument -> argument.offset() == 0).toList();
        unplaced.stream().filter(argument -> argument.implicit() != 0).forEach(this::declare);
        for (int number : wideAddresses ? List.of(Input.INDIRECT_DATA, Input.SCRATCH) : List.<Integer>of()) {
            if (!implicit.containsKey(number))
                input(
                        IntType.I64,
                        -1,
                        number,
                        place(IntType.I64, number),
                        kernel.function().origin());
        }
        Map<String, Instruction> calls = new HashMap<>();
        for (Function function : functions) {
            function.instructions().stream()
                    .filter(call -> READERS.containsKey(call.intrinsic())
                            && (call.type().isVector() || call.type().equals(IntType.I64)))
                    .forEach(call -> calls.putIfAbsent(call.intrinsic(), call));
        }
        READERS.forEach((intrinsic, number) -> {
            Instruction call = calls.get(intrinsic);
            if (call == null) return;
            if (!implicit.containsKey(number))
                input(call.type(), -1, number, place(call.type(), number), call.origin());
            if (!call.type().equals(implicitTypes.get(number)))
                throw new Rejection(
                        GenxKind.OPERAND, call.span(), intrinsic + " has another type than the implicit argument");
        });
        if (!implicit.containsKey(Input.PRIVATE_BASE)) place(IntType.I64, Input.PRIVATE_BASE);
        unplaced.stream().filter(argument -> argument.implicit() == 0).forEach(this::declare);
        return homes;
    }

    /** Offsets are often made for another size of register. IGC's driver then chooses its own, and so do we. */
    private boolean fits(KernelArgument argument) {
        int offset = argument.offset();
        if (offset <= 0) return true;
        Type type = requireNonNullElse(
                Payload.typeOf(argument.value(), layout), argument.value().type());
        int first = (wideAddresses && argument.implicit() == 0 ? 3 : 1) * registerBytes;
        return offset >= first && !crosses(offset, Elements.totalBytes(type));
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
            Variable variable =
                    input(type, value.function().arguments().indexOf(value), argument.implicit(), offset, origin);
            variables.demands(variable).direction = argument.direction();
            composable |= argument.direction() != Direction.NONE;
            homes.put(value, variable);
        } else if (argument.offset() != 0 || argument.isBuffer()) {
            // An image and a sampler have only their index, which the kernel knows.
            Variable.Kind kind = argument.role() == Role.SURFACE ? Variable.Kind.SURFACE : Variable.Kind.SAMPLER;
            int offset = argument.offset() == 0 ? place(IntType.I64, 0) : argument.offset();
            add(new Input(variables.add(kind, DataType.UD, 1, origin), -1, 0, offset, origin), IntType.I32);
        }
    }

    private Type typeOf(KernelArgument argument) {
        Type payload = Payload.typeOf(argument.value(), layout);
        if (payload != null) {
            if (argument.value().users().stream()
                    .allMatch(
                            user -> user.calls(Payload.INTRINSIC) && user.type().equals(payload))) return payload;
            throw argument.refusal("must be unpacked by genx-prepare");
        }
        Type type = argument.value().type();
        Elements.require(type);
        if (Elements.isPredicate(type))
            throw Rejection.unsupported("a kernel cannot take " + type, "pass an integer, and compare it");
        if (type.scalar().isPointer() && layout.storeSize(type.scalar()) != ADDRESS_BYTES)
            throw Rejection.unsupported(
                    "a kernel cannot take a pointer that has not 64 bits", "pass an integer, and cast it");
        if (argument.implicit() == Input.LOCAL_ID
                && argument.offset() == 0
                && argument.value().isUsed()
                && !type.scalar().equals(IntType.I16)) throw argument.refusal("holds the local IDs, which are i16");
        return type;
    }

    /** An input that would cross into the next register starts there. */
    private int place(Type type, int implicitNumber) {
        if (implicitNumber == Input.LOCAL_ID) return registerBytes;
        if (wideAddresses && implicitNumber == Input.INDIRECT_DATA) return 2 * registerBytes;
        if (wideAddresses && implicitNumber == Input.SCRATCH) return 2 * registerBytes + ADDRESS_BYTES;
        int bytes = Elements.totalBytes(type);
        int offset = (int) DataLayout.alignUp(next, Elements.bytes(type));
        if (crosses(offset, bytes)) offset = (int) DataLayout.alignUp(offset, registerBytes);
        next = offset + bytes;
        return offset;
    }

    private boolean crosses(int offset, int bytes) {
        return offset % registerBytes != 0 && offset % registerBytes + bytes > registerBytes;
    }

    private Variable input(Type type, int argument, int implicitNumber, int offset, Origin origin) {
        Variable variable = variables.add(type, origin);
        variables.demands(variable).offset = offset;
        add(new Input(variable, argument, implicitNumber, offset, origin), type);
        if (implicitNumber != 0) {
            implicit.put(implicitNumber, variable);
            implicitTypes.put(implicitNumber, type);
        }
        return variable;
    }

    private void add(Input input, Type type) {
        int offset = input.offset();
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
        declared.add(input);
    }

    @Nullable
    Variable implicit(String intrinsic) {
        return implicit.get(READERS.getOrDefault(intrinsic, 0));
    }

    static boolean isImplicit(String intrinsic) {
        return READERS.containsKey(intrinsic);
    }

    /** A kernel that calls another, or is called, keeps it in r127.6. */
    void declareReturnAddress(Origin origin) {
        Variable address = input(IntType.I64, -1, Input.RETURN_ADDRESS, 127 * registerBytes + 24, origin);
        variables.demands(address).direction = Direction.INPUT_OUTPUT;
    }

    /** Pairs the values of a hand-over with the arguments that are handed on, in their order. */
    Map<Variable, Value> destinations(Kernel kernel, Instruction handOver) {
        boolean returns = Composition.isOutput(handOver);
        List<Argument> places = kernel.arguments().stream()
                .filter(each -> each.direction() != Direction.NONE && !(returns && each.direction() == Direction.INPUT))
                .map(KernelArgument::value)
                .toList();
        List<Type> types = places.stream().map(Value::type).toList();
        if (!types.equals(handOver.arguments().stream().map(Value::type).toList()))
            throw new Rejection(
                    GenxKind.OPERAND,
                    "these values do not fit the arguments that " + kernel.name() + " hands on",
                    types.isEmpty() ? "it marks none as an input or an output" : "those are " + Spelling.list(types));
        Map<Variable, Value> copies = new LinkedHashMap<>();
        for (int i = 0; i < places.size(); i++) {
            Variable home = homes.get(places.get(i));
            if (home == null || Payload.typeOf(places.get(i), layout) != null)
                throw Rejection.unsupported("cannot hand on an argument that does not lie in the registers as it is");
            copies.put(home, handOver.operand(i));
        }
        return copies;
    }

    /** Whether an argument is handed from or to another kernel. */
    boolean isComposable() {
        return composable;
    }

    /** vISA wants the implicit ones last, wherever they lie. */
    List<Input> declared() {
        return declared.stream()
                .sorted(Comparator.comparing(input -> input.implicit() != 0))
                .toList();
    }
}
