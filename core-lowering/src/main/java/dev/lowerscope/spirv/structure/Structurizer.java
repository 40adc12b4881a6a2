package dev.lowerscope.spirv.structure;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.flow.Cycles;
import dev.lowerscope.transform.flow.Demotion;
import dev.lowerscope.transform.flow.Edges;
import dev.lowerscope.transform.flow.Promotion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Shapes the loops and then the branches while values wait in memory, and then declares the merges. */
public final class Structurizer {
    private static final String RULE = "declare the merge";

    private Structurizer() {}

    public static void run(PassContext context) {
        for (Function function : context.module().definitions()) {
            try {
                structure(context, function);
            } catch (Rejection rejection) {
                context.refuse(function.origin().span(), rejection);
            }
        }
    }

    private static void structure(PassContext context, Function function) {
        function.instructions().stream().filter(Merges::isMerge).forEach(Instruction::erase);
        DeadCode.removeUnreachableBlocks(function);
        Map<Block, List<Block>> mustStayInside = Convergence.take(function);
        if (function.blocks().size() == 1) return;

        Edges edges = new Edges(context);
        Demotion.demotePhis(context, function);
        Cycles.makeReducible(edges, function);
        Map<Block, LoopShaping.Loop> loops = LoopShaping.run(edges, function, mustStayInside);
        Map<Block, Block> selections = SelectionShaping.run(edges, function, loops);
        Demotion.repairDominance(context, function);
        Promotion.promoteAll(context, function);

        selections.forEach((header, merge) -> Merges.declareSelection(context.before(header.end(), RULE), merge));
        for (LoopShaping.Loop loop : loops.values()) {
            Block merge = loop.merge() != null
                    ? loop.merge()
                    : edges.newBlock(loop.header(), ".merge", "a loop without an exit");
            Merges.declareLoop(context.before(loop.header().end(), RULE), merge, loop.continuing());
        }
        function.reorder(ControlFlow.reversePostOrder(function, Structurizer::lastToFirst));
    }

    /** What a search visits first ends up last, so a construct's blocks come before its merge, and its arms in their order. */
    private static List<Block> lastToFirst(Block block) {
        List<Block> successors = new ArrayList<>(block.successors());
        Collections.reverse(successors);
        successors.addAll(0, Merges.namedBy(block));
        return successors;
    }
}
