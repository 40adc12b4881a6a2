package dev.lowerscope.analysis;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The dominator tree of a function, by Cooper, Harvey and Kennedy's iteration. Queries take constant time. */
public final class Dominators {
    private final List<Block> order;
    private final Map<Block, Integer> indices = new HashMap<>();
    private final int[] parent;
    /** A subtree occupies {@code size} places from {@code first} in a preorder of the tree. */
    private final int[] first;

    private final int[] size;

    public Dominators(Function function) {
        order = ControlFlow.reversePostOrder(function);
        order.forEach(block -> indices.put(block, indices.size()));
        parent = new int[order.size()];
        first = new int[order.size()];
        size = new int[order.size()];
        findParents();
        numberTree();
    }

    private void findParents() {
        // The latest first, so that the common ancestor of a long run of early exits climbs that run only once.
        List<int[]> predecessors = order.stream()
                .map(block -> block.predecessors().stream()
                        .filter(this::isReachable)
                        .map(this::index)
                        .sorted(Comparator.reverseOrder())
                        .mapToInt(Integer::intValue)
                        .toArray())
                .toList();
        Arrays.fill(parent, 1, parent.length, -1);
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int block = 1; block < parent.length; block++) {
                int common = -1;
                for (int predecessor : predecessors.get(block)) {
                    if (parent[predecessor] >= 0)
                        common = common < 0 ? predecessor : commonAncestor(common, predecessor);
                }
                changed |= parent[block] != common;
                parent[block] = common;
            }
        }
    }

    private int commonAncestor(int a, int b) {
        while (a != b) {
            if (a > b) a = parent[a];
            else b = parent[b];
        }
        return a;
    }

    /** A parent comes before its children in the order, so two sweeps replace a walk of the tree. */
    private void numberTree() {
        Arrays.fill(size, 1);
        for (int block = size.length - 1; block > 0; block--) size[parent[block]] += size[block];
        int[] taken = new int[size.length];
        for (int block = 1; block < size.length; block++) {
            first[block] = first[parent[block]] + 1 + taken[parent[block]];
            taken[parent[block]] += size[block];
        }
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
        return order.get(parent[index(block)]);
    }

    /** As in LLVM, a block dominates itself, and every block dominates an unreachable one. */
    public boolean dominates(Block above, Block below) {
        if (!isReachable(below)) return true;
        if (!isReachable(above)) return false;
        int distance = first[index(below)] - first[index(above)];
        return distance >= 0 && distance < size[index(above)];
    }
}
