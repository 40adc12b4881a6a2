package dev.lowerscope.analysis;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Reachability;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Who calls whom directly. */
public final class CallGraph {
    private final Map<Function, Set<Function>> callees = new HashMap<>();

    private @Nullable Set<Function> recursive;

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
        if (recursive == null) recursive = findRecursive();
        return recursive.contains(function);
    }

    /** Kosaraju's algorithm: in reverse postorder, what reaches a function and is not yet taken is on a cycle with it. */
    private Set<Function> findRecursive() {
        Map<Function, List<Function>> callers = new HashMap<>();
        callees.forEach((caller, all) -> all.forEach(callee ->
                callers.computeIfAbsent(callee, unused -> new ArrayList<>()).add(caller)));
        Set<Function> taken = new HashSet<>();
        Set<Function> found = new HashSet<>();
        for (Function first :
                ControlFlow.reversePostOrderFrom(callees.keySet(), caller -> callees.getOrDefault(caller, Set.of()))) {
            if (taken.contains(first)) continue;
            Set<Function> cycle = Reachability.from(
                    List.of(first),
                    callee -> callers.getOrDefault(callee, List.of()).stream()
                            .filter(caller -> !taken.contains(caller))
                            .toList());
            taken.addAll(cycle);
            if (cycle.size() > 1 || callees.getOrDefault(first, Set.of()).contains(first)) found.addAll(cycle);
        }
        return found;
    }
}
