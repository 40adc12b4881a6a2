package dev.lowerscope.spirv.structure;

import dev.lowerscope.analysis.Dominators;
import dev.lowerscope.analysis.Loops;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.transform.flow.Branching;
import dev.lowerscope.transform.flow.Edges;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Makes a long run of early exits the breaks of a loop that never repeats.
 *
 * <pre>if (a) goto out;  x;  if (b) goto out;  y;  out:  →  do { if (a) break;  x;  if (b) break;  y; } while (false);</pre>
 *
 * Left to {@link SelectionShaping}, each exit would nest all that follows it one level deeper.
 */
final class EarlyExits {
    private static final String RULE = "early exits break out of a loop that runs once";

    /** A shorter run reads better as it is. */
    private static final int SHORTEST = 16;

    /** The branches that open the run and that leave it, the deepest last. Unlike their blocks, they outlast a split. */
    private record Run(Instruction first, List<Instruction> exits, Block join) {}

    private final Dominators dominators;
    private final Map<Block, Integer> depths = new HashMap<>();

    private EarlyExits(Function function) {
        dominators = new Dominators(function);
        dominators.order().forEach(block -> depths.put(block, depths.getOrDefault(dominators.parent(block), 0) + 1));
    }

    /** The function must have no phis, and only cycles with one entry. The new loops are added to {@code mustStayInside}. */
    static void run(Edges edges, Function function, Map<Block, List<Block>> mustStayInside) {
        if (function.blocks().stream().noneMatch(EarlyExits::isCrowded)) return;
        EarlyExits finder = new EarlyExits(function);
        List<Run> runs = new ArrayList<>(finder.dominators.order().stream()
                .filter(EarlyExits::isCrowded)
                .flatMap(join -> finder.runTo(join).stream())
                .toList());
        if (runs.isEmpty()) return;
        // A loop of the source must hold all of a run or none of it, since the new back edge would draw the rest in.
        Map<Block, Set<Block>> bodies = finder.innermostBodies(mustStayInside);
        runs.removeIf(
                run -> !bodies.getOrDefault(run.first.block(), Set.of(run.join)).contains(run.join));
        // Of two runs that one branch opens, the longer gets the outer loop.
        Collections.reverse(runs);
        Map<Block, Run> wrapped = new LinkedHashMap<>();
        runs.forEach(run -> wrapped.put(wrap(edges, run), run));
        wrapped.forEach((header, run) -> mustStayInside.put(
                header, run.exits.stream().map(Instruction::block).toList()));
    }

    private static boolean isCrowded(Block join) {
        return join.predecessors().size() >= SHORTEST;
    }

    private Map<Block, Set<Block>> innermostBodies(Map<Block, List<Block>> mustStayInside) {
        Map<Block, Set<Block>> bodies = new HashMap<>();
        for (Block header : Loops.headers(dominators)) {
            Set<Block> body = Loops.body(header, dominators);
            mustStayInside.getOrDefault(header, List.of()).forEach(block -> Loops.grow(body, block));
            body.forEach(block -> bodies.put(block, body));
        }
        return bodies;
    }

    private Optional<Run> runTo(Block join) {
        List<Block> exits = join.predecessors().stream()
                .distinct()
                .filter(from -> !dominators.dominates(join, from))
                .sorted(Comparator.comparing(depths::get))
                .toList();
        Block last = exits.get(exits.size() - 1);
        long levels = exits.stream().map(exit -> forkOf(exit, last)).distinct().count();
        return levels < SHORTEST
                ? Optional.empty()
                : Optional.of(new Run(
                        dominators.parent(join).end(),
                        exits.stream().map(Block::end).toList(),
                        join));
    }

    /** Where the way to an exit leaves that to the last. */
    private Block forkOf(Block exit, Block last) {
        Block fork = exit;
        while (!dominators.dominates(fork, last)) fork = dominators.parent(fork);
        return fork;
    }

    /** Gives the loop's header. */
    private static Block wrap(Edges edges, Run run) {
        Origin origin = edges.context().origin(run.first.span(), RULE);
        Block before = run.first.block();
        Block header = Branching.splitBefore(run.first, origin);
        Branching.terminate(before, Opcode.BR, List.of(header), origin);
        Block latch =
                edges.split(new Edges.Edge(run.exits.get(run.exits.size() - 1).block(), run.join), RULE);
        latch.end().setOperands(List.of(ConstantInt.i1(false), header, run.join));
        return header;
    }
}
