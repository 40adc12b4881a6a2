package dev.lowerscope.analysis;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The dominator tree of a function. Queries take constant time. */
public final class Dominators {
    private final List<Block> order;
    private final Map<Block, Integer> indices = new HashMap<>();
    private final DominatorTree tree;

    public Dominators(Function function) {
        order = ControlFlow.reversePostOrder(function);
        order.forEach(block -> indices.put(block, indices.size()));
        tree = new DominatorTree(order.stream()
                .map(block -> DominatorTree.numbers(block.predecessors(), indices))
                .toList());
    }

    private int index(Block block) {
        return requireNonNull(indices.get(block));
    }

    /** The reachable blocks in reverse postorder. */
    public List<Block> order() {
        return Collections.unmodifiableList(order);
    }

    public boolean isReachable(Block block) {
        return indices.containsKey(block);
    }

    /** The immediate dominator of a reachable block. The entry is its own. */
    public Block parent(Block block) {
        return order.get(tree.parent(index(block)));
    }

    /** As in LLVM, a block dominates itself, and every block dominates an unreachable one. */
    public boolean dominates(Block above, Block below) {
        Integer lower = indices.get(below);
        Integer upper = indices.get(above);
        return lower == null || (upper != null && tree.dominates(upper, lower));
    }
}
