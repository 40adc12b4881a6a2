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
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.flow.Branching;
import dev.lowerscope.transform.flow.Demotion;
import dev.lowerscope.transform.flow.Edges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns the branches of a run of blocks into gotos and joins, with the masks in stack slots. The blocks run in their order,
 * each for the lanes that wait for it, and a branch back goes first.
 */
final class Gotos {
    private static final String RULE = Divergence.RULE;

    /** Each has a mask in every block up to its join, so the work grows with the square of this. */
    private static final int MOST_OPEN_JOINS = 128;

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

    /** By position: the next join that lanes may wait for. */
    private final int[] nextJoins;

    /** By position: of the branches back that pass over it, the first source and the last target; -1 if there are none. */
    private final int[] loopEnds;

    private final int[] loopStarts;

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
        loopEnds = new int[blocks.size()];
        Arrays.fill(loopEnds, -1);
        loopStarts = loopEnds.clone();
        int[] firstTargets =
                IntStream.range(0, blocks.size() - 1).map(this::plan).toArray();
        // While lanes wait for a join, the others may go round a loop that starts before the first goto.
        starts.replaceAll((join, firstGoto) -> {
            int start = firstGoto;
            for (int at = join - 1; at >= start; at--) start = Math.min(start, firstTargets[at]);
            return start;
        });
        nextJoins = findNextJoins();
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

    /** Returns the position of the block's first successor. */
    private int plan(int at) {
        IntSummaryStatistics ways =
                blocks.get(at).successors().stream().mapToInt(this::position).summaryStatistics();
        for (int within = ways.getMin(); within <= at; within++) {
            if (loopEnds[within] < 0) loopEnds[within] = at;
            loopStarts[within] = Math.max(loopStarts[within], ways.getMin());
        }
        if (ways.getCount() > 1 || ways.getMax() > at + 1) {
            targets.put(at, ways.getMax());
            starts.putIfAbsent(ways.getMax(), at);
        }
        return ways.getMin();
    }

    private int[] findNextJoins() {
        Map<Integer, List<Integer>> opening = starts.keySet().stream().collect(Collectors.groupingBy(starts::get));
        TreeSet<Integer> open = new TreeSet<>();
        int[] next = new int[blocks.size()];
        for (int at = 0; at < next.length; at++) {
            open.remove(at);
            open.addAll(opening.getOrDefault(at, List.of()));
            if (open.size() > MOST_OPEN_JOINS)
                throw new Rejection(
                        Kind.LIMIT,
                        blocks.get(at).end().span(),
                        "SIMD control flow nests at most " + MOST_OPEN_JOINS + " deep");
            next[at] = open.isEmpty() ? -1 : open.first();
        }
        return next;
    }

    /**
     * Whether a loop may run the first block again while some lanes are on their way from it to the second, and so change
     * what they computed. They are safe only if they reach the second before any branch back can part them from the others.
     */
    boolean isRerun(Block first, Block second) {
        int from = position(first);
        int to = positions.getOrDefault(second, -1);
        if (to == from || loopEnds[from] < 0) return false;
        return to < from || loopEnds[from] < to || loopStarts[to] > from;
    }

    /** Returns the slots of the resume masks. */
    Collection<Value> write() {
        // A join that may find no lanes has a block of its own, which goes on to the next.
        Set<Integer> passed = new HashSet<>();
        targets.forEach((from, target) -> {
            for (int at = nextJoins[from]; at != target; at = nextJoins[at]) passed.add(at);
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
        starts.forEach(this::clearOnEntry);
        return waiting.values();
    }

    /** No lane waits for a join outside these blocks. Saying so on the ways in keeps its mask out of all the others. */
    private void clearOnEntry(int join, int first) {
        Set<Block> within = new LinkedHashSet<>(blocks.subList(first, join));
        for (int at = first + 1; at < join; at++) within.add(start(at));
        Stream.concat(within.stream(), Stream.of(start(join)))
                .flatMap(block -> block.predecessors().stream())
                .filter(from -> !within.contains(from))
                .distinct()
                .forEach(from -> pass.before(from.end(), RULE)
                        .store(Constant.zero(lanes), requireNonNull(waiting.get(join)), 0));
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
        if (passed)
            start(at)
                    .end()
                    .setOperands(List.of(b.named("none").extractValue(join, 1), start(nextJoins[at]), blocks.get(at)));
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
        Block skip = start(nextJoins[at]);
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
