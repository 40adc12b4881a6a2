package dev.lowerscope.transform.flow;

import static java.util.stream.Collectors.toCollection;

import dev.lowerscope.analysis.Dominators;
import dev.lowerscope.analysis.Loops;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Reachability;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.DeadCode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Gives each cycle one entry, so that it is a loop. The edges into the cycle, and those that close it, go through a new block
 * that hands each on to where it led. That may leave cycles with several entries further inside, for the next round.
 */
public final class Cycles {
    private Cycles() {}

    /** The pass {@code fix-irreducible}. */
    public static void run(PassContext context, Function function) {
        if (function.blocks().size() < 3 || Loops.areReducible(new Dominators(function))) return;
        DeadCode.removeUnreachableBlocks(function);
        Demotion.demotePhis(context, function);
        makeReducible(new Edges(context), function);
        Demotion.repairDominance(context, function);
        Promotion.promoteAll(context, function);
    }

    /** The function must have no phis. */
    public static void makeReducible(Edges edges, Function function) {
        while (mendOutermost(edges, new Dominators(function))) {}
    }

    /** False if there was none to mend. */
    private static boolean mendOutermost(Edges edges, Dominators dominators) {
        Set<Block> remaining = new HashSet<>(dominators.order());
        Map<Block, List<Edges.Edge>> funnelled = new LinkedHashMap<>();
        for (Block first : dominators.order()) {
            if (!remaining.contains(first)) continue;
            List<Edges.Edge> ways = into(first, from -> remaining.contains(from) && !dominators.dominates(first, from));
            if (!ways.isEmpty()) {
                Set<Block> cycle = flood(first, Block::predecessors, flood(first, Block::successors, remaining));
                ways.removeIf(way -> !cycle.contains(way.from()));
                cycle.forEach(block -> ways.addAll(into(block, from -> !cycle.contains(from))));
                funnelled.put(first, ways);
                remaining.removeAll(cycle);
            }
            remaining.remove(first);
        }
        funnelled.forEach((first, ways) -> edges.funnel(ways, first, "one entry into the cycle"));
        return !funnelled.isEmpty();
    }

    private static List<Edges.Edge> into(Block block, Predicate<Block> wanted) {
        return block.predecessors().stream()
                .distinct()
                .filter(wanted)
                .map(from -> new Edges.Edge(from, block))
                .collect(toCollection(ArrayList::new));
    }

    private static Set<Block> flood(
            Block start, java.util.function.Function<Block, List<Block>> neighbours, Set<Block> within) {
        return Reachability.from(
                List.of(start),
                block -> neighbours.apply(block).stream()
                        .filter(within::contains)
                        .toList());
    }
}
