package dev.lowerscope.analysis;

import dev.lowerscope.ir.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The dominator tree of a graph whose nodes are numbered in reverse postorder, by Cooper, Harvey and Kennedy's iteration. Queries
 * take constant time.
 */
final class DominatorTree {
    private final int[] parent;

    /** A subtree occupies {@code size} places from {@code first} in a preorder of the tree. */
    private final int[] first;

    private final int[] size;

    /** Each node's predecessors are in rising order. */
    DominatorTree(List<int[]> predecessors) {
        parent = new int[predecessors.size()];
        first = new int[parent.length];
        size = new int[parent.length];
        Arrays.fill(parent, 1, parent.length, -1);
        sweep(predecessors);
        numberTree();
        // Another sweep would climb each loop to its header. Only a cycle with several entries needs that.
        if (IntStream.range(0, parent.length).allMatch(node -> isOnlyEntry(node, predecessors.get(node)))) return;
        for (boolean changed = true; changed; ) changed = sweep(predecessors);
        numberTree();
    }

    /** Tells whether any node got another parent. */
    private boolean sweep(List<int[]> predecessors) {
        boolean changed = false;
        for (int node = 1; node < parent.length; node++) {
            int[] from = predecessors.get(node);
            int common = -1;
            // The latest first, so that the common ancestor of a long run of early exits climbs that run only once.
            for (int i = from.length - 1; i >= 0; i--) {
                if (parent[from[i]] >= 0) common = common < 0 ? from[i] : commonAncestor(common, from[i]);
            }
            changed |= parent[node] != common;
            parent[node] = common;
        }
        return changed;
    }

    private boolean isOnlyEntry(int node, int[] predecessors) {
        for (int from : predecessors) {
            if (from >= node && !dominates(node, from)) return false;
        }
        return true;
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
        for (int node = size.length - 1; node > 0; node--) size[parent[node]] += size[node];
        int[] taken = new int[size.length];
        for (int node = 1; node < size.length; node++) {
            first[node] = first[parent[node]] + 1 + taken[parent[node]];
            taken[parent[node]] += size[node];
        }
    }

    /** The root is its own. */
    int parent(int node) {
        return parent[node];
    }

    boolean dominates(int above, int below) {
        int distance = first[below] - first[above];
        return distance >= 0 && distance < size[above];
    }

    /** The numbers of those nodes that have one, in rising order. */
    static int[] numbers(List<? extends Value> nodes, Map<? extends Value, Integer> numbers) {
        int[] found = new int[nodes.size()];
        int count = 0;
        for (Value node : nodes) {
            Integer number = numbers.get(node);
            if (number != null) found[count++] = number;
        }
        Arrays.sort(found, 0, count);
        return count == found.length ? found : Arrays.copyOf(found, count);
    }
}
