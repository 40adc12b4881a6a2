package dev.lowerscope.analysis;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** For each block, the nearest other through which all its paths to the function's end lead. */
public final class PostDominators {
    /** The function itself stands for its end. */
    private final List<Value> order;

    private final Map<Value, Integer> indices = new HashMap<>();
    private final DominatorTree tree;

    public PostDominators(Function function) {
        List<Value> ends = function.blocks().stream()
                .filter(block -> block.successors().isEmpty())
                .map(Value.class::cast)
                .toList();
        order = ControlFlow.<Value>reversePostOrder(
                function, node -> node instanceof Block block ? List.copyOf(block.predecessors()) : ends);
        order.forEach(node -> indices.put(node, indices.size()));
        tree = new DominatorTree(order.stream()
                .map(node -> node instanceof Block block && !block.successors().isEmpty()
                        ? DominatorTree.numbers(block.successors(), indices)
                        : new int[] {0})
                .toList());
    }

    /** Empty if its paths end apart, or never. */
    public Optional<Block> parent(Block block) {
        return order.get(tree.parent(indices.getOrDefault(block, 0))) instanceof Block parent
                ? Optional.of(parent)
                : Optional.empty();
    }
}
