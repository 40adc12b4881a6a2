package dev.lowerscope.spirv.structure;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.Dominators;
import dev.lowerscope.analysis.Loops;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.transform.flow.Edges;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each loop a header that only enters it, one block that continues it, and one by which it is left. */
final class LoopShaping {
    /** {@code merge} is null for a loop that only a return leaves, or nothing. */
    record Loop(Block header, Block continuing, @Nullable Block merge) {}

    private final Edges edges;
    private final Map<Block, List<Block>> mustStayInside;
    /** By the block that the back edges led to. */
    private final Map<Block, Block> continuing = new HashMap<>();

    private final Set<Block> allContinuing = new HashSet<>();
    private final Map<Block, Loop> loops = new LinkedHashMap<>();

    /** For each shaped loop's header, all of its blocks and its merge. */
    private final Map<Block, List<Block>> extents = new HashMap<>();

    private LoopShaping(Edges edges, Map<Block, List<Block>> mustStayInside) {
        this.edges = edges;
        this.mustStayInside = mustStayInside;
    }

    /** By their new headers. Inner loops go first, so that the outer ones see their single exit. */
    static Map<Block, Loop> run(Edges edges, Function function, Map<Block, List<Block>> mustStayInside) {
        Dominators dominators = new Dominators(function);
        List<Block> headers = Loops.headers(dominators);
        LoopShaping shaping = new LoopShaping(edges, mustStayInside);
        Map<Block, List<Block>> latches = new HashMap<>();
        headers.forEach(header -> latches.put(
                header,
                header.predecessors().stream()
                        .distinct()
                        .filter(from -> dominators.dominates(header, from))
                        .toList()));
        for (Block header : headers) {
            Block next = edges.newBlock(header, ".continue", "one back edge", header);
            requireNonNull(latches.get(header)).forEach(latch -> Edges.redirect(new Edges.Edge(latch, header), next));
            shaping.continuing.put(header, next);
            shaping.allContinuing.add(next);
        }
        for (int i = headers.size() - 1; i >= 0; i--) shaping.shape(headers.get(i));
        return shaping.loops;
    }

    private void shape(Block first) {
        Block last = requireNonNull(continuing.get(first));
        Set<Block> body = bodyOf(first, last);
        List<Block> entries = first.predecessors().stream().distinct().toList();
        Block header = edges.newBlock(first, ".header", "loop header", first);
        entries.forEach(from -> Edges.redirect(new Edges.Edge(from, first), header));
        body.add(header);
        List<Edges.Edge> exits = body.stream()
                .flatMap(from -> from.successors().stream()
                        .distinct()
                        .filter(to -> !body.contains(to))
                        .map(to -> new Edges.Edge(from, to)))
                .toList();
        List<Edges.Edge> breaks = edges.withEarlyReturns(exits, unused -> false);
        List<Block> targets = Edges.targets(breaks);
        boolean isOwn = targets.size() == 1
                && body.containsAll(targets.get(0).predecessors())
                && !allContinuing.contains(targets.get(0));
        Block merge = targets.isEmpty()
                ? null
                : isOwn ? targets.get(0) : edges.funnel(breaks, first, "one exit from the loop");
        // What lies between the body and the merge, early returns included, is part of the loop too.
        List<Block> extent = new ArrayList<>(body);
        exits.forEach(exit -> extent.addAll(exit.from().successors()));
        extents.put(header, extent);
        loops.put(header, new Loop(header, last, merge));
    }

    /** All that reaches the back edge, or a block that must stay inside, without passing the header. */
    private Set<Block> bodyOf(Block header, Block last) {
        Set<Block> body = new LinkedHashSet<>(List.of(header));
        Deque<Block> waiting = new ArrayDeque<>(List.of(last));
        waiting.addAll(mustStayInside.getOrDefault(header, List.of()));
        while (!waiting.isEmpty()) {
            Block block = waiting.pop();
            if (!body.add(block)) continue;
            waiting.addAll(block.predecessors());
            waiting.addAll(extents.getOrDefault(block, List.of()));
        }
        return body;
    }
}
