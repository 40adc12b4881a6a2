package dev.lowerscope.genx.run;

import dev.lowerscope.genx.passes.BindingTable;
import dev.lowerscope.genx.passes.Printf;
import dev.lowerscope.genx.passes.SimdControlFlow;
import dev.lowerscope.genx.platform.AddressSpaces;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.genx.platform.KernelArgument;
import dev.lowerscope.genx.platform.Payload;
import dev.lowerscope.genx.platform.SpecialRegister;
import dev.lowerscope.genx.table.GenxOp;
import dev.lowerscope.genx.table.GenxOps;
import dev.lowerscope.genx.visa.VisaKernel.Input;
import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Reachability;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.ThreadQuery;
import dev.lowerscope.run.llvm.Call;
import dev.lowerscope.run.llvm.Dialect;
import dev.lowerscope.run.machine.Api;
import dev.lowerscope.run.machine.Collective;
import dev.lowerscope.run.machine.Entry;
import dev.lowerscope.run.machine.FloatMode;
import dev.lowerscope.run.machine.Invocation;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Parameter;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.Site;
import dev.lowerscope.run.machine.Variable;
import dev.lowerscope.run.pipeline.Grid;
import dev.lowerscope.source.Lazy;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The meaning of the IR of Intel's vector compiler, at any stage. */
public final class GenxDialect extends Dialect {
    static final Api GENX = new Api("GenX", false, false);

    private static final Map<String, ThreadQuery> QUERIES = Map.of(
            "local.id",
            ThreadQuery.LOCAL_ID,
            "local.id16",
            ThreadQuery.LOCAL_ID,
            "local.size",
            ThreadQuery.GROUP_SIZE,
            "group.count",
            ThreadQuery.GROUP_COUNT);
    private static final Map<Integer, ThreadQuery> IMPLICIT = Map.of(
            Input.LOCAL_ID,
            ThreadQuery.LOCAL_ID,
            Input.LOCAL_SIZE,
            ThreadQuery.GROUP_SIZE,
            Input.GROUP_COUNT,
            ThreadQuery.GROUP_COUNT);

    /** In an invented launch of a kernel that asks for its place in its group. */
    private static final Grid SOME_THREADS = new Grid(4, 1, 1);

    private final GenxOps ops;
    private final Map<Function, Kernel> kernels = new HashMap<>();
    private final Set<Function> declared = new HashSet<>();
    private final boolean grouped;
    private final Lazy<List<String>> formats;

    /** {@code ops} is the bundled table, since an intrinsic means what it does whatever a user's rows make of it. */
    public GenxDialect(IrModule module, DataLayout layout, GenxOps ops) {
        super(module, layout, GENX);
        this.ops = ops;
        formats = new Lazy<>(() -> Printf.formats(module, layout));
        Kernel.of(module).forEach(kernel -> kernels.put(kernel.function(), kernel));
        Kernel.declaredIn(module).forEach(kernel -> declared.add(kernel.function()));
        grouped = module.functions().stream()
                .anyMatch(callee -> callee.intrinsic().startsWith("llvm.genx.local.id"));
    }

    /** What the runtime supplies under one of vISA's numbers for an implicit argument. */
    static long implicit(int number, Invocation thread, int lane) {
        return IMPLICIT.containsKey(number) ? IMPLICIT.get(number).of(thread, lane) : 0;
    }

    @Override
    public Start start(Function function) {
        if (!declared.contains(function)) return Start.FUNCTION;
        return new Start(Entry.Stage.KERNEL, grouped ? SOME_THREADS : Grid.ONE, 0);
    }

    @Override
    public Parameter.Passing passing(Argument argument) {
        Kernel kernel = kernels.get(argument.function());
        if (kernel == null) return super.passing(argument);
        KernelArgument own =
                kernel.arguments().get(argument.function().arguments().indexOf(argument));
        if (own.implicit() != 0)
            return new Parameter.Implicit((thread, lane) -> implicit(own.implicit(), thread, lane));
        Integer index = own.role() == KernelArgument.Role.SURFACE
                ? BindingTable.indices(kernel).get(own)
                : null;
        if (index != null) return new Parameter.Indexed(index);
        // An address may come as an integer.
        boolean address =
                own.descriptor().contains("svmptr_t") || (argument.type().equals(IntType.I64) && isAddress(argument));
        return address ? Parameter.Plain.POINTER : super.passing(argument);
    }

    /** Whether it, or what is added to it, leads to memory. */
    private static boolean isAddress(Value argument) {
        Predicate<Instruction> keeps = user -> user.is(Opcode.ADD)
                || user.is(Opcode.PHI)
                || user.is(Opcode.INSERTELEMENT)
                || user.is(Opcode.SHUFFLEVECTOR)
                || user.is(Opcode.BITCAST)
                || user.intrinsic().endsWith("regioni");
        Set<Value> derived = Reachability.from(
                List.of(argument), value -> value.users().stream().filter(keeps).toList());
        return derived.stream()
                .anyMatch(value -> value.users().stream()
                        .anyMatch(user -> user.is(Opcode.INTTOPTR) || value.equals(addressOf(user))));
    }

    private static @Nullable Value addressOf(Instruction call) {
        String name = call.intrinsic();
        int index = name.contains("svm.block")
                ? 0
                : name.contains("svm.atomic")
                        ? 1
                        : name.contains("4.scaled") && name.contains("svm")
                                ? 3
                                : name.contains(".svm.")
                                        ? 2
                                        : name.endsWith(".stateless") ? 10 : name.endsWith(".ugm") ? 6 : -1;
        return index < 0 || index >= call.operandCount() ? null : call.operand(index);
    }

    @Override
    public Site.Role role(Instruction instruction) {
        if (SimdControlFlow.isMask(instruction)) return Site.Role.MASK;
        return SimdControlFlow.keepsBooks(instruction) ? Site.Role.BOOKKEEPING : Site.Role.VALUE;
    }

    @Override
    public boolean reliesOnAlignment() {
        return true;
    }

    @Override
    public @Nullable FloatMode mode(Function function) {
        FloatMode controlled = controlledMode(function);
        return controlled != null ? controlled : super.mode(function);
    }

    @Override
    public Variable.Owner owner(GlobalVariable variable) {
        return AddressSpaces.isPrivate(variable) ? Variable.Owner.THREAD : super.owner(variable);
    }

    private Reg payload(Call call) {
        Coder code = call.code();
        if (!(call.instruction().operand(0) instanceof Argument argument))
            throw Rejection.unsupported("cannot run " + call.name() + " but on an argument");
        Reg value = call.argument(0);
        if (argument.type().isAggregate()) {
            long size = layout.size(argument.type());
            Reg bytes = code.allocate(PointerType.PTR, "an argument", size, code.i32(1));
            code.fill(bytes, code.i32(0), code.integer(IntType.I64, size));
            code.store(call.values().layout(argument.type()), bytes, value);
            return code.load(Layout.packed(call.type()), bytes);
        }
        if (Payload.object(argument) != null) return code.load(Layout.packed(call.type()), value);
        if (!argument.type().isPointer()) return code.resize(value, call.type(), false);
        return ThreadState.localOffset(
                code,
                call.type(),
                argument.function().arguments().stream()
                        .takeWhile(each -> each != argument)
                        .filter(each -> AddressSpaces.isLocal(each.type()))
                        .count());
    }

    /** {@code goto} and {@code join} give the new execution mask first, and last whether none of their lanes is enabled. */
    private static Reg branch(Call call, boolean leaves) {
        Coder code = call.code();
        Reg resume = call.argument(1);
        Reg before = call.argument(0).lanes(0, resume.size());
        Reg after = leaves ? code.and(before, call.argument(2)) : code.or(before, resume);
        List<Reg> parts = new ArrayList<>(after.lanes());
        parts.addAll(
                call.argument(0).lanes().subList(resume.size(), call.argument(0).size()));
        if (leaves) parts.add(code.or(resume, code.and(before, code.not(after))));
        parts.add(code.not(code.fold(after, code::or)));
        return Reg.join(call.type(), parts);
    }

    @Override
    public @Nullable Reg call(Call call) {
        // What it prints is not compared.
        if (Printf.isPrintf(call.callee())) return call.code().constant(call.type(), 0);
        if (!call.name().matches("llvm\\.(genx|vc\\.internal)\\..*")) return null;
        Coder code = call.code();
        String name = call.name().replaceFirst("llvm\\.(genx|vc\\.internal)\\.", "");
        if (QUERIES.containsKey(name)) return QUERIES.get(name).read(code, call.type());
        if (name.matches("(group\\.id|thread)\\.[xyz]"))
            return ThreadQuery.GROUP_ID.along(code, call.type(), code.i32(name.charAt(name.length() - 1) - 'x'));
        return switch (name) {
            case "rdregioni", "rdregionf" -> Regions.read(call);
            case "wrregioni", "wrregionf" -> Regions.write(call);
            case "rdpredregion" ->
                call.argument(0).lanes(call.literal(1), call.type().lanes());
            case "wrpredregion" -> {
                List<Reg> flags = new ArrayList<>(call.argument(0).lanes());
                List<Reg> part = call.argument(1).lanes();
                for (int i = 0; i < part.size(); i++) flags.set(call.literal(2) + i, part.get(i));
                yield Reg.vector(flags);
            }
            case "all" -> code.fold(call.argument(0), code::and);
            case "any" -> code.fold(call.argument(0), code::or);
            case "absf" -> code.fabs(call.argument(0));
            case "absi" -> code.abs(call.argument(0));
            case "cast.to" -> code.convertFloat(call.argument(0), FloatType.BFLOAT);
            case "cast.from" ->
                code.convertFloat(call.argument(0).as(call.type().withScalar(FloatType.BFLOAT)), call.type());
            case "constantpred", "convert", "simdcf.get.em" -> call.argument(0);
            case "simdcf.goto", "simdcf.join" -> branch(call, name.endsWith("goto"));
            case "simdcf.savemask" -> code.bitcast(call.argument(0), call.type());
            case "simdcf.unmask", "simdcf.remask" -> code.bitcast(call.argument(1), call.type());
            case "vload" -> code.load(call.values().layout(call.type()), call.argument(0));
            case "vstore" ->
                code.store(call.values().layout(call.argument(0).type()), call.argument(1), call.argument(0));
            case "payload" -> payload(call);
            case "private.base" ->
                code.addressOf(
                        call.type(),
                        ThreadState.stack(Kernel.stackBytes(call.instruction().function())));
            case "read.predef.reg" -> ThreadState.read(code, SpecialRegister.of(call.instruction()));
            case "write.predef.reg" ->
                code.store(
                        Layout.packed(call.type()),
                        ThreadState.address(
                                code, SpecialRegister.of(call.instruction()).toString()),
                        call.argument(1));
            case "print.buffer" -> code.addressOf(call.type(), ThreadState.PRINT_BUFFER);
            case "print.format.index" ->
                code.i32(formats.get().indexOf(Printf.text(call.instruction().operand(0), layout)));
            case "r0" -> code.constant(call.type(), 0);
            case "output", "output.1", "fence", "lsc.fence", "dummy.mov", "yield", "slm.init" -> Reg.VOID;
            case "barrier" -> Reg.noneAfter(() -> code.barrier(Collective.Scope.GROUP));
            default -> {
                GenxOp op = ops.named(call.name());
                yield op == null ? null : new RowCall(call, op).compile();
            }
        };
    }
}
