package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Masks;
import dev.lowerscope.genx.bale.SimdFlow;
import dev.lowerscope.genx.platform.Composition;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.genx.platform.FloatControl;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.genx.platform.StackCalls;
import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand.Label;
import dev.lowerscope.genx.visa.Operand.Variable;
import dev.lowerscope.genx.visa.VisaKernel;
import dev.lowerscope.genx.visa.VisaKernel.Direction;
import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Emits one kernel, or one function for stack calls, with the functions that it calls as its subroutines. They all share its variables. */
final class KernelEmitter {
    /** A function's label, the variables that its caller fills and reads, and the float control that it sets. */
    record Routine(
            Label label,
            Map<Value, Leaves> parameters,
            @Nullable Leaves result,
            OptionalInt floatControl) {}

    /** The numbers of barriers that a thread group can be given. */
    private static final List<Integer> BARRIER_COUNTS = List.of(1, 2, 4, 8, 16, 24, 32);

    private static final Set<String> BARRIERS = Set.of("llvm.genx.barrier", "llvm.genx.sbarrier");

    private final GenxContext context;
    private final Function entry;
    private final @Nullable Kernel kernel;
    private final Symbols symbols;
    private final RegisterPressure pressure;
    private final boolean wideAddresses;
    private final Variables variables;
    private final Code code;
    private final KernelInputs inputs;
    private final Map<Function, Routine> routines = new HashMap<>();
    private final Map<Map.Entry<Variable.Kind, Integer>, Variable> states = new HashMap<>();
    private int labels;
    private boolean flushes;

    /** {@code kernel} is null if the entry is a function for stack calls. */
    KernelEmitter(
            GenxContext context,
            Function entry,
            @Nullable Kernel kernel,
            Symbols symbols,
            DataSection data,
            RegisterPressure pressure,
            boolean wideAddresses) {
        this.wideAddresses = wideAddresses;
        int registerBytes = context.platform().registerBytes();
        this.context = context;
        this.entry = entry;
        this.kernel = kernel;
        this.symbols = symbols;
        this.pressure = pressure;
        this.variables = new Variables(registerBytes);
        this.code = new Code(variables, registerBytes, symbols, data, kernel == null);
        this.inputs = new KernelInputs(variables, context.pass(), registerBytes, wideAddresses);
    }

    /** Null if a function's arguments or attributes are refused. */
    @Nullable
    VisaKernel emit() {
        Set<Function> functions = symbols.withSubroutines(entry);
        // A function for stack calls runs in the float mode of any caller.
        Collection<Function> around =
                kernel == null ? context.module().definitions() : StackCalls.reachableFrom(List.of(entry));
        VisaKernel.Role role = null;
        String name = "";
        Map<Function, SimdFlow> flows = new HashMap<>();
        for (Function function : functions) {
            SimdFlow flow = flowOf(function);
            if (flow == null) return null;
            flows.put(function, flow);
            try {
                if (function != entry) routines.put(function, subroutineOf(function));
                else if (kernel == null)
                    routines.put(
                            function,
                            new Routine(
                                    newLabel(Code.symbol(function) + "_"), Map.of(), null, FloatControl.of(function)));
                else routines.put(function, entryRoutine(kernel, functions, around));
                if (function != entry) continue;
                name = kernel == null ? symbols.nameOf(entry) : kernel.name();
                role = kernel == null ? callable() : attributes(kernel, around);
            } catch (Rejection rejection) {
                context.pass().refuse(function.span(), rejection);
                return null;
            }
        }
        flushes = FloatControl.anyFlushes(around);
        List<VisaKernel.Function> bodies = functions.stream()
                .map(function -> new FunctionEmitter(context, this, function, requireNonNull(flows.get(function)))
                        .emit(pressure))
                .toList();
        Leaves result = routine(entry).result();
        return new VisaKernel(
                name,
                code.callees(),
                variables.declarations(),
                inputs.declared(),
                result == null ? null : result.at(List.of()),
                requireNonNull(role),
                bodies,
                entry.origin());
    }

    /** Null if its gotos are refused. */
    private @Nullable SimdFlow flowOf(Function function) {
        try {
            return SimdFlow.of(function, kernel == null);
        } catch (Rejection rejection) {
            String remedy = ", and genx-simd-cf-conformance has not made predicates of the masks";
            context.pass().refuse(Masks.branches(function).get(0), rejection.adding(remedy));
            return null;
        }
    }

    private Routine entryRoutine(Kernel started, Set<Function> functions, Collection<Function> reached) {
        if (entry.signature().result().isAggregate())
            throw Rejection.unsupported(
                    "a kernel cannot return " + entry.signature().result());
        OptionalInt control = FloatControl.of(entry);
        boolean floats = reached.stream()
                .flatMap(function -> function.instructions().stream())
                .anyMatch(at -> at.mentions(Elements::isFloat) || StackCalls.hasUnknownCallee(at));
        OptionalInt mode = control.isEmpty() && floats ? OptionalInt.of(FloatControl.IEEE) : control;
        Map<Value, Leaves> parameters = new HashMap<>();
        inputs.declare(started, functions)
                .forEach((argument, variable) -> parameters.put(argument, Leaves.of(variable)));
        if (callsKernel() || Composition.isCallable(entry)) inputs.declareReturnAddress(entry.origin());
        Routine routine = routineOf(entry, parameters, mode);
        if (routine.result != null)
            routine.result.byPath().values().forEach(result -> variables.demands(result).direction = Direction.OUTPUT);
        return routine;
    }

    private Routine subroutineOf(Function function) {
        Map<Value, Leaves> parameters = new HashMap<>();
        for (Argument argument : function.arguments()) {
            Elements.require(argument.type());
            if (argument.isUsed())
                parameters.put(
                        argument,
                        variables.addLeaves(argument.type(), context.pass().layout(), function.origin()));
        }
        return routineOf(function, parameters, FloatControl.of(function));
    }

    private Routine routineOf(Function function, Map<Value, Leaves> parameters, OptionalInt floatControl) {

        Type result = function.signature().result();
        var label = newLabel(Code.symbol(function) + "_");
        var returned = result.isVoid()
                ? null
                : variables.addLeaves(result, context.pass().layout(), function.origin());
        return new Routine(label, parameters, returned, floatControl);
    }

    private VisaKernel.Callable callable() {
        return new VisaKernel.Callable(
                CallingConvention.arguments(context).registers(entry.signature().parameters()),
                CallingConvention.results(context)
                        .registers(List.of(entry.signature().result())),
                StackCalls.isExported(entry) || StackCalls.isAddressTaken(entry));
    }

    /** What the module does not define may wait at a barrier. */
    private VisaKernel.Attributes attributes(Kernel kernel, Collection<Function> functions) {
        Set<String> called = functions.stream()
                .flatMap(function -> function.instructions().stream())
                .map(at -> StackCalls.hasUnknownCallee(at) ? "llvm.genx.barrier" : at.intrinsic())
                .collect(Collectors.toSet());
        long barriers = kernel.namedBarriers() + (Collections.disjoint(called, BARRIERS) ? 0 : 1);
        return new VisaKernel.Attributes(
                Kernel.stackBytes(entry),
                DataLayout.alignUp(kernel.localMemoryBytes(), 1024) / 1024,
                context.platform().registerBytes(),
                barriers > 0 && context.platform().has(Feature.NAMED_BARRIERS) ? granted(barriers) : 0,
                kernel.function().attributes().function().has("CMEntry"),
                barriers == 0 && called.stream().noneMatch(name -> name.endsWith("barrier")),
                inputs.isComposable(),
                callsKernel(),
                Composition.isCallable(entry));
    }

    private boolean callsKernel() {
        return !entry.calls(Composition::isCallable).isEmpty();
    }

    /** The variables that a hand-over fills: those of the outputs, and for another kernel also those of the inputs. */
    Map<Variable, Value> destinations(Instruction handOver) {
        if (kernel == null
                || handOver.function() != entry
                || !requireNonNull(handOver.next()).is(Opcode.RET))
            throw new Rejection(GenxKind.OPERAND, "only a kernel can hand values on, and only as it returns");
        return inputs.destinations(kernel, handOver);
    }

    private static int granted(long barriers) {
        return BARRIER_COUNTS.stream()
                .filter(count -> count >= barriers)
                .findFirst()
                .orElseThrow(() -> new Rejection(Kind.LIMIT, "a kernel has at most 32 barriers, not " + barriers));
    }

    /** Its name, its number of instructions, and the bytes of its variables, its stack and its local memory. */
    List<String> summary(VisaKernel result) {
        LongFunction<String> bytes = count -> count == 0 ? "" : Words.count(count, "byte");
        return List.of(
                result.name(),
                Integer.toString(code.instructions()),
                Words.count(variables.totalBytes(), "byte"),
                bytes.apply(kernel == null ? 0 : Kernel.stackBytes(entry)),
                bytes.apply(kernel == null ? 0 : kernel.localMemoryBytes()));
    }

    /** Whether some of its code runs with denormals flushed. */
    boolean flushes() {
        return flushes;
    }

    boolean hasWideAddresses() {
        return wideAddresses;
    }

    boolean startsAt(Function function) {
        return kernel != null && function == entry;
    }

    boolean isCalledOnStack(Function function) {
        return kernel == null && function == entry;
    }

    Symbols symbols() {
        return symbols;
    }

    Routine routine(Function function) {
        return requireNonNull(routines.get(function));
    }

    /** What the call runs. A subroutine has no stack, so it cannot be running already. */
    Routine subroutine(Instruction call) {
        Function callee = requireNonNull(call.calledFunction());
        if (KernelInputs.isImplicit(callee.intrinsic()) && kernel == null)
            throw Rejection.unsupported(
                    "a stack call does not get the kernel's implicit arguments", "pass the value as an argument");
        if (!callee.intrinsic().isEmpty())
            throw Rejection.unsupported(
                    "GenX has no instruction for " + callee.intrinsic(), "a row in your own table can give it one");
        if (!callee.signature().equals(call.callSite().type())
                || callee.signature().variadic())
            throw Rejection.unsupported(
                    "cannot call " + callee.label() + " as " + call.callSite().type());
        if (symbols.isRecursive(callee)) throw Rejection.unsupported("cannot call " + callee.label() + " recursively");
        return routine(callee);
    }

    @Nullable
    Variable implicitInput(Instruction call) {
        return inputs.implicit(call.intrinsic());
    }

    /** The variable that holds the index of a message's first or second surface, or of its sampler, for the length of that message. */
    Variable state(Variable.Kind kind, int number) {
        return states.computeIfAbsent(
                Map.entry(kind, number), unused -> variables.add(kind, DataType.UD, 1, code.origin()));
    }

    Label newLabel(String prefix) {
        return new Label(prefix + "BB_" + labels++);
    }

    Code code() {
        return code;
    }

    Variables variables() {
        return variables;
    }
}
