package dev.lowerscope.spirv.structure;

import dev.lowerscope.analysis.Dominators;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How the branches of a function nest, read from its dominator tree. Shaping a branch walks all of its arms, so without this
 * a long run of early exits would be walked once for each of them.
 */
final class Nesting {
    /** SPIR-V's own limit. */
    private static final int DEEPEST = 1023;

    private final Map<Block, LoopShaping.Loop> loops;
    private final Map<Block, Block> headerByMerge = new HashMap<>();
    /** Where breaks and continues lead. */
    private final Set<Block> jumpTargets = new HashSet<>();

    private final Dominators dominators;
    private final List<Block> order;
    private final Set<Block> parting = new HashSet<>();

    Nesting(Function function, Map<Block, LoopShaping.Loop> loops) {
        this.loops = loops;
        for (LoopShaping.Loop loop : loops.values()) {
            jumpTargets.add(loop.continuing());
            if (loop.merge() != null) headerByMerge.put(loop.merge(), loop.header());
        }
        jumpTargets.addAll(headerByMerge.keySet());
        dominators = new Dominators(function);
        order = dominators.order();
        findParting();
    }

    static void checkDepth(Block block, int depth) {
        if (depth > DEEPEST)
            throw new Rejection(
                    Kind.LIMIT,
                    block.end().span(),
                    "SPIR-V nests control flow at most " + Words.count(DEEPEST, "level") + " deep");
    }

    boolean isLoopMerge(Block block) {
        return headerByMerge.containsKey(block);
    }

    /** Whether each arm of the branch ends in jumps and returns alone. */
    boolean partsForGood(Block branch) {
        return parting.contains(branch);
    }

    /** Refuses what is too deep as it stands. Shaping may add levels. */
    void checkDepths() {
        Map<Block, Integer> depths = new HashMap<>();
        Set<Block> entered = new HashSet<>();
        for (Block block : order) {
            boolean opensLevel = entered.contains(block) && arrivals(block).size() == 1;
            int depth = depths.getOrDefault(parent(block), 0) + (opensLevel ? 1 : 0);
            checkDepth(block, depth);
            depths.put(block, depth);
            entered.addAll(innerTargets(block));
        }
    }

    private void findParting() {
        // For each block, the highest branch whose arms meet by an edge from that block or below it.
        Map<Block, Block> highest = new HashMap<>();
        for (Block join : order) {
            if (jumpTargets.contains(join)) continue;
            List<Block> arrivals = arrivals(join);
            if (arrivals.size() > 1) arrivals.forEach(from -> highest.merge(from, parent(join), this::higher));
        }
        for (int i = order.size() - 1; i >= 0; i--) {
            Block block = order.get(i);
            Block branch = highest.get(block);
            if (branch == null) parting.add(block);
            else if (branch != block) highest.merge(parent(block), branch, this::higher);
        }
    }

    /** The successors that lie a level deeper, unless another path leads to them too. */
    private List<Block> innerTargets(Block block) {
        List<Block> targets = block.successors();
        if (loops.containsKey(block)) return targets;
        List<Block> onward = targets.stream()
                .distinct()
                .filter(to -> !jumpTargets.contains(to))
                .toList();
        if (onward.size() < 2) return List.of();
        if (!partsForGood(block)) return onward;
        Block following = targets.get(targets.size() - 1);
        return onward.stream().filter(to -> to != following).toList();
    }

    /** The predecessors, but for a back edge. */
    private List<Block> arrivals(Block block) {
        return block.predecessors().stream()
                .distinct()
                .filter(from -> !dominators.dominates(block, from))
                .toList();
    }

    /** A loop counts as a step from its header to its merge. */
    private Block parent(Block block) {
        return headerByMerge.getOrDefault(block, dominators.parent(block));
    }

    private Block higher(Block a, Block b) {
        return dominators.dominates(a, b) ? a : b;
    }
}
