package dev.lowerscope.spirv.structure;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.analysis.Loops;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.flow.Cycles;
import dev.lowerscope.transform.flow.Demotion;
import dev.lowerscope.transform.flow.Edges;
import dev.lowerscope.transform.flow.Promotion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes any control flow structured.
 *
 * <p><b>Why.</b> A GPU runs the lanes of a wave together, and must know where lanes that part will meet again. So Vulkan wants
 * each loop and each branch to name its merge block, and lets a path leave only by that block, by a break or a continue of the
 * innermost loop, or by a return. LLVM's optimizer keeps no such shape: it shares tails, threads jumps and leaves several loops
 * at once.
 *
 * <p><b>How.</b> One tool does the work, {@link Edges#funnel}: edges to several targets each store a number and go to one new
 * block, which switches on that number. No code is copied but a bare return.
 *
 * <ol>
 *   <li>Phis become stack slots, so that an edge can be redrawn without a thought for values.
 *   <li>{@link Cycles} funnels the entries of each cycle that has several.
 *   <li>{@link Fallthroughs} tests the cases of a switch in turn where each runs on into the next.
 *   <li>{@link EarlyExits} wraps each long run of exits to one block in a loop that never repeats, so that they become breaks.
 *   <li>{@link LoopShaping}, inner loops first, gives each loop one back edge and funnels its exits. A break out of two loops
 *       becomes a break, and a second one after the inner merge.
 *   <li>{@link SelectionShaping}, from the outside in, funnels the edges that leave the arms of each branch.
 *   <li>Values that no longer dominate their uses go through slots too. Then all slots become phis again, the merges are
 *       declared, and the blocks are put in an order in which each construct comes before its merge.
 * </ol>
 *
 * <p>The graph alone does not say whether a block on the way out of a loop is inside it, and a wave operation there can tell the
 * difference. {@link Convergence} keeps that fact from the source.
 */
public final class Structurizer {
    private static final String RULE = "declare the merge";

    private Structurizer() {}

    public static void run(PassContext context, Function function) {
        function.instructions().stream().filter(Merges::isMerge).forEach(Instruction::erase);
        DeadCode.removeUnreachableBlocks(function);
        Map<Block, List<Block>> mustStayInside = Convergence.take(function);
        if (function.blocks().size() == 1) return;

        Map<Block, List<Metadata.Attachment>> hints = new HashMap<>();
        Loops.hinted(function)
                .forEach((header, latches) -> hints.put(
                        header,
                        latches.get(0).attachments().stream()
                                .filter(each -> each.kind().equals(Loops.HINTS))
                                .toList()));
        Edges edges = new Edges(context);
        Demotion.demotePhis(context, function);
        Cycles.makeReducible(edges, function);
        Fallthroughs.run(edges, function);
        EarlyExits.run(edges, function, mustStayInside);
        Map<Block, LoopShaping.Loop> loops = LoopShaping.run(edges, function, mustStayInside);
        List.copyOf(loops.keySet())
                .forEach(header ->
                        hints.put(header, hints.getOrDefault(header.successors().get(0), List.of())));
        Map<Block, Block> selections = SelectionShaping.run(edges, function, loops);
        Demotion.repairDominance(context, function);
        Promotion.promoteAll(context, function);

        selections.forEach(
                (header, merge) -> Merges.declareSelection(context.before(header.end(), RULE), merge, header.end()));
        for (LoopShaping.Loop loop : loops.values()) {
            Block merge = loop.merge() != null
                    ? loop.merge()
                    : edges.newBlock(loop.header(), ".merge", "a loop without an exit");
            Merges.declareLoop(context.before(loop.header().end(), RULE), merge, loop.continuing())
                    .setAttachments(hints.getOrDefault(loop.header(), List.of()));
        }
        function.reorder(ControlFlow.reversePostOrder(function.entry(), Structurizer::lastToFirst));
    }

    /** What a search visits first ends up last, so a construct's blocks come before its merge, and its arms in their order. */
    private static List<Block> lastToFirst(Block block) {
        List<Block> successors = new ArrayList<>(block.successors());
        Collections.reverse(successors);
        successors.addAll(0, Merges.namedBy(block));
        return successors;
    }
}
