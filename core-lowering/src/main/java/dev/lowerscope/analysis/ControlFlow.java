package dev.lowerscope.analysis;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** The control-flow graph of a function. */
public final class ControlFlow {
    private ControlFlow() {}

    /** The reachable blocks, each before its successors except along back edges. */
    public static List<Block> reversePostOrder(Function function) {
        return reversePostOrder(function.entry(), Block::successors);
    }

    /** The same in any graph. */
    public static <B> List<B> reversePostOrder(B entry, java.util.function.Function<B, List<B>> edges) {
        record Visit<B>(B block, Iterator<B> successors) {}
        List<B> order = new ArrayList<>();
        Set<B> seen = new HashSet<>(List.of(entry));
        Deque<Visit<B>> path =
                new ArrayDeque<>(List.of(new Visit<>(entry, edges.apply(entry).iterator())));
        while (!path.isEmpty()) {
            Iterator<B> successors = path.element().successors();
            if (!successors.hasNext()) {
                order.add(path.pop().block());
                continue;
            }
            B next = successors.next();
            if (seen.add(next)) path.push(new Visit<>(next, edges.apply(next).iterator()));
        }
        Collections.reverse(order);
        return order;
    }

    /** The reachable instructions, each after those that it uses, phis apart. */
    public static List<Instruction> instructionsInOrder(Function function) {
        List<Instruction> all = new ArrayList<>();
        for (Block block : reversePostOrder(function)) all.addAll(block.instructions());
        return all;
    }
}
