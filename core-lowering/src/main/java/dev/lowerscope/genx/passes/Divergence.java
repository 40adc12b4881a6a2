package dev.lowerscope.genx.passes;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.CallGraph;
import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.analysis.PostDominators;
import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Masks;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Platform;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the blocks that only some lanes reach after a branch on {@code simdcf.any}, and has them run under an execution mask. */
final class Divergence {
    static final String RULE = "run a block for the lanes that wait for it";
    static final String MASK = "the lanes that run this block";

    private final GenxContext context;
    private final PassContext pass;
    private final Function function;

    /** The blocks that only some lanes may reach. */
    private final Set<Block> divergent = new LinkedHashSet<>();

    private Divergence(GenxContext context, Function function) {
        this.context = context;
        this.pass = context.pass();
        this.function = function;
        PostDominators after = new PostDominators(function);
        for (Block fork : function.blocks()) {
            if (condition(fork) == null) continue;
            Block join = after.parent(fork).orElseThrow(() -> apart(fork));
            // What lies between an inner fork and its join lies within the outer ones.
            if (divergent.contains(fork)) continue;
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
    static @Nullable Value condition(Block block) {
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
        function.reorder(ControlFlow.layout(function));
        Demotion.demotePhis(pass, function);
        List<Set<Block>> regions = new ArrayList<>();
        Set<Block> seen = new HashSet<>();
        for (Block fork : function.blocks()) {
            if (condition(fork) == null || seen.contains(fork)) continue;
            regions.add(Reachability.from(List.of(fork), this::neighbours));
            seen.addAll(regions.get(regions.size() - 1));
        }
        if (regions.isEmpty()) return;
        Instruction first = regions.get(0).iterator().next().end();
        Instruction enabled = Demotion.newSlot(pass, first, Masks.TYPE, "em");
        pass.before(requireNonNull(enabled.next()), first, RULE).store(Constant.integer(Masks.TYPE, 1), enabled, 0);
        Set<Value> ownSlots = new HashSet<>(List.of(enabled));
        Map<Block, Gotos> owners = new HashMap<>();
        Map<Block, Value> masks = new LinkedHashMap<>();
        Map<Block, Integer> positions = new HashMap<>();
        function.blocks().forEach(block -> positions.put(block, positions.size()));
        for (Set<Block> region : regions) {
            Type lanes = lanes(region);
            List<Block> order = ordered(region, positions);
            for (Block block : order) {
                if (divergent.contains(block)) masks.put(block, mask(block, enabled, lanes));
            }
            Gotos gotos = new Gotos(pass, order, enabled, lanes);
            ownSlots.addAll(gotos.write());
            region.forEach(block -> owners.put(block, gotos));
        }
        Demotion.repairDominance(
                pass,
                function,
                (from, to) -> owners.containsKey(from)
                        && requireNonNull(owners.get(from)).isRerun(from, to));
        masks.forEach((block, mask) -> pass.forEach(block.instructions(), at -> {
            if (!at.is(Opcode.STORE) || !ownSlots.contains(at.pointer()))
                new Masking(context, mask).apply(at, written.contains(at));
        }));
    }

    private Value mask(Block block, Value enabled, Type lanes) {
        IrBuilder b = pass.before(requireNonNull(block.first()), RULE);
        Instruction mask = (Instruction) Calls.readPredicate(b, b.load(Masks.TYPE, enabled, 0), 0, lanes.lanes());
        mask.setName(block.derivedName(".mask"));
        mask.setOrigin(pass.origin(block.origin().span(), MASK));
        return mask;
    }

    private List<Block> neighbours(Block block) {
        Stream<Block> before = divergent.contains(block)
                ? block.predecessors().stream().filter(from -> divergent.contains(from) || condition(from) != null)
                : Stream.empty();
        return Stream.concat(before, block.successors().stream().filter(divergent::contains))
                .toList();
    }

    private static Type lanes(Set<Block> region) {
        Block fork = region.iterator().next();
        Type type = requireNonNull(condition(fork)).type();
        if (type.lanes() > Platform.MOST_LANES)
            throw new Rejection(
                    Kind.UNSUPPORTED,
                    fork.end().span(),
                    "SIMD control flow has at most " + Platform.MOST_LANES + " lanes");
        for (Block block : region) {
            Value flags = condition(block);
            if (!block.end().is(Opcode.BR) || (flags != null && !flags.type().equals(type)))
                throw new Rejection(
                        Kind.UNSUPPORTED,
                        block.end().span(),
                        "under SIMD control flow of " + Words.count(type.lanes(), "lane")
                                + ", a block must end in a br on that many, or on none");
        }
        return type;
    }

    /** In the order of the text, and then one block in which all lanes meet. */
    private List<Block> ordered(Set<Block> region, Map<Block, Integer> positions) {
        List<Block> exits = region.stream()
                .flatMap(block -> block.successors().stream())
                .filter(block -> !divergent.contains(block))
                .distinct()
                .toList();
        if (exits.size() != 1) throw apart(region.iterator().next());
        Block exit = exits.get(0);
        List<Block> order = region.stream()
                .sorted(Comparator.comparing(positions::get))
                .collect(Collectors.toCollection(ArrayList::new));
        Block meeting = Gotos.forward(pass, order.get(order.size() - 1), exit.derivedName(".join"), exit);
        order.forEach(block -> Edges.redirect(new Edges.Edge(block, exit), meeting));
        order.add(meeting);
        return order;
    }
}
