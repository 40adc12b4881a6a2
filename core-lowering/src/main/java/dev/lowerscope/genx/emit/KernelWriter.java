package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.FloatControl;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Listing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one kernel, with the functions that it calls as its subroutines. They all share its variables. */
final class KernelWriter {
    /** A function's label, the variables that its caller fills and reads, and the float control that it sets. */
    record Routine(
            String label,
            Map<Value, Variable> parameters,
            @Nullable Variable result,
            OptionalInt floatControl) {}

    private final GenxContext context;
    private final Kernel kernel;
    private final CallGraph calls;
    private final Variables variables;
    private final Code code;
    private final Inputs inputs;
    private final Map<Function, Routine> routines = new HashMap<>();
    private final Map<Function, Set<Function>> reach = new HashMap<>();
    private @Nullable String surface;
    private @Nullable String sampler;
    private int labels;
    private boolean flushes;

    KernelWriter(GenxContext context, Kernel kernel, CallGraph calls) {
        int registerBytes = context.platform().registerBytes();
        this.context = context;
        this.kernel = kernel;
        this.calls = calls;
        this.variables = new Variables(registerBytes);
        this.code = new Code(variables, registerBytes);
        this.inputs = new Inputs(variables, context.pass().layout(), registerBytes);
    }

    void write(Listing.Writer out) {
        Function entry = kernel.function();
        Set<Function> functions = calls.reachableFrom(entry);
        List<String> attributes = new ArrayList<>();
        for (Function function : functions) {
            try {
                routines.put(function, function == entry ? entryRoutine(functions) : subroutineOf(function));
                if (function == entry) attributes.addAll(KernelAttributes.of(kernel, functions, context.platform()));
            } catch (Rejection rejection) {
                context.pass().refuse(function.origin().span(), rejection);
                return;
            }
        }
        flushes = FloatControl.anyFlushes(functions);
        functions.forEach(function -> new FunctionWriter(context, this, function).write());

        Origin origin = entry.origin();
        out.line(".kernel \"" + kernel.name().replaceAll("[^\\w.$-]", "_") + "\"", origin);
        out.gap();
        variables.write(out);
        inputs.write(out);
        if (inputs.isComposable()) attributes.add("Composable");
        attributes.forEach(attribute -> out.line(".kernel_attr " + attribute, origin));
        code.write(out);
    }

    private Routine entryRoutine(Set<Function> functions) {
        OptionalInt control = FloatControl.of(kernel.function());
        boolean floats = functions.stream()
                .flatMap(function -> function.instructions().stream())
                .anyMatch(instruction -> instruction.mentions(Elements::isFloat));
        Routine routine = routineOf(
                kernel.function(),
                inputs.declare(kernel, functions),
                control.isEmpty() && floats ? OptionalInt.of(FloatControl.IEEE) : control);
        if (routine.result != null) routine.result.direction = "Output";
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
            throw new Rejection(Kind.UNSUPPORTED, "cannot write a kernel that another one calls, as CMCallable asks");
        for (int i = 0; i < function.arguments().size(); i++) {
            if (function.attributes().parameter(i).has("byval")
                    && (startsAt(function) || function.arguments().get(i).isUsed()))
                throw new Rejection(
                        Kind.UNSUPPORTED, "cannot copy a byval argument, as there is no stack", "pass its members");
        }
        Type result = function.signature().result();
        Elements.require(result);
        return new Routine(
                Code.symbol(function) + "_" + newLabel(),
                parameters,
                result.isVoid() ? null : variables.add(result, function.origin()),
                floatControl);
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
        if (callee == null)
            throw new Rejection(Kind.UNSUPPORTED, "cannot call through a pointer or into inline assembly");
        if (!callee.intrinsic().isEmpty())
            throw new Rejection(
                    Kind.UNSUPPORTED,
                    "GenX has no instruction for " + callee.intrinsic(),
                    "a row in your own table can give it one");
        if (callee.isDeclaration())
            throw new Rejection(
                    Kind.UNSUPPORTED, "cannot call " + callee.label() + ", which the module does not define");
        if (!callee.signature().equals(call.callSite().type())
                || callee.signature().variadic())
            throw new Rejection(
                    Kind.UNSUPPORTED,
                    "cannot call " + callee.label() + " as " + call.callSite().type());
        if (reach.computeIfAbsent(callee, calls::reachableFrom).contains(call.function()))
            throw new Rejection(Kind.UNSUPPORTED, "cannot call " + callee.label() + " recursively");
        return routine(callee);
    }

    @Nullable
    Variable implicitInput(Instruction call) {
        return inputs.implicit(call.intrinsic());
    }

    /** The variable that holds a surface's index for the length of one message. */
    String surface() {
        if (surface == null) surface = variables.addSurface(code.origin());
        return surface;
    }

    String sampler() {
        if (sampler == null) sampler = variables.addSampler(code.origin());
        return sampler;
    }

    String newLabel() {
        return "BB_" + labels++;
    }

    Code code() {
        return code;
    }

    Variables variables() {
        return variables;
    }
}
