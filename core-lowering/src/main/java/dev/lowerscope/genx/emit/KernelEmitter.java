package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.genx.platform.FloatControl;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.genx.visa.DataType;
import dev.lowerscope.genx.visa.Operand.Label;
import dev.lowerscope.genx.visa.Operand.Variable;
import dev.lowerscope.genx.visa.VisaKernel;
import dev.lowerscope.genx.visa.VisaKernel.Direction;
import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Emits one kernel, with the functions that it calls as its subroutines. They all share its variables. */
final class KernelEmitter {
    /** A function's label, the variables that its caller fills and reads, and the float control that it sets. */
    record Routine(
            Label label,
            Map<Value, Variable> parameters,
            @Nullable Variable result,
            OptionalInt floatControl) {}

    /** The numbers of barriers that a thread group can be given. */
    private static final List<Integer> BARRIER_COUNTS = List.of(1, 2, 4, 8, 16, 24, 32);

    private static final Set<String> BARRIERS = Set.of("llvm.genx.barrier", "llvm.genx.sbarrier");

    private final GenxContext context;
    private final Kernel kernel;
    private final CallGraph calls;
    private final Variables variables;
    private final Code code;
    private final KernelInputs inputs;
    private final Map<Function, Routine> routines = new HashMap<>();
    private final Map<Function, Set<Function>> reach = new HashMap<>();
    private final Map<Variable.Kind, Variable> states = new EnumMap<>(Variable.Kind.class);
    private int labels;
    private boolean flushes;

    KernelEmitter(GenxContext context, Kernel kernel, CallGraph calls) {
        int registerBytes = context.platform().registerBytes();
        this.context = context;
        this.kernel = kernel;
        this.calls = calls;
        this.variables = new Variables(registerBytes);
        this.code = new Code(variables, registerBytes);
        this.inputs = new KernelInputs(variables, context.pass().layout(), registerBytes);
    }

    /** Null if a function's arguments or attributes are refused. */
    @Nullable
    VisaKernel emit() {
        Function entry = kernel.function();
        Set<Function> functions = calls.reachableFrom(entry);
        VisaKernel.Attributes attributes = null;
        for (Function function : functions) {
            try {
                routines.put(function, function == entry ? entryRoutine(functions) : subroutineOf(function));
                if (function == entry) attributes = attributes(functions);
            } catch (Rejection rejection) {
                context.pass().refuse(function.span(), rejection);
                return null;
            }
        }
        flushes = FloatControl.anyFlushes(functions);
        List<VisaKernel.Function> bodies = functions.stream()
                .map(function -> new FunctionEmitter(context, this, function).emit())
                .toList();
        return new VisaKernel(
                kernel.name(),
                variables.declarations(),
                inputs.declared(),
                routine(entry).result(),
                requireNonNull(attributes),
                bodies,
                entry.origin());
    }

    private Routine entryRoutine(Set<Function> functions) {
        OptionalInt control = FloatControl.of(kernel.function());
        boolean floats = functions.stream()
                .flatMap(function -> function.instructions().stream())
                .anyMatch(instruction -> instruction.mentions(Elements::isFloat));
        OptionalInt mode = control.isEmpty() && floats ? OptionalInt.of(FloatControl.IEEE) : control;
        Routine routine = routineOf(kernel.function(), inputs.declare(kernel, functions), mode);
        if (routine.result != null) variables.demands(routine.result).direction = Direction.OUTPUT;
        return routine;
    }

    private Routine subroutineOf(Function function) {
        Map<Value, Variable> parameters = new HashMap<>();
        for (Argument argument : function.arguments()) {
            Elements.require(argument.type());
            if (argument.isUsed()) parameters.put(argument, variables.add(argument.type(), function.origin()));
        }
        return routineOf(function, parameters, FloatControl.of(function));
    }

    private Routine routineOf(Function function, Map<Value, Variable> parameters, OptionalInt floatControl) {
        if (function.attributes().function().has("CMCallable"))
            throw Rejection.unsupported("cannot write a kernel that another one calls, as CMCallable asks");
        for (int i = 0; i < function.arguments().size(); i++) {
            if (function.attributes().parameter(i).has("byval")
                    && (startsAt(function) || function.arguments().get(i).isUsed()))
                throw Rejection.unsupported("cannot copy a byval argument, as there is no stack", "pass its members");
        }
        Type result = function.signature().result();
        Elements.require(result);
        var label = newLabel(Code.symbol(function) + "_");
        var returned = result.isVoid() ? null : variables.add(result, function.origin());
        return new Routine(label, parameters, returned, floatControl);
    }

    private VisaKernel.Attributes attributes(Set<Function> functions) {
        Set<String> called = functions.stream()
                .flatMap(function -> function.instructions().stream())
                .map(Instruction::intrinsic)
                .collect(Collectors.toSet());
        long barriers = kernel.namedBarriers() + (Collections.disjoint(called, BARRIERS) ? 0 : 1);
        return new VisaKernel.Attributes(
                DataLayout.alignUp(kernel.localMemoryBytes(), 1024) / 1024,
                context.platform().registerBytes(),
                barriers > 0 && context.platform().has(Feature.NAMED_BARRIERS) ? granted(barriers) : 0,
                kernel.function().attributes().function().has("CMEntry"),
                barriers == 0 && called.stream().noneMatch(name -> name.endsWith("barrier")),
                inputs.isComposable());
    }

    private static int granted(long barriers) {
        return BARRIER_COUNTS.stream()
                .filter(count -> count >= barriers)
                .findFirst()
                .orElseThrow(() -> new Rejection(Kind.LIMIT, "a kernel has at most 32 barriers, not " + barriers));
    }

    /** Its name, its number of instructions, and the bytes of its variables. */
    List<String> summary() {
        return List.of(
                kernel.name(), Integer.toString(code.instructions()), Words.count(variables.totalBytes(), "byte"));
    }

    /** Whether some of its code runs with denormals flushed. */
    boolean flushes() {
        return flushes;
    }

    boolean startsAt(Function function) {
        return function == kernel.function();
    }

    Routine routine(Function function) {
        return requireNonNull(routines.get(function));
    }

    /** What the call runs. A subroutine has no stack, so it cannot be running already. */
    Routine subroutine(Instruction call) {
        Function callee = call.calledFunction();
        if (callee == null) throw Rejection.unsupported("cannot call through a pointer or into inline assembly");
        if (!callee.intrinsic().isEmpty())
            throw Rejection.unsupported(
                    "GenX has no instruction for " + callee.intrinsic(), "a row in your own table can give it one");
        if (callee.isDeclaration())
            throw Rejection.unsupported("cannot call " + callee.label() + ", which the module does not define");
        if (!callee.signature().equals(call.callSite().type())
                || callee.signature().variadic())
            throw Rejection.unsupported(
                    "cannot call " + callee.label() + " as " + call.callSite().type());
        if (reach.computeIfAbsent(callee, calls::reachableFrom).contains(call.function()))
            throw Rejection.unsupported("cannot call " + callee.label() + " recursively");
        return routine(callee);
    }

    @Nullable
    Variable implicitInput(Instruction call) {
        return inputs.implicit(call.intrinsic());
    }

    /** The variable that holds the index of a surface or a sampler for the length of one message. */
    Variable state(Variable.Kind kind) {
        return states.computeIfAbsent(kind, unused -> variables.add(kind, DataType.UD, 1, code.origin()));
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
