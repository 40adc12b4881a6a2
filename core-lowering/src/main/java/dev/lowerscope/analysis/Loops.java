package dev.lowerscope.analysis;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Reachability;
import dev.lowerscope.ir.metadata.DebugInfo;
import dev.lowerscope.ir.metadata.Metadata;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Natural loops, as sets of blocks. */
public final class Loops {
    public static final String HINTS = DebugInfo.LOOP;

    private Loops() {}

    /** For each header, the branches back to it that carry {@code !llvm.loop}. */
    public static Map<Block, List<Instruction>> hinted(Function function) {
        List<Instruction> carriers = function.blocks().stream()
                .map(Block::end)
                .filter(end -> Metadata.Attachment.find(end.attachments(), HINTS) != null)
                .toList();
        if (carriers.isEmpty()) return Map.of();
        Dominators dominators = new Dominators(function);
        Map<Block, List<Instruction>> found = new HashMap<>();
        for (Instruction branch : carriers)
            branch.successors().stream()
                    .distinct()
                    .filter(header -> dominators.dominates(header, branch.block()))
                    .forEach(header -> found.computeIfAbsent(header, unused -> new ArrayList<>())
                            .add(branch));
        return found;
    }

    /** The blocks that back edges lead to, each before those of the loops inside it. */
    public static List<Block> headers(Dominators dominators) {
        return dominators.order().stream()
                .filter(block -> !latches(block, dominators).isEmpty())
                .toList();
    }

    /** Whether every cycle is such a loop, and so has one entry. */
    public static boolean areReducible(Dominators dominators) {
        Set<Block> seen = new HashSet<>();
        for (Block block : dominators.order()) {
            seen.add(block);
            if (block.successors().stream().anyMatch(next -> seen.contains(next) && !dominators.dominates(next, block)))
                return false;
        }
        return true;
    }

    /** The header, and the blocks that lead back to it. */
    public static Set<Block> body(Block header, Dominators dominators) {
        return Reachability.extend(new HashSet<>(List.of(header)), latches(header, dominators), Block::predecessors);
    }

    /** Adds a block and all that lead to it from the header, and tells whether it was new. */
    public static boolean grow(Set<Block> body, Block last) {
        boolean fresh = !body.contains(last);
        Reachability.extend(body, List.of(last), Block::predecessors);
        return fresh;
    }

    private static List<Block> latches(Block header, Dominators dominators) {
        return header.predecessors().stream()
                .filter(from -> dominators.isReachable(from) && dominators.dominates(header, from))
                .toList();
    }
}
