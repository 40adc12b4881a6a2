package dev.lowerscope.genx.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand;
import dev.lowerscope.genx.visa.VisaData;
import dev.lowerscope.genx.visa.VisaInstruction;
import dev.lowerscope.genx.visa.VisaKernel;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.Label;
import dev.lowerscope.run.machine.Code;
import dev.lowerscope.run.machine.Collective;
import dev.lowerscope.run.machine.Entry;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Parameter;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.RootBindings;
import dev.lowerscope.run.machine.Site;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compiles a kernel of vISA with its subroutines, which share its variables, into one function of the machine. */
public final class VisaCompiler {
    private final Coder code = new Coder(GenxDialect.GENX);
    private final VisaKernel kernel;
    /** Null for a function for stack calls. */
    private final @Nullable Entry host;

    private final Loader loader;
    private final RegisterFile registers;
    private final Map<Operand, Label> labels = new HashMap<>();

    /** For each subroutine, the slot that says where it returns to. None can be called while it runs. */
    private final Map<Operand, Integer> returns = new HashMap<>();

    private final @Nullable Channels channels;
    private int ordinal;

    private VisaCompiler(VisaKernel kernel, @Nullable Entry host, Loader loader, int registerBytes, int firstOrdinal) {
        this.kernel = kernel;
        this.host = host;
        this.loader = loader;
        this.ordinal = firstOrdinal;
        registers = new RegisterFile(code, kernel, registerBytes);
        channels = Channels.of(code, kernel, this::label);
    }

    /**
     * Makes a program of kernels.
     *
     * @param kernels by the name of the function that each was made from, in the order of the listing
     * @param source the IR that they were made from, which says what their hosts pass
     */
    public static Program program(
            Map<String, VisaKernel> kernels, List<VisaData> data, Program source, int registerBytes) {
        List<Entry> entries = new ArrayList<>();
        Loader loader = new Loader(data);
        int count = 0;
        for (Map.Entry<String, VisaKernel> each : kernels.entrySet()) {
            VisaKernel kernel = each.getValue();
            int first = count;
            if (kernel.role() instanceof VisaKernel.Callable)
                loader.define(
                        kernel.name(),
                        Code.lazily(
                                kernel, () -> new VisaCompiler(kernel, null, loader, registerBytes, first).compile()));
            else
                source.entry(each.getKey())
                        .ifPresent(host -> entries.add(host.running(Code.lazily(
                                kernel,
                                () -> new VisaCompiler(kernel, host, loader, registerBytes, first).compile()))));
            count += kernel.functions().stream()
                    .flatMap(function -> function.blocks().stream())
                    .mapToInt(block -> block.instructions().size())
                    .sum();
        }
        return new Program(source.api(), entries, List.of(), List.of(), true, RootBindings.NONE);
    }

    private Code compile() {
        if (host != null) receiveInputs(host.parameters());
        kernel.functions().stream()
                .skip(1)
                .forEach(function -> returns.put(
                        function.blocks().get(0).label(),
                        code.fresh(IntType.I32).slot(0)));
        for (VisaKernel.Function function : kernel.functions()) {
            for (VisaKernel.Block block : function.blocks()) {
                Cancellation.check();
                code.bind(label(block.label()));
                if (channels != null) channels.arrive(block.label());
                for (VisaInstruction each : block.instructions())
                    code.show(code.instruction(
                            new Site(ordinal++, each.origin().span()),
                            () -> BasicType.VOID,
                            () -> meaning(
                                    each, returns.get(function.blocks().get(0).label()))));
            }
        }
        code.unreachable();
        return code.finish();
    }

    private void receiveInputs(List<Parameter> parameters) {
        List<Reg> arguments = parameters.stream()
                .map(parameter -> code.parameter(
                        parameter.passing() == Parameter.Plain.COPY
                                ? PointerType.PTR
                                : parameter.layout().type()))
                .toList();
        long stackBytes = ((VisaKernel.Attributes) kernel.role()).stackBytes();
        for (VisaKernel.Input input : kernel.inputs()) {
            if (input.argument() < 0 && input.implicit() == 0) continue;
            Type scalar = RegisterFile.typeOf(input.variable().type());
            Reg place = registers.place(input.variable());
            Parameter parameter = input.argument() < 0 ? null : parameters.get(input.argument());
            if (input.implicit() == VisaKernel.Input.PRIVATE_BASE && stackBytes > 0) {
                code.store(Layout.packed(scalar), place, code.addressOf(scalar, ThreadState.stack(stackBytes)));
            } else if (input.implicit() == VisaKernel.Input.PRINT_BUFFER) {
                code.store(Layout.packed(scalar), place, code.addressOf(scalar, ThreadState.PRINT_BUFFER));
            } else if (parameter == null) {
                Reg value = Reg.vector(IntStream.range(0, input.variable().elements())
                        .mapToObj(
                                lane -> code.query(scalar, f -> GenxDialect.implicit(input.implicit(), f.thread, lane)))
                        .toList());
                code.store(Layout.packed(value.type()), place, value);
            } else if (parameter.passing() == Parameter.Plain.LOCAL) {
                long number = parameters.stream()
                        .limit(input.argument())
                        .filter(each -> each.passing() == Parameter.Plain.LOCAL)
                        .count();
                code.store(Layout.packed(scalar), place, ThreadState.localOffset(code, scalar, number));
            } else {
                Reg value = arguments.get(input.argument());
                Reg bytes = code.i32(input.variable().bytes());
                if (value.type().isAggregate()) code.fill(place, code.i32(0), bytes);
                if (parameter.passing() == Parameter.Plain.COPY) code.copy(place, value, bytes);
                else
                    code.store(
                            value.type().isAggregate() ? parameter.layout() : Layout.packed(value.type()),
                            place,
                            value);
            }
        }
    }

    private Label label(Operand label) {
        return labels.computeIfAbsent(label, unused -> new Label());
    }

    private static boolean writesOverflow(VisaInstruction instruction) {
        return instruction.opcode().mnemonic().equals("add3")
                && instruction.suffixes().stream()
                        .anyMatch(suffix -> suffix.name().equals("o"));
    }

    /** Null if all lanes are enabled. */
    private @Nullable Reg enabled(VisaInstruction instruction, Operand.ExecutionSize size) {
        VisaInstruction.Predication guard = instruction.predication();
        if (guard == null) return null;
        Reg all = registers.read(
                guard.flags(), Operand.ExecutionSize.of(guard.flags().elements()));
        Reg flags = switch (guard.reduction()) {
            case NONE -> registers.read(guard.flags(), size);
            case ANY -> code.fold(all, code::or);
            case ALL -> code.fold(all, code::and);
        };
        return (guard.inverted() ? code.not(flags) : flags).spread(new VectorType(IntType.I1, size.lanes()));
    }

    /** Those of the lanes that the execution mask has too. Null stands for all. */
    private @Nullable Reg masked(VisaInstruction instruction, @Nullable Reg lanes) {
        Operand.ExecutionSize size = instruction.size();
        if (channels == null || size == null || size.noMask()) return lanes;
        return lanes == null ? channels.of(size) : code.and(lanes, channels.of(size));
    }

    /** {@code returning} is null in the kernel's own function. */
    private Reg meaning(VisaInstruction instruction, @Nullable Integer returning) {
        String name = instruction.opcode().mnemonic();
        List<Operand> operands = instruction.operands();
        Operand.ExecutionSize size = requireNonNullElse(instruction.size(), Operand.ExecutionSize.ONE);
        Reg guard = writesOverflow(instruction) ? null : enabled(instruction, size);
        // A sel chooses by its predicate, and a jmp is for the whole thread.
        if (!name.matches("sel|jmp")) guard = masked(instruction, guard);
        Reg enabled = requireNonNullElse(guard, code.constant(new VectorType(IntType.I1, size.lanes()), 1));
        switch (name) {
            case "jmp" -> {
                Label past = new Label();
                code.branch(enabled.lane(0), label(operands.get(0)), past);
                code.bind(past);
            }
            case "goto" -> requireNonNull(channels).branch(instruction, enabled, label(operands.get(0)));
            case "call" -> {
                int slot = requireNonNull(returns.get(operands.get(0)));
                Label start = label(operands.get(0));
                code.emit(f -> {
                    f.values[slot] = f.pc;
                    start.enter(f);
                });
            }
            case "ret" -> {
                if (returning != null) code.emit(f -> f.pc = (int) f.values[returning]);
                else code.leave(result());
            }
            case "fcall" -> loader.call(code, loader.addressOf(code, operands.get(0)));
            case "ifcall" -> loader.call(code, registers.scalar(operands.get(0)));
            case "fret" -> code.leave(Reg.VOID);
            case "barrier" -> code.barrier(Collective.Scope.GROUP);
            case "raw_sends_eot" -> code.trap();
            case "fence_global", "fence_local", "fence_sw", "lsc_fence", "yield" -> {}
            default -> {
                Reg moved = new VisaMessages(code, registers, instruction, enabled).compile();
                return moved != null ? moved : compute(instruction, size, guard);
            }
        }
        return Reg.VOID;
    }

    private Reg result() {
        Operand.Variable variable = kernel.result();
        Layout wanted = host == null ? null : host.result();
        if (variable == null || wanted == null) return Reg.VOID;
        return variable.type() == DataType.BOOL
                ? registers.place(variable)
                : code.load(Layout.packed(wanted.type()), registers.place(variable));
    }

    private Reg compute(VisaInstruction instruction, Operand.ExecutionSize size, @Nullable Reg guard) {
        String name = instruction.opcode().mnemonic();
        List<Operand> operands = instruction.operands();
        if (name.equals("faddr")) return write(operands.get(1), size, loader.addressOf(code, operands.get(0)), null);
        if (operands.isEmpty() || !(operands.get(0) instanceof Operand.Destination destination))
            throw Rejection.unsupported("cannot run " + name);
        Operand last = operands.get(operands.size() - 1);
        if (name.equals("movs"))
            return code.store(Layout.packed(IntType.I32), registers.start(destination), registers.scalar(last));
        if (name.equals("addr_add")) {
            Reg base = registers.place(((Operand.AddressOf) operands.get(1)).variable());
            Reg addresses = code.advance(base, registers.read(last, size), 1);
            code.assign(List.of(registers.place((Operand.Variable) destination.place())), List.of(addresses));
            return addresses;
        }
        if (name.equals("setp"))
            return write(
                    destination,
                    size,
                    code.bitcast(
                                    code.resize(registers.scalar(last), IntType.I32, false),
                                    new VectorType(IntType.I1, Integer.SIZE))
                            .lanes(0, size.lanes()),
                    guard);
        DataType type = RegisterFile.dataType(destination);
        Alu alu = new Alu(
                code,
                RegisterFile.typeOf(type),
                RegisterFile.isSigned(type),
                instruction.suffixes().stream().anyMatch(suffix -> suffix.name().equals("sat")));
        // A move reads all of a predicate as an integer.
        if (name.equals("mov") && last instanceof Operand.Variable flags && flags.type() == DataType.BOOL)
            return write(
                    destination,
                    size,
                    code.resize(
                            code.bitcast(
                                    registers.read(flags, Operand.ExecutionSize.of(flags.elements())),
                                    new IntType(flags.elements())),
                            alu.scalar(),
                            false),
                    guard);
        List<Alu.Source> sources = operands.stream()
                .filter(operand -> !(operand instanceof Operand.Destination))
                .map(operand -> registers.source(operand, size))
                .toList();
        if (name.equals("sel"))
            return write(
                    destination,
                    size,
                    alu.select(requireNonNullElse(guard, code.constant(IntType.I1, 1)), sources),
                    masked(instruction, null));
        if (name.equals("cmp"))
            return write(
                    destination,
                    size,
                    code.resize(alu.compare(instruction.suffixes().get(0).name(), sources), alu.scalar(), true),
                    guard);
        Reg value = alu.apply(
                name, name.equals("bfn") ? (int) instruction.suffixes().get(0).number() : 0, sources);
        if (writesOverflow(instruction))
            write(
                    new Operand.Destination(
                            requireNonNull(instruction.predication()).flags()),
                    size,
                    alu.overflow(sources),
                    null);
        if (name.matches("addc|subb")) write(operands.get(1), size, alu.carry(name, sources), guard);
        return write(destination, size, value, guard);
    }

    private Reg write(Operand destination, Operand.ExecutionSize size, Reg value, @Nullable Reg enabled) {
        registers.write(destination, size, value, enabled);
        return value;
    }
}
