package dev.lowerscope.analysis;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Reachability;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Who calls whom directly. */
public final class CallGraph {
    private final Map<Function, Set<Function>> callees = new HashMap<>();

    private final Map<Function, Boolean> recursive = new HashMap<>();

    public CallGraph(IrModule module) {
        for (Function callee : module.definitions()) {
            for (Instruction user : callee.users()) {
                if (user.calledFunction() == callee)
                    callees.computeIfAbsent(user.function(), unused -> new LinkedHashSet<>())
                            .add(callee);
            }
        }
    }

    /** The function and every defined function that a call of it may run. */
    public Set<Function> reachableFrom(Function root) {
        return Reachability.from(List.of(root), function -> callees.getOrDefault(function, Set.of()));
    }

    /** The same, by way of the callees that are {@code followed} alone. */
    public Set<Function> reachableFrom(Function root, Predicate<Function> followed) {
        return Reachability.from(
                List.of(root),
                function -> callees.getOrDefault(function, Set.of()).stream()
                        .filter(followed)
                        .toList());
    }

    public boolean isRecursive(Function function) {
        return recursive.computeIfAbsent(
                function,
                unused -> callees.getOrDefault(function, Set.of()).stream()
                        .anyMatch(callee -> reachableFrom(callee).contains(function)));
    }
}
