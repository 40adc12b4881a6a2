package dev.lowerscope.spirv.module;

import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists on each entry point the variables that its functions use. */
public final class Interfaces {
    /** For each function, the functions and the module's own instructions that it names. */
    private final Map<Op, Set<Op>> mentions = new HashMap<>();

    private final SpirvModule module;

    private Interfaces(SpirvModule module) {
        this.module = module;
        Set<Op> globals = new HashSet<>(module.part(SpirvModule.Part.GLOBALS));
        Set<Op> current = new HashSet<>();
        for (Op op : module.part(SpirvModule.Part.DEFINITIONS)) {
            if (op.is(Spv.OpFunction)) {
                current = new LinkedHashSet<>();
                mentions.put(op, current);
            }
            for (int i = 0; i < op.operandCount(); i++) {
                if (op.operand(i) instanceof Op named && (named.is(Spv.OpFunction) || globals.contains(named)))
                    current.add(named);
            }
        }
    }

    /** The module must have its version, because before 1.4 only inputs and outputs are listed. */
    public static void complete(SpirvModule module) {
        if (module.part(SpirvModule.Part.ENTRY_POINTS).isEmpty()
                || module.part(SpirvModule.Part.GLOBALS).stream().noneMatch(Op::isVariable)) return;
        Interfaces interfaces = new Interfaces(module);
        for (Op entry : module.part(SpirvModule.Part.ENTRY_POINTS))
            interfaces.variablesOf(entry.op(1)).forEach(entry::add);
    }

    private List<Op> variablesOf(Op function) {
        Set<Op> reached = new LinkedHashSet<>();
        Deque<Operand> waiting = new ArrayDeque<>(List.of(function));
        while (!waiting.isEmpty()) {
            if (waiting.pop() instanceof Op op && reached.add(op))
                waiting.addAll(mentions.containsKey(op) ? mentions.get(op) : op.operands());
        }
        return reached.stream()
                .filter(op -> op.isVariable()
                        && (module.version() >= 4
                                || op.enumerant(0).equals("Input")
                                || op.enumerant(0).equals("Output")))
                .toList();
    }
}
