package dev.lowerscope.spirv.structure;

import dev.lowerscope.analysis.Dominators;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.flow.Branching;
import dev.lowerscope.transform.flow.Demotion;
import dev.lowerscope.transform.flow.Edges;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes a run of cases that each fall into the next a row of tests.
 *
 * <pre>switch (x) { case 5: a; case 2: b; case 9: c; }  →  first = 0, 1 or 2;  if (first ≤ 0) a;  if (first ≤ 1) b;  c;</pre>
 *
 * Left to {@link SelectionShaping}, each case would be followed by a switch over all that come after it.
 */
final class Fallthroughs {
    private static final String RULE = "cases that fall through are tested in turn";

    /** A shorter run reads better as it is. */
    private static final int SHORTEST = 4;

    private Fallthroughs() {}

    /** The function must have no phis, and only cycles with one entry. */
    static void run(Edges edges, Function function) {
        List<Instruction> switches = function.instructions(Opcode.SWITCH);
        if (switches.isEmpty()) return;
        Dominators dominators = new Dominators(function);
        Map<Instruction, List<List<Case>>> runs = new LinkedHashMap<>();
        switches.forEach(choice -> runs.put(choice, runsOf(choice.block(), dominators)));
        runs.forEach((choice, all) -> {
            Map<Edges.Edge, Block> moved = new LinkedHashMap<>();
            all.forEach(run -> testInTurn(edges, choice, run, moved));
            Edges.redirect(moved);
        });
    }

    /** {@code fallers} are the blocks of the case before it that lead to it. */
    private record Case(Block first, List<Block> fallers) {}

    private static List<List<Case>> runsOf(Block header, Dominators dominators) {
        Set<Block> targets = new LinkedHashSet<>(header.successors());
        targets.removeIf(target -> target == header || dominators.parent(target) != header);
        Map<Block, Case> following = new HashMap<>();
        List<Block> starts = new ArrayList<>();
        for (Block target : targets) {
            List<Block> fallers = target.predecessors().stream()
                    .distinct()
                    .filter(from -> from != header && !dominators.dominates(target, from))
                    .toList();
            Block earlier = fallers.isEmpty() ? header : armOf(fallers.get(0), header, dominators);
            boolean follows = targets.contains(earlier)
                    && !following.containsKey(earlier)
                    && fallers.stream()
                            .allMatch(from -> dominators.dominates(earlier, from)
                                    && !from.end().is(Opcode.SWITCH));
            if (follows) following.put(earlier, new Case(target, fallers));
            else if (fallers.isEmpty()) starts.add(target);
        }
        return starts.stream()
                .map(start -> Stream.iterate(
                                new Case(start, List.of()), Objects::nonNull, each -> following.get(each.first()))
                        .toList())
                .filter(run -> run.size() >= SHORTEST)
                .toList();
    }

    private static Block armOf(Block block, Block header, Dominators dominators) {
        Block arm = block;
        while (dominators.parent(arm) != header) arm = dominators.parent(arm);
        return arm;
    }

    private static void testInTurn(Edges edges, Instruction choice, List<Case> run, Map<Edges.Edge, Block> moved) {
        PassContext context = edges.context();
        Instruction slot = Demotion.newSlot(context, choice, IntType.I32, "first");
        Block next = run.get(run.size() - 1).first();
        for (int i = run.size() - 2; i >= 0; i--) {
            Case own = run.get(i);
            Block test = edges.newBlock(own.first(), ".test", RULE, own.first());
            IrBuilder builder = context.before(test.end(), RULE);
            Value reached = builder.compare(Condition.ULE, builder.load(IntType.I32, slot, 0), i);
            test.end().erase();
            Branching.terminate(test, Opcode.BR, List.of(reached, own.first(), next), test.origin());
            own.fallers().forEach(from -> moved.put(new Edges.Edge(from, own.first()), test));
            next = test;
        }
        for (int i = 0; i < run.size(); i++) {
            Block entry = edges.newBlock(run.get(i).first(), ".case", RULE, next);
            context.before(entry.end(), RULE).store(ConstantInt.i32(i), slot, 0);
            moved.put(new Edges.Edge(choice.block(), run.get(i).first()), entry);
        }
    }
}
