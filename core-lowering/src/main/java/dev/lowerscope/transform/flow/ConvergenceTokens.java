package dev.lowerscope.transform.flow;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.analysis.Dominators;
import dev.lowerscope.analysis.Loops;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.DeadCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Removes convergence tokens, for a target whose lanes merge again wherever the control flow lets them.
 *
 * <p>A call with the token of a loop sees only the lanes of one round, also when it stands on the way out of that loop, as before a
 * {@code break}. Without the token it would see all that ever leave that way. So it is drawn into the loop, by an edge back to the
 * header that is never taken.
 *
 * @param seesOtherLanes whether the result of a call depends on the lanes that make it together
 * @param opaqueTrue builds a condition that holds, and that the driver does not fold
 */
public record ConvergenceTokens(
        PassContext context,
        Predicate<Instruction> seesOtherLanes,
        java.util.function.Function<IrBuilder, Value> opaqueTrue) {
    private static final String PREFIX = "llvm.experimental.convergence.";
    private static final String RULE = "keep a wave operation in its loop";

    /** When LLVM's optimizer deletes a loop, it leaves poison for the token, also where a call after the loop depends on it. */
    public static void refuseLost(PassContext context, Predicate<Instruction> seesOtherLanes) {
        context.forEach(context.module().instructions(Opcode.CALL), call -> {
            if (tokenIndex(call) < 0 || !Blank.isUndefined(call.operand(tokenIndex(call)))) return;
            dropBundle(call);
            if (seesOtherLanes.test(call))
                throw Rejection.unsupported(
                        "the convergence token of this call is poison, so nothing says which lanes take part",
                        "the optimizer has deleted the loop around it; compile with -O0");
        });
    }

    public void remove() {
        refuseLost(context, seesOtherLanes);
        List<Instruction> tokens =
                context.module().calls(callee -> callee.intrinsic().startsWith(PREFIX));
        tokens.stream()
                .filter(token -> token.calls(PREFIX + "loop"))
                .map(Instruction::function)
                .distinct()
                .forEach(this::keepInLoops);
        context.droppingSpentIntrinsics(() -> {
            tokens.forEach(token -> token.users().forEach(ConvergenceTokens::dropBundle));
            tokens.stream().filter(Instruction::isPlaced).forEach(Instruction::erase);
        });
    }

    /** The number of the operand that is the call's token, or -1. */
    private static int tokenIndex(Instruction call) {
        int index = call.callSite().argumentCount();
        for (Detail.Bundle bundle : call.callSite().bundles()) {
            if (isControl(bundle)) return index;
            index += bundle.operandCount();
        }
        return -1;
    }

    private static boolean isControl(Detail.Bundle bundle) {
        return bundle.tag().equals("convergencectrl") && bundle.operandCount() == 1;
    }

    private static void dropBundle(Instruction call) {
        int index = call.isCall() ? tokenIndex(call) : -1;
        if (index < 0) return;
        Detail.CallSite site = call.callSite();
        List<Value> operands = new ArrayList<>(call.operands());
        operands.remove(index);
        call.setOperands(operands);
        var others =
                site.bundles().stream().filter(bundle -> !isControl(bundle)).toList();
        call.setDetail(
                new Detail.CallSite(site.type(), site.convention(), site.attributes(), site.argumentCount(), others));
    }

    /** From the last call to the first, since an edge from a later one draws in all that leads to it. */
    private void keepInLoops(Function function) {
        DeadCode.removeUnreachableBlocks(function);
        Dominators dominators = new Dominators(function);
        List<Instruction> calls = new ArrayList<>(ControlFlow.instructionsInOrder(function));
        calls.removeIf(call -> !call.is(Opcode.CALL) || tokenIndex(call) < 0 || !seesOtherLanes.test(call));
        Collections.reverse(calls);
        Map<Block, Set<Block>> bodies = new HashMap<>();
        Map<Instruction, Block> strays = new LinkedHashMap<>();
        for (Instruction call : calls) {
            if (!(call.operand(tokenIndex(call)) instanceof Instruction token) || !token.calls(PREFIX + "loop"))
                continue;
            Set<Block> body = bodies.computeIfAbsent(token.block(), header -> Loops.body(header, dominators));
            if (Loops.grow(body, call.block())) strays.put(call, token.block());
        }
        strays.forEach(this::addEdge);
    }

    private void addEdge(Instruction call, Block header) {
        Origin origin = context.origin(call, RULE);
        Block block = call.block();
        Instruction next = requireNonNull(call.next());
        Value leave = opaqueTrue.apply(context.before(next, call, RULE));
        Block rest = Branching.splitBefore(next, origin);
        Branching.terminate(block, Opcode.BR, List.of(leave, rest, header), origin);
        for (Instruction phi = header.first(); phi != null && phi.is(Opcode.PHI); phi = phi.next())
            phi.setOperands(Stream.concat(phi.operands().stream(), Stream.of(Constant.undef(phi.type()), block))
                    .toList());
    }
}
