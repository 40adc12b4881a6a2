package dev.lowerscope.spirv.structure;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.transform.flow.Branching;
import dev.lowerscope.transform.flow.Edges;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each branch one block where its arms merge. A loop counts as a step from its header to its merge, so the graph has
 * no cycles here.
 */
final class SelectionShaping {
    private static final String RULE = "one merge for a branch";

    /** The blocks from {@code first} up to {@code end}, the merge of the construct around them, within a loop or none. */
    private record Region(Block first, @Nullable Block end, LoopShaping.@Nullable Loop loop, int depth) {
        boolean isJump(Block target) {
            return loop != null && (target == loop.continuing() || target == loop.merge());
        }

        boolean isBeyond(Block block) {
            return block == end || isJump(block);
        }
    }

    private final Edges edges;
    private final Map<Block, LoopShaping.Loop> loops;
    private final Nesting nesting;
    private final Map<Block, Block> merges = new LinkedHashMap<>();
    private final Deque<Region> waiting = new ArrayDeque<>();

    private SelectionShaping(Edges edges, Map<Block, LoopShaping.Loop> loops, Nesting nesting) {
        this.edges = edges;
        this.loops = loops;
        this.nesting = nesting;
    }

    /** The merge block of each header. */
    static Map<Block, Block> run(Edges edges, Function function, Map<Block, LoopShaping.Loop> loops) {
        Nesting nesting = new Nesting(function, loops);
        nesting.checkDepths();
        SelectionShaping shaping = new SelectionShaping(edges, loops, nesting);
        shaping.waiting.add(new Region(function.entry(), null, null, 0));
        while (!shaping.waiting.isEmpty()) shaping.walk(shaping.waiting.pop());
        return shaping.merges;
    }

    private void walk(Region region) {
        Cancellation.check();
        Nesting.checkDepth(region.first(), region.depth());
        for (Block block = region.first(); block != null && !region.isBeyond(block); ) block = step(block, region);
    }

    /** Shapes what starts at the block, and gives the block after it. */
    private @Nullable Block step(Block block, Region region) {
        LoopShaping.Loop loop = loops.get(block);
        if (loop != null) {
            waiting.add(new Region(block.successors().get(0), null, loop, region.depth() + 1));
            return loop.merge();
        }
        List<Block> targets = successors(block);
        if (targets.size() == 1 && block.end().operandCount() > 1) {
            Instruction needless = block.end();
            needless.erase();
            Branching.terminate(block, Opcode.BR, targets, needless.origin());
        }
        List<Block> onward =
                targets.stream().filter(target -> !region.isJump(target)).toList();
        if (onward.size() > 1 || block.end().is(Opcode.SWITCH)) return select(block, region);
        return onward.isEmpty() ? null : onward.get(0);
    }

    private List<Block> successors(Block block) {
        LoopShaping.Loop loop = loops.get(block);
        return loop != null
                ? Stream.ofNullable(loop.merge()).toList()
                : block.successors().stream().distinct().toList();
    }

    private long predecessorCount(Block block) {
        return nesting.isLoopMerge(block)
                ? 1
                : block.predecessors().stream().distinct().count() - (loops.containsKey(block) ? 1 : 0);
    }

    private Block select(Block header, Region region) {
        // A case must be a block of the switch's own.
        successors(header).stream()
                .filter(region::isJump)
                .forEach(target -> edges.split(new Edges.Edge(header, target), RULE));
        List<Edges.Edge> leaving = edges.withEarlyReturns(leavingArms(header, region), region::isBeyond);
        // If every arm ends in a jump or a return, the last one is what follows the branch.
        if (leaving.isEmpty())
            leaving = List.of(new Edges.Edge(
                    header, header.successors().get(header.successors().size() - 1)));
        List<Block> targets = Edges.targets(leaving);
        Block merge = targets.size() == 1 && targets.get(0) != region.end()
                ? targets.get(0)
                : edges.funnel(leaving, header, RULE);
        merges.put(header, merge);
        successors(header).forEach(arm -> waiting.add(new Region(arm, merge, region.loop(), region.depth() + 1)));
        return merge;
    }

    private List<Edges.Edge> leavingArms(Block header, Region region) {
        if (nesting.partsForGood(header)) return List.of();
        List<Edges.Edge> leaving = new ArrayList<>();
        Map<Block, Long> needed = new HashMap<>();
        for (Block target : successors(header))
            leaving.addAll(leavingArm(new Edges.Edge(header, target), region, needed));
        return leaving;
    }

    /**
     * The edges out of the arm, which is all that only this edge leads to; but for breaks and continues. {@code needed}
     * keeps the counts of predecessors from one arm to the next.
     */
    private List<Edges.Edge> leavingArm(Edges.Edge into, Region region, Map<Block, Long> needed) {
        Map<Block, List<Edges.Edge>> reached = new LinkedHashMap<>();
        Deque<Edges.Edge> open = new ArrayDeque<>(List.of(into));
        while (!open.isEmpty()) {
            Edges.Edge edge = open.pop();
            Block target = edge.to();
            if (region.isJump(target)) continue;
            List<Edges.Edge> arrivals = reached.computeIfAbsent(target, unused -> new ArrayList<>());
            arrivals.add(edge);
            if (target == region.end() || arrivals.size() < needed.computeIfAbsent(target, this::predecessorCount))
                continue;
            reached.remove(target);
            successors(target).forEach(next -> open.add(new Edges.Edge(target, next)));
        }
        return reached.values().stream().flatMap(List::stream).toList();
    }
}
