package dev.lowerscope.genx.passes;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.Masks;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.flow.Branching;
import dev.lowerscope.transform.flow.Demotion;
import dev.lowerscope.transform.flow.Edges;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Turns the branches of a run of blocks into gotos and joins, with the masks in stack slots. The blocks run in their order,
 * each for the lanes that wait for it, and a branch back goes first.
 */
final class Gotos {
    private static final String RULE = Divergence.RULE;

    private final PassContext pass;
    private final Value enabled;
    private final Type lanes;
    private final List<Block> blocks = new ArrayList<>();
    private final Map<Block, Integer> positions = new HashMap<>();

    /** By position: where a block's goto makes lanes wait, and the first block that lanes may wait for a join from. */
    private final NavigableMap<Integer, Integer> targets = new TreeMap<>();

    private final NavigableMap<Integer, Integer> starts = new TreeMap<>();

    /** The blocks that hold the joins, and the slots of their resume masks. */
    private final Map<Integer, Block> joins = new HashMap<>();

    private final Map<Integer, Value> waiting = new HashMap<>();

    /** By position: the block that a branch goes back to, or else the next. */
    private final int[] loops;

    /** All ways through the blocks end in the last. {@code enabled} is the slot of the execution mask. */
    Gotos(PassContext pass, List<Block> order, Value enabled, Type lanes) {
        this.pass = pass;
        this.enabled = enabled;
        this.lanes = lanes;
        order.forEach(block -> positions.put(block, positions.size()));
        for (int i = 0; i < order.size(); i++) {
            blocks.add(order.get(i));
            if (i + 1 < order.size()) fallThrough(order.get(i), order.get(i + 1));
        }
        for (int i = 0; i < blocks.size(); i++) positions.put(blocks.get(i), i);
        loops = IntStream.rangeClosed(1, blocks.size()).toArray();
        for (int i = 0; i + 1 < blocks.size(); i++) plan(i);
        starts.replaceAll(this::earliest);
    }

    private int position(Block block) {
        return requireNonNull(positions.get(block));
    }

    /** One way out of a goto is the next block, so a branch that has no such way gets a block for one. */
    private void fallThrough(Block block, Block next) {
        List<Block> ways = block.successors().stream()
                .distinct()
                .sorted(Comparator.comparing(this::position))
                .toList();
        if (ways.size() == 1) block.end().setOperands(ways);
        if (ways.size() == 1 || ways.contains(next)) return;
        Block later = ways.get(position(ways.get(0)) > position(block) ? 0 : 1);
        blocks.add(forward(pass, block, block.derivedName(".on"), later));
        Edges.redirect(new Edges.Edge(block, later), blocks.get(blocks.size() - 1));
    }

    /** A new block that only branches on. */
    static Block forward(PassContext pass, Block preceding, String name, Block target) {
        Origin origin = pass.origin(preceding.end().span(), RULE);
        Block block = preceding.function().addBlockAfter(preceding, name, origin);
        Branching.terminate(block, Opcode.BR, List.of(target), origin);
        return block;
    }

    private void plan(int at) {
        IntSummaryStatistics ways =
                blocks.get(at).successors().stream().mapToInt(this::position).summaryStatistics();
        loops[at] = Math.min(at + 1, ways.getMin());
        if (ways.getCount() == 1 && ways.getMax() <= at + 1) return;
        targets.put(at, ways.getMax());
        starts.putIfAbsent(ways.getMax(), at);
    }

    /** While lanes wait for a join, the others may go round a loop that starts before the first goto. */
    private int earliest(int join, int firstGoto) {
        int start = firstGoto;
        for (int at = join - 1; at >= start; at--) start = Math.min(start, loops[at]);
        return start;
    }

    /** The next join that lanes may wait for. */
    private int nextJoin(int at) {
        return starts.tailMap(at, false).entrySet().stream()
                .filter(join -> join.getValue() <= at)
                .findFirst()
                .orElseThrow()
                .getKey();
    }

    /**
     * Whether a loop may run the first block again while some lanes are on their way from it to the second, and so change
     * what they computed. They are safe only if they reach the second before any branch back can part them from the others.
     */
    boolean isRerun(Block first, Block second) {
        int from = position(first);
        int to = positions.getOrDefault(second, -1);
        IntPredicate repeats = at -> loops[at] <= from;
        if (to == from || IntStream.range(from, blocks.size()).noneMatch(repeats)) return false;
        return to < from
                || IntStream.range(from, to).anyMatch(repeats)
                || IntStream.range(to, blocks.size()).anyMatch(at -> loops[at] > from && loops[at] <= to);
    }

    /** Returns the slots of the resume masks. */
    Collection<Value> write() {
        // A join that may find no lanes has a block of its own, which goes on to the next.
        Set<Integer> passed = new HashSet<>();
        targets.forEach((from, target) -> {
            for (int at = nextJoin(from); at != target; at = nextJoin(at)) passed.add(at);
        });
        for (int at : starts.keySet()) {
            Block block = blocks.get(at);
            Instruction slot = Demotion.newSlot(pass, block.end(), lanes, block.derivedName(".rm"));
            pass.before(requireNonNull(slot.next()), block.end(), RULE).store(Constant.zero(lanes), slot, 0);
            waiting.put(at, slot);
            joins.put(at, passed.contains(at) ? joinBefore(at) : block);
        }
        starts.keySet().forEach(at -> join(at, passed.contains(at)));
        targets.keySet().forEach(this::leave);
        return waiting.values();
    }

    private Block joinBefore(int at) {
        Block block = blocks.get(at);
        List<Block> earlier = block.predecessors().stream()
                .filter(from -> positions.getOrDefault(from, at) < at)
                .toList();
        Block join = forward(pass, blocks.get(at - 1), block.derivedName(".join"), block);
        earlier.forEach(from -> Edges.redirect(new Edges.Edge(from, block), join));
        return join;
    }

    private Block start(int at) {
        return joins.getOrDefault(at, blocks.get(at));
    }

    private void join(int at, boolean passed) {
        IrBuilder b = pass.before(requireNonNull(start(at).first()), RULE);
        Value slot = requireNonNull(waiting.get(at));
        Value join = call(b, Masks.JOIN, b.load(Masks.TYPE, enabled, 0), b.load(lanes, slot, 0));
        b.store(Constant.zero(lanes), slot, 0);
        if (passed)
            start(at)
                    .end()
                    .setOperands(List.of(b.named("none").extractValue(join, 1), start(nextJoin(at)), blocks.get(at)));
    }

    private void leave(int at) {
        Instruction branch = blocks.get(at).end();
        int target = requireNonNull(targets.get(at));
        IrBuilder b = pass.before(branch, RULE);
        int staying = branch.successors().get(0) == start(target) ? 1 : 0;
        Value slot = requireNonNull(waiting.get(target));
        Value stays = branch.operandCount() == 1 ? Constant.zero(lanes) : taking(b, branch, staying);
        Value call = call(b, Masks.GOTO, b.load(Masks.TYPE, enabled, 0), b.load(lanes, slot, 0), stays);
        b.store(b.named("rm").extractValue(call, 1), slot, 0);
        Block skip = start(nextJoin(at));
        branch.setOrigin(pass.origin(branch.span(), RULE));
        branch.setOperands(
                branch.operandCount() == 1
                        ? List.of(skip)
                        : List.of(
                                b.named("none").extractValue(call, 2),
                                skip,
                                branch.successors().get(staying)));
    }

    /** The lanes that take one way of a branch. */
    private Value taking(IrBuilder b, Instruction branch, int way) {
        Value flags = Divergence.condition(branch.block());
        if (flags == null) flags = b.select(branch.operand(0), Constant.integer(lanes, 1), Constant.zero(lanes));
        return way == 0 ? flags : b.xor(flags, 1);
    }

    private Value call(IrBuilder b, String intrinsic, Value... arguments) {
        String name = intrinsic.substring("llvm.genx.".length());
        Value call =
                Calls.call(b, name, Masks.signature(intrinsic, lanes).result(), List.of(arguments), Masks.TYPE, lanes);
        b.store(b.named("em").extractValue(call, 0), enabled, 0);
        return call;
    }
}
