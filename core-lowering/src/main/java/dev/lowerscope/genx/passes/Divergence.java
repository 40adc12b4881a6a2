package dev.lowerscope.genx.passes;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.analysis.PostDominators;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Reachability;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.flow.Branching;
import dev.lowerscope.transform.flow.Demotion;
import dev.lowerscope.transform.flow.Edges;
import dev.lowerscope.transform.flow.Inliner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Branches on {@code simdcf.any} send each lane its own way. The blocks up to where the ways meet are run in the order of the
 * text, each for the lanes that wait for it, and a branch back goes first. That is how the hardware's {@code goto} works.
 */
final class Divergence {
    static final String RULE = "run a block for the lanes that wait for it";
    static final String MASK = "the lanes that run this block";

    private final GenxContext context;
    private final PassContext pass;
    private final Function function;

    /** The blocks that only some lanes may reach. */
    private final Set<Block> divergent = new LinkedHashSet<>();

    /** For each of those, the slot that holds the lanes that wait for it, and the block that tests for them. */
    private final Map<Block, Value> waiting = new HashMap<>();

    private final Map<Block, Block> tests = new HashMap<>();
    private final Map<Block, Value> masks = new LinkedHashMap<>();

    private Divergence(GenxContext context, Function function) {
        this.context = context;
        this.pass = context.pass();
        this.function = function;
        PostDominators after = new PostDominators(function);
        for (Block fork : function.blocks()) {
            if (condition(fork) == null) continue;
            Block join = after.parent(fork).orElseThrow(() -> apart(fork));
            Set<Block> reached =
                    Reachability.extend(new LinkedHashSet<>(List.of(join)), fork.successors(), Block::successors);
            reached.remove(join);
            divergent.addAll(reached);
        }
    }

    static void linearize(GenxContext context, Function function) {
        DeadCode.removeUnreachableBlocks(function);
        Divergence divergence = new Divergence(context, function);
        boolean calls = divergence.divergent.stream()
                .flatMap(block -> block.instructions().stream())
                .map(Instruction::calledFunction)
                .anyMatch(callee -> callee != null && !callee.isDeclaration());
        if (calls) {
            Inliner.flatten(
                    context.pass(),
                    function,
                    new CallGraph(context.module()),
                    callee -> true,
                    "so it cannot run under SIMD control flow");
            divergence = new Divergence(context, function);
        }
        divergence.run();
    }

    private static Rejection apart(Block fork) {
        return new Rejection(
                Kind.UNSUPPORTED, fork.end().span(), "the lanes of this branch must meet again in one block");
    }

    /** The lanes that take the first way; null if all take the same. */
    private static @Nullable Value condition(Block block) {
        return block.end().is(Opcode.BR)
                        && block.end().operand(0) instanceof Instruction any
                        && any.calls(SimdControlFlow.ANY)
                        && any.arguments().size() == 1
                        && any.operand(0).type().isVector()
                        && Elements.isPredicate(any.operand(0).type())
                ? any.operand(0)
                : null;
    }

    private void run() {
        Set<Instruction> written = new HashSet<>(function.instructions());
        Demotion.demotePhis(pass, function);
        List<Set<Block>> regions = new ArrayList<>();
        Set<Block> seen = new HashSet<>();
        for (Block fork : function.blocks()) {
            if (condition(fork) == null || seen.contains(fork)) continue;
            regions.add(Reachability.from(List.of(fork), this::neighbours));
            seen.addAll(regions.get(regions.size() - 1));
        }
        regions.forEach(this::linearize);
        Demotion.repairDominance(pass, function);
        Set<Value> ownSlots = new HashSet<>(waiting.values());
        masks.forEach((block, mask) -> pass.forEach(block.instructions(), at -> {
            if (!at.is(Opcode.STORE) || !ownSlots.contains(at.pointer()))
                new Masking(context, mask).apply(at, written.contains(at));
        }));
    }

    private List<Block> neighbours(Block block) {
        Stream<Block> before = divergent.contains(block)
                ? block.predecessors().stream().filter(from -> divergent.contains(from) || condition(from) != null)
                : Stream.empty();
        return Stream.concat(before, block.successors().stream().filter(divergent::contains))
                .toList();
    }

    private void linearize(Set<Block> region) {
        Block fork = region.iterator().next();
        Type type = requireNonNull(condition(fork)).type();
        List<Block> order = function.blocks().stream()
                .filter(block -> region.contains(block) && divergent.contains(block))
                .toList();
        List<Block> exits = region.stream()
                .flatMap(block -> block.successors().stream())
                .filter(block -> !divergent.contains(block))
                .distinct()
                .toList();
        if (exits.size() != 1) throw apart(fork);
        for (Block block : region) {
            Value flags = condition(block);
            if (!block.end().is(Opcode.BR) || (flags != null && !flags.type().equals(type)))
                throw new Rejection(
                        Kind.UNSUPPORTED,
                        block.end().span(),
                        "under SIMD control flow of " + Words.count(type.lanes(), "lane")
                                + ", a block must end in a br on that many, or on none");
        }
        if (order.isEmpty()) return;

        List<Block> entries = order.stream()
                .flatMap(block -> block.predecessors().stream())
                .filter(block -> !divergent.contains(block))
                .distinct()
                .toList();
        Map<Block, Block> preceding = new HashMap<>();
        List<Block> blocks = function.blocks();
        for (int i = 1; i < blocks.size(); i++) preceding.put(blocks.get(i), blocks.get(i - 1));
        for (Block block : order) {
            Instruction slot = Demotion.newSlot(pass, block.end(), type, block.derivedName(".waiting"));
            pass.before(requireNonNull(slot.next()), block.end(), RULE).store(Constant.zero(type), slot, 0);
            waiting.put(block, slot);
            tests.put(
                    block,
                    function.addBlockAfter(
                            requireNonNull(preceding.get(block)),
                            block.derivedName(".test"),
                            pass.origin(block.origin().span(), RULE)));
        }
        Value all = Constant.integer(type, 1);
        for (Block entry : entries) {
            if (region.contains(entry)) {
                send(entry, all);
                jump(entry, test(order.get(0)));
            } else {
                entry.successors().stream().filter(order::contains).distinct().forEach(to -> enter(entry, to, all));
            }
        }
        for (int i = 0; i < order.size(); i++)
            visit(order, i, i + 1 < order.size() ? test(order.get(i + 1)) : exits.get(0), type);
    }

    private Block test(Block block) {
        return requireNonNull(tests.get(block));
    }

    /** An edge that all lanes take together. */
    private void enter(Block from, Block to, Value all) {
        Block edge = new Edges(pass).split(new Edges.Edge(from, to), RULE);
        send(edge, all);
        jump(edge, test(to));
    }

    private void visit(List<Block> order, int index, Block next, Type type) {
        Block block = order.get(index);
        Value slot = requireNonNull(waiting.get(block));
        Branching.terminate(test(block), Opcode.BR, List.of(next), test(block).origin());
        IrBuilder b = pass.before(test(block).end(), RULE);
        Instruction mask = b.named("em").load(type, slot, 0);
        mask.setOrigin(pass.origin(block.origin().span(), MASK));
        b.store(Constant.zero(type), slot, 0);
        test(block).end().setOperands(List.of(SimdControlFlow.any(b, mask), block, next));
        masks.put(block, mask);
        send(block, mask);
        List<Block> back = block.successors().stream()
                .filter(to -> order.subList(0, index + 1).contains(to))
                .sorted(Comparator.comparing(order::indexOf))
                .toList();
        // The test of the first block that lanes may wait for leads on to all the others.
        jump(block, next);
        if (!back.isEmpty()) {
            IrBuilder end = pass.before(block.end(), RULE);
            Value again = back.stream()
                    .<Value>map(to -> end.load(type, requireNonNull(waiting.get(to)), 0))
                    .reduce(end::or)
                    .orElseThrow();
            block.end().setOperands(List.of(SimdControlFlow.any(end, again), test(back.get(0)), next));
        }
    }

    /** Lets the lanes wait for the blocks that the branch sends them to. */
    private void send(Block block, Value mask) {
        Instruction branch = block.end();
        IrBuilder b = pass.before(branch, RULE);
        Value flags = condition(block);
        Value taken = branch.operandCount() == 1
                ? mask
                : flags != null ? b.and(mask, flags) : b.select(branch.operand(0), mask, Constant.zero(mask.type()));
        for (int way = 0; way < branch.successors().size(); way++) {
            Value slot = waiting.get(branch.successors().get(way));
            if (slot != null)
                b.store(b.or(b.load(mask.type(), slot, 0), way == 0 ? taken : b.xor(mask, taken)), slot, 0);
        }
    }

    private static void jump(Block block, Block to) {
        block.end().setOperands(List.of(to));
    }
}
