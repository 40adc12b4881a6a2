package dev.lowerscope.genx.emit;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.genx.platform.Composition;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.genx.platform.StackCalls;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.source.Rejection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Which functions of a module are written on their own, and under which names. The others are subroutines of those that call them. */
final class Symbols {
    private final Map<Function, String> names = new LinkedHashMap<>();
    private final Set<Function> written;
    private final CallGraph calls;

    Symbols(IrModule module) {
        calls = new CallGraph(module);
        Set<Function> kernels = Kernel.functionsOf(module);
        List<Function> definitions = module.definitions();
        written = StackCalls.reachableFrom(Stream.concat(
                        definitions.stream().filter(each -> kernels.contains(each) || StackCalls.isExported(each)),
                        module.variables().stream().filter(DataSection::isExported))
                .toList());
        for (Function function : definitions) {
            // The number keeps a name apart from the others, and from the assembler's keywords.
            if (written.contains(function) && StackCalls.isMarked(function) && !kernels.contains(function))
                names.put(
                        function,
                        StackCalls.isExported(function)
                                ? function.label()
                                : Code.symbol(function) + "_F" + names.size());
        }
    }

    Set<Function> stackFunctions() {
        return names.keySet();
    }

    boolean isWritten(Function function) {
        return written.contains(function);
    }

    /** Whether only the loader knows where it lies. */
    static boolean isLinked(Function function) {
        return function.isDeclaration() || StackCalls.isExported(function);
    }

    String nameOf(Function function) {
        String name = function.isDeclaration() && !function.isIntrinsic() ? function.label() : names.get(function);
        if (name == null)
            throw Rejection.unsupported(
                    "cannot take the address of " + function.label(), "only a function for stack calls has one");
        if (!canSpell(name)) throw Rejection.unsupported("vISA cannot spell the name of " + function.label());
        return name;
    }

    /** In quotes, which also keep it apart from the assembler's keywords. */
    static boolean canSpell(String name) {
        return name.matches("[\\w.$@?-]+");
    }

    boolean isStackCall(Instruction call) {
        return StackCalls.hasUnknownCallee(call) || names.containsKey(call.calledFunction());
    }

    boolean isRecursive(Function function) {
        return calls.isRecursive(function);
    }

    /** The function itself comes first. */
    Set<Function> withSubroutines(Function function) {
        return calls.reachableFrom(function, callee -> !names.containsKey(callee) && !Composition.isCallable(callee));
    }
}
