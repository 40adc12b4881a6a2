package dev.lowerscope.spirv.structure;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.flow.Branching;
import dev.lowerscope.transform.flow.ConvergenceTokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A wave operation on the way out of a loop sees only the lanes that leave in that round, if its convergence token is the
 * loop's. Such a block must stay inside the loop's construct. The tokens would not survive the other passes, so two
 * intrinsics of our own carry that fact.
 */
public final class Convergence {
    private static final String LOOP = "llvm.experimental.convergence.loop";
    public static final String TOKEN = "llvm.spv.loop.token";
    private static final String USE = "llvm.spv.inside.loop";
    private static final String RULE = "stay inside the loop";

    private Convergence() {}

    public static void mark(PassContext context) {
        ConvergenceTokens.refuseLost(
                context, call -> call.intrinsic().matches("llvm\\.spv\\.(wave|subgroup|quad)\\..*"));
        for (Instruction token : context.callsOf(LOOP)) {
            Value marker =
                    context.before(token.block().afterPhis(), token, RULE).intrinsic(TOKEN, IntType.I32, List.of());
            for (Block block :
                    token.users().stream().map(Instruction::block).distinct().toList()) {
                splitAfterLastUse(context, block, token);
                context.before(block.end(), token, RULE).intrinsic(USE, BasicType.VOID, List.of(marker));
            }
        }
        context.forEachInstruction(call -> {
            if (!call.is(Opcode.CALL) || call.callSite().bundles().isEmpty()) return;
            Detail.CallSite site = call.callSite();
            call.setOperands(Stream.concat(call.arguments().stream(), Stream.of(call.callee()))
                    .toList());
            call.setDetail(new Detail.CallSite(
                    site.type(), site.convention(), site.attributes(), site.argumentCount(), List.of()));
        });
    }

    /** The optimizer joins the last block inside a loop and the first one after it, whose operations see other lanes. */
    private static void splitAfterLastUse(PassContext context, Block block, Instruction token) {
        Instruction last = block.end();
        boolean isFollowed = false;
        for (; !last.operands().contains(token); last = requireNonNull(last.previous()))
            isFollowed |= last.isCall() && !last.callSite().bundles().isEmpty();
        if (!isFollowed || last.calls(LOOP)) return;
        Origin origin = context.origin(last.span(), RULE);
        Branching.terminate(
                block, Opcode.BR, List.of(Branching.splitBefore(requireNonNull(last.next()), origin)), origin);
    }

    /** Removes the marks, and returns for each loop's header the blocks that must stay inside. */
    static Map<Block, List<Block>> take(Function function) {
        Map<Block, List<Block>> inside = new HashMap<>();
        for (Instruction token : function.instructions()) {
            if (!token.isPlaced() || !token.calls(TOKEN)) continue;
            for (Instruction use : token.users()) {
                if (!use.calls(USE)) continue;
                inside.computeIfAbsent(token.block(), unused -> new ArrayList<>())
                        .add(use.block());
                use.erase();
            }
            token.erase();
        }
        return inside;
    }
}
