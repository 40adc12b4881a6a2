package dev.lowerscope.pass;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What some work has changed in a module. It counts instructions only for the window, and those counts hold until the module is changed again. */
public final class Changes {
    private record State(int revision, List<String> qualifiers, List<Instruction> body) {
        static final State ABSENT = new State(-1, List.of(), List.of());

        static State of(Global global, boolean counted) {
            return new State(global.revision(), List.copyOf(global.qualifiers()), counted ? bodyOf(global) : List.of());
        }

        boolean stillHolds(Global global) {
            return revision == global.revision() && qualifiers.equals(global.qualifiers());
        }
    }

    /** Each global that is not as it was, and how it was. */
    private final Map<Global, State> before = new LinkedHashMap<>();

    private final boolean surroundings;

    Changes(IrModule module, boolean counted, Runnable work) {
        List<Object> oldSurroundings = module.surroundings();
        module.globals().forEach(global -> before.put(global, State.of(global, counted)));
        work.run();
        surroundings = !module.surroundings().equals(oldSurroundings);
        for (Global global : module.globals()) {
            if (before.computeIfAbsent(global, added -> State.ABSENT).stillHolds(global)) before.remove(global);
        }
    }

    private static List<Instruction> bodyOf(Global global) {
        return global instanceof Function function ? function.instructions() : List.of();
    }

    /** Whether the module would print as it did. */
    public boolean isEmpty() {
        return before.isEmpty() && !surroundings;
    }

    /** The functions and variables that were added, removed or edited. */
    public Set<Global> globals() {
        return before.keySet();
    }

    public int removedInstructions() {
        return (int) before.values().stream()
                .flatMap(state -> state.body().stream())
                .filter(instruction -> !instruction.isPlaced())
                .count();
    }

    /** How many more instructions there are now. */
    public int growth() {
        return before.entrySet().stream()
                .mapToInt(entry ->
                        bodyOf(entry.getKey()).size() - entry.getValue().body().size())
                .sum();
    }
}
