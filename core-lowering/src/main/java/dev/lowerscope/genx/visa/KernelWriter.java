package dev.lowerscope.genx.visa;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.DataLayout;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Listing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one kernel, with the functions that it calls as its subroutines. They all share its variables. */
final class KernelWriter {
    /** A function's label, and the variables that its caller fills and reads. */
    record Routine(
            String label,
            Map<Value, Variable> parameters,
            @Nullable Variable result) {}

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

    KernelWriter(GenxContext context, Kernel kernel, CallGraph calls) {
        int registerBytes = context.platform().registerBytes();
        this.context = context;
        this.kernel = kernel;
        this.calls = calls;
        this.variables = new Variables(registerBytes);
        this.code = new Code(variables, registerBytes);
        this.inputs = new Inputs(variables, registerBytes);
    }

    void write(Listing.Writer out) {
        Function entry = kernel.function();
        Set<Function> functions = calls.reachableFrom(entry);
        for (Function function : functions) {
            try {
                routines.put(function, function == entry ? entryRoutine(functions) : subroutineOf(function));
            } catch (Rejection rejection) {
                context.pass().refuse(function.origin().span(), rejection);
                return;
            }
        }
        functions.forEach(function -> new FunctionWriter(context, this, function).write());

        Origin origin = entry.origin();
        out.line(".kernel \"" + Code.identifier(kernel.name()) + "\"", origin);
        out.gap();
        variables.write(out);
        inputs.write(out);
        out.line(".kernel_attr SLMSize=" + DataLayout.alignUp(kernel.localMemoryBytes(), 1024) / 1024, origin);
        out.line(".kernel_attr PerThreadInputSize=" + context.platform().registerBytes(), origin);
        out.line(".kernel_attr Target=\"cm\"", origin);
        if (functions.stream()
                .flatMap(function -> function.instructions().stream())
                .noneMatch(call -> call.intrinsic().endsWith("barrier"))) out.line(".kernel_attr NoBarrier", origin);
        code.write(out);
    }

    private Routine entryRoutine(Set<Function> functions) {
        Routine routine = routineOf(kernel.function(), inputs.declare(kernel, functions));
        if (routine.result != null) routine.result.output = true;
        return routine;
    }

    private Routine subroutineOf(Function function) {
        Map<Value, Variable> parameters = new HashMap<>();
        for (Argument argument : function.arguments()) {
            Elements.require(argument.type());
            if (argument.isUsed()) parameters.put(argument, variables.add(argument.type(), function.origin()));
        }
        return routineOf(function, parameters);
    }

    private Routine routineOf(Function function, Map<Value, Variable> parameters) {
        Type result = function.signature().result();
        Elements.require(result);
        return new Routine(
                Code.symbol(function) + "_" + newLabel(),
                parameters,
                result.isVoid() ? null : variables.add(result, function.origin()));
    }

    /** Its name, its number of instructions, and the bytes of its variables. */
    List<String> summary() {
        return List.of(
                kernel.name(), Integer.toString(code.instructions()), Words.count(variables.totalBytes(), "byte"));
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
