package dev.lowerscope.genx.run;

import dev.lowerscope.genx.passes.BindingTable;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.genx.platform.KernelArgument;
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
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.ThreadQuery;
import dev.lowerscope.run.llvm.Call;
import dev.lowerscope.run.llvm.Dialect;
import dev.lowerscope.run.llvm.Values;
import dev.lowerscope.run.machine.Api;
import dev.lowerscope.run.machine.Collective;
import dev.lowerscope.run.machine.Entry;
import dev.lowerscope.run.machine.FloatMode;
import dev.lowerscope.run.machine.Invocation;
import dev.lowerscope.run.machine.Parameter;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.pipeline.Grid;
import java.util.ArrayList;
import java.util.HashMap;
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

    /** {@code ops} is the bundled table, since an intrinsic means what it does whatever a user's rows make of it. */
    public GenxDialect(IrModule module, DataLayout layout, GenxOps ops) {
        super(module, layout, GENX);
        this.ops = ops;
        Kernel.of(module).forEach(kernel -> kernels.put(kernel.function(), kernel));
    }

    /** What the runtime supplies under one of vISA's numbers for an implicit argument. */
    static long implicit(int number, Invocation thread, int lane) {
        return IMPLICIT.containsKey(number) ? IMPLICIT.get(number).of(thread, lane) : 0;
    }

    @Override
    public Start start(Function function) {
        if (!Kernel.declaredIn(module).contains(kernels.get(function))) return Start.FUNCTION;
        boolean grouped = module.functions().stream()
                .anyMatch(callee -> callee.intrinsic().startsWith("llvm.genx.local.id"));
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
    public boolean reliesOnAlignment() {
        return true;
    }

    @Override
    public @Nullable FloatMode mode(Function function) {
        FloatMode controlled = controlledMode(function);
        return controlled != null ? controlled : super.mode(function);
    }

    /** The loader finds a variable without a first value by its name. */
    @Override
    public @Nullable Reg address(Values values, GlobalVariable global) {
        boolean linked = global.addressSpace() != GROUP_SPACE && firstValue(global) == null;
        return linked ? values.code.startOf(global.type(), values.code.namedBuffer(global.label())) : null;
    }

    @Override
    public @Nullable Reg call(Call call) {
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
            case "constantpred" -> call.argument(0);
            case "r0" -> code.constant(call.type(), 0);
            case "fence", "lsc.fence", "dummy.mov", "yield" -> Reg.VOID;
            case "barrier" -> Reg.noneAfter(() -> code.barrier(Collective.Scope.GROUP));
            default -> {
                GenxOp op = ops.named(call.name());
                yield op == null ? null : new RowCall(call, op).compile();
            }
        };
    }
}
