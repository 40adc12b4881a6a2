package dev.lowerscope.analysis;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The control-flow graph of a function. */
public final class ControlFlow {
    private ControlFlow() {}

    /** The reachable blocks, each before its successors except along back edges. */
    public static List<Block> reversePostOrder(Function function) {
        return reversePostOrder(function.entry(), Block::successors);
    }

    /** The same in any graph. */
    public static <B> List<B> reversePostOrder(B entry, java.util.function.Function<B, List<B>> edges) {
        return reversePostOrderFrom(List.of(entry), edges);
    }

    /** The same from several roots. */
    public static <B> List<B> reversePostOrderFrom(
            Collection<B> roots, java.util.function.Function<B, ? extends Collection<B>> edges) {
        record Visit<B>(@Nullable B block, Iterator<B> successors) {}
        List<B> order = new ArrayList<>();
        Set<B> seen = new HashSet<>();
        Deque<Visit<B>> path = new ArrayDeque<>(List.of(new Visit<>(null, roots.iterator())));
        while (!path.isEmpty()) {
            Iterator<B> successors = path.element().successors();
            if (!successors.hasNext()) {
                B done = path.pop().block();
                if (done != null) order.add(done);
                continue;
            }
            B next = successors.next();
            if (seen.add(next)) path.push(new Visit<>(next, edges.apply(next).iterator()));
        }
        Collections.reverse(order);
        return order;
    }

    /** The reachable blocks as near to the order of the text as puts each after one that leads to it, and so after its dominators. */
    public static List<Block> layout(Function function) {
        Map<Block, Integer> unreached = new HashMap<>();
        List<Block> written = function.blocks();
        written.stream().skip(1).forEach(block -> unreached.put(block, unreached.size() + 1));
        List<Block> order = new ArrayList<>();
        for (PriorityQueue<Integer> reached = new PriorityQueue<>(List.of(0)); !reached.isEmpty(); ) {
            Block block = written.get(reached.remove());
            order.add(block);
            block.successors().stream()
                    .map(unreached::remove)
                    .filter(Objects::nonNull)
                    .forEach(reached::add);
        }
        return order;
    }

    /** The reachable instructions, each after those that it uses, phis apart. */
    public static List<Instruction> instructionsInOrder(Function function) {
        List<Block> order = reversePostOrder(function);
        if (order.equals(function.blocks())) return function.instructions();
        List<Instruction> all = new ArrayList<>();
        for (Block block : order) all.addAll(block.instructions());
        return all;
    }
}
