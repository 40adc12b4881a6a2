package dev.lowerscope.spirv.structure;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.Dominators;
import dev.lowerscope.analysis.Loops;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.transform.flow.Edges;
import java.util.ArrayDeque;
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

    /** For each block of a shaped loop, the header of a loop around it. To the loops further out, that header stands for them all. */
    private final Map<Block, Block> enclosing = new HashMap<>();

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
                .filter(block -> !loops.containsKey(block))
                .flatMap(from -> from.successors().stream()
                        .distinct()
                        .filter(to -> !body.contains(outermost(to)))
                        .map(to -> new Edges.Edge(from, to)))
                .toList();
        List<Edges.Edge> breaks = edges.withEarlyReturns(exits, unused -> false);
        List<Block> targets = Edges.targets(breaks);
        boolean isOwn = targets.size() == 1
                && targets.get(0).predecessors().stream().map(this::outermost).allMatch(body::contains)
                && !allContinuing.contains(targets.get(0));
        Block merge = targets.isEmpty()
                ? null
                : isOwn ? targets.get(0) : edges.funnel(breaks, first, "one exit from the loop");
        // What lies between the body and the merge, early returns included, is part of the loop too.
        exits.stream().map(Edges.Edge::from).distinct().forEach(from -> body.addAll(from.successors()));
        body.stream()
                .filter(block -> block != header && block != merge)
                .forEach(block -> enclosing.putIfAbsent(block, header));
        loops.put(header, new Loop(header, last, merge));
    }

    /** All that reaches the back edge, or a block that must stay inside, without passing the header. */
    private Set<Block> bodyOf(Block header, Block last) {
        Set<Block> body = new LinkedHashSet<>(List.of(header));
        Deque<Block> waiting = new ArrayDeque<>(List.of(last));
        waiting.addAll(mustStayInside.getOrDefault(header, List.of()));
        while (!waiting.isEmpty()) {
            Block block = outermost(waiting.pop());
            if (!body.add(block)) continue;
            waiting.addAll(block.predecessors());
            Loop inner = loops.get(block);
            if (inner != null && inner.merge() != null) waiting.add(inner.merge());
        }
        return body;
    }

    /** The header of the outermost loop so far that has the block; the block itself if none has. */
    private Block outermost(Block block) {
        Block root = block;
        while (enclosing.containsKey(root)) root = enclosing.get(root);
        for (Block at = block; at != root; ) at = requireNonNull(enclosing.put(at, root));
        return root;
    }
}
