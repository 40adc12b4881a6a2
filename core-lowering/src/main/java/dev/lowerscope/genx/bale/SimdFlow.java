package dev.lowerscope.genx.bale;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.table.OpCall;
import dev.lowerscope.genx.visa.VisaInstruction.Reduction;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.InlineAsm;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Reachability;
import dev.lowerscope.ir.Value;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function's gotos and joins, as the hardware runs them.
 *
 * <p>In the IR the masks are values, and could be used in any way. The hardware has one execution mask, and for each disabled lane
 * the label at which it waits. When a goto leaves no lane enabled, it skips to the next label at which some wait. The two agree
 * if the function is <em>conformant</em>:
 *
 * <ul>
 *   <li>Each goto and join takes the masks that the last one left, and nothing else reads an older execution mask or a resume mask.
 *   <li>While lanes wait for a join, control stays before that join in the text, and calls no function.
 *   <li>Where no lane may be enabled, control goes from join to join, and does nothing else.
 * </ul>
 */
public final class SimdFlow {
    /**
     * The masks at some place, each by the goto, the join or the phi that made it.
     *
     * @param enabled null if all lanes are
     * @param waiting for each join that lanes may wait for
     */
    private record State(@Nullable Value enabled, Map<Instruction, Value> waiting) {}

    private final Map<Block, Instruction> gotos = new LinkedHashMap<>();
    private final Map<Block, Instruction> joins = new HashMap<>();
    private final Map<Block, Integer> positions = new HashMap<>();

    /** For each goto, and each phi of a resume mask, the join that its lanes wait for. */
    private final Map<Instruction, Instruction> resumes = new HashMap<>();

    private final Set<Instruction> executionPhis;
    private final Set<Value> carriers = new HashSet<>();

    /** The masks that are known to have all lanes, and the phis of resume masks that may have some. */
    private final Set<Value> full = new HashSet<>();

    private final Set<Instruction> occupied = new HashSet<>();
    private final Map<Block, State> entries = new HashMap<>();
    private final Map<Block, State> bodies = new HashMap<>();

    /** Refuses a function that is not conformant, at the first place that shows it. */
    public static SimdFlow of(Function function, boolean inStackCall) {
        List<Instruction> branches = Masks.branches(function);
        branches.forEach(Masks::requireSignature);
        branches.forEach(call -> require(!inStackCall, call, "a stack call does not have all lanes"));
        return new SimdFlow(function, branches);
    }

    private SimdFlow(Function function, List<Instruction> branches) {
        executionPhis = Masks.phisBefore(branches, 0);
        if (branches.isEmpty()) return;
        List<Block> layout = ControlFlow.layout(function);
        layout.forEach(block -> positions.put(block, positions.size()));
        branches.forEach(this::note);
        branches.stream().filter(call -> call.calls(Masks.JOIN)).forEach(this::traceLanes);
        gotos.values().forEach(this::checkSkip);
        carriers.addAll(executionPhis);
        carriers.addAll(resumes.keySet());
        Reachability.extend(occupied, gotos.values(), this::carriedOn);
        entries.put(function.entry(), new State(null, Map.of()));
        layout.forEach(this::walk);
        function.instructions().stream().filter(carriers::contains).forEach(this::checkUses);
    }

    private static void require(boolean holds, Instruction at, String problem) {
        if (!holds) throw new Rejection(Kind.UNSUPPORTED, at.span(), problem);
    }

    private void note(Instruction call) {
        boolean leaves = call.calls(Masks.GOTO);
        Block block = call.block();
        require(positions.containsKey(block), call, "a goto or a join is never reached");
        require(lanes(call) > 1 && Elements.isExecutionSize(lanes(call)), call, "no goto has that many lanes");
        require(
                !gotos.containsKey(block) && (leaves ? gotos : joins).put(block, call) == null,
                call,
                "a block has more than a join and then a goto");
        carriers.add(call);
        for (Instruction part : call.users()) {
            require(part.is(Opcode.EXTRACTVALUE), part, "a result of a goto or a join is used whole");
            carriers.add(part);
        }
    }

    private static int lanes(Instruction call) {
        return call.operand(1).lanes();
    }

    /** Walks from a join back to the gotos that send it lanes. */
    private void traceLanes(Instruction join) {
        for (Deque<Value> open = new ArrayDeque<>(List.of(join.operand(1))); !open.isEmpty(); ) {
            Value mask = open.pop();
            if (mask instanceof Block || Masks.areAll(mask, false)) continue;
            Instruction maker = mask.is(Opcode.PHI) ? (Instruction) mask : Masks.maker(mask, 1);
            require(maker != null && !maker.calls(Masks.JOIN), join, "a resume mask does not come from a goto");
            Instruction known = resumes.put(requireNonNull(maker), join);
            require(known == null || known == join, join, "two joins share a resume mask");
            if (known == null) open.addAll(maker.is(Opcode.PHI) ? maker.operands() : List.of(maker.operand(1)));
        }
    }

    /** The phis that a resume mask flows into. */
    private List<Instruction> carriedOn(Instruction maker) {
        return (maker.is(Opcode.PHI) ? Stream.of(maker) : maker.users().stream())
                .flatMap(mask -> mask.users().stream())
                .filter(user -> user.is(Opcode.PHI) && resumes.containsKey(user))
                .toList();
    }

    private void checkSkip(Instruction branch) {
        Instruction end = branch.block().end();
        require(resumes.containsKey(branch), branch, "no join takes the lanes of a goto");
        require(
                tests(end, branch) || (end.is(Opcode.BR) && end.operandCount() == 1 && isUnconditional(branch)),
                branch,
                "a block does not branch on whether its goto leaves no lane");
        List<Block> skipped = skipped(branch);
        require(!goesBack(branch.block(), skipped.get(0)), branch, "lanes would wait at an earlier block");
        require(skipped.get(skipped.size() - 1) == target(branch), branch, "code would run with no lane enabled");
    }

    private static boolean tests(Instruction end, Instruction call) {
        return end.is(Opcode.BR)
                && Masks.maker(end.operand(0), call.type().parts().size() - 1) == call;
    }

    /** Whether the block only joins lanes, and goes on to a later block if there are still none. */
    private boolean skips(Block block) {
        Instruction join = joins.get(block);
        return join != null
                && tests(block.end(), join)
                && !goesBack(block, block.successors().get(0))
                && Stream.iterate(block.afterPhis(), at -> at != block.end(), Instruction::next)
                        .allMatch(carriers::contains);
    }

    private int position(Block block) {
        return requireNonNull(positions.get(block));
    }

    private void walk(Block block) {
        State state = requireNonNull(entries.get(block));
        Instruction join = joins.get(block);
        Instruction branch = gotos.get(block);
        if (join != null) state = after(join, state);
        bodies.put(block, state);
        if (!state.waiting.isEmpty()) block.instructions().forEach(SimdFlow::checkDivergent);
        if (branch != null) state = after(branch, state);
        require(
                state.waiting.isEmpty() || !block.successors().isEmpty(),
                block.end(),
                "the function ends while lanes wait");
        for (Block to : block.successors()) cross(block, to, state);
    }

    private static void checkDivergent(Instruction at) {
        require(
                !at.isCall() || !at.intrinsic().isEmpty() || at.callee() instanceof InlineAsm,
                at,
                "a function is called while lanes wait");
    }

    private State after(Instruction call, State before) {
        Instruction join = resumes.getOrDefault(call, call);
        require(
                enabled(call.operand(0)) == before.enabled && waiting(call.operand(1)) == before.waiting.get(join),
                call,
                "a goto or a join does not take the latest masks");
        require(
                before.waiting.keySet().stream().allMatch(other -> lanes(other) == lanes(call)),
                call,
                "gotos of different widths overlap");
        Map<Instruction, Value> waiting = new HashMap<>(before.waiting);
        if (call == join) waiting.remove(join);
        else waiting.put(join, call);
        if (waiting.isEmpty()) full.add(call);
        return new State(waiting.isEmpty() ? null : call, waiting);
    }

    private @Nullable Value enabled(Value mask) {
        Value maker = requireNonNullElse(Masks.maker(mask, 0), mask);
        return full.contains(maker) || Masks.areAll(mask, true) ? null : maker;
    }

    private @Nullable Value waiting(Value mask) {
        return mask instanceof Instruction phi && occupied.contains(phi) ? phi : Masks.maker(mask, 1);
    }

    /** The first edge into a block tells its masks, and each edge must bring those. */
    private void cross(Block from, Block to, State brought) {
        List<Instruction> phis = Stream.iterate(to.first(), at -> at != to.afterPhis(), Instruction::next)
                .filter(phi -> executionPhis.contains(phi) || occupied.contains(phi))
                .toList();
        State wanted = entries.computeIfAbsent(to, unused -> entry(phis, brought));
        Value enabled = wanted.enabled;
        Map<Instruction, Value> waiting = new HashMap<>(wanted.waiting);
        for (Instruction phi : phis) {
            Value input = phi.operand(phi.operands().indexOf(from) - 1);
            if (executionPhis.contains(phi)) {
                enabled = enabled(input);
                require(enabled == brought.enabled, phi, "a phi does not take the latest execution mask");
            } else waiting.compute(resumes.get(phi), (join, mask) -> waiting(input));
        }
        require(
                enabled == brought.enabled && waiting.equals(brought.waiting),
                from.end(),
                "the ways into a block bring different masks");
        require(
                wanted.waiting.keySet().stream().allMatch(join -> position(to) <= position(join.block())),
                from.end(),
                "a branch passes a join that lanes wait for");
    }

    private State entry(List<Instruction> phis, State brought) {
        Map<Instruction, Value> waiting = new HashMap<>(brought.waiting);
        phis.stream().filter(occupied::contains).forEach(phi -> waiting.put(requireNonNull(resumes.get(phi)), phi));
        List<Instruction> own = phis.stream().filter(executionPhis::contains).toList();
        if (waiting.isEmpty()) full.addAll(own);
        return new State(waiting.isEmpty() ? null : own.isEmpty() ? brought.enabled : own.get(0), waiting);
    }

    private void checkUses(Instruction mask) {
        if (Masks.isBranch(mask)) return;
        for (Instruction user : mask.users()) {
            boolean passedOn = user.is(Opcode.PHI)
                    ? carriers.contains(user)
                    : Masks.isBranch(user) && (user.calls(Masks.JOIN) || user.operand(2) != mask);
            boolean tested = mask.is(Opcode.EXTRACTVALUE)
                    && tests(user, (Instruction) mask.operand(0))
                    && (((Instruction) mask.operand(0)).block() == user.block())
                    && (mask.operand(0) == gotos.get(user.block()) || skips(user.block()));
            boolean read =
                    isExecutionMask(mask) && !user.is(Opcode.PHI) && (isFull(mask) || isCurrent(mask, user.block()));
            require(passedOn || tested || read, user, "a mask is used where the hardware does not have it");
        }
    }

    /** Whether the value is one that the hardware holds: a mask, a goto or a join, or whether they leave no lane. */
    public boolean carries(Value value) {
        return carriers.contains(value);
    }

    public boolean isExecutionMask(Instruction value) {
        return executionPhis.contains(value) || Masks.maker(value, 0) != null;
    }

    /** Whether the execution mask is known to have all lanes. */
    public boolean isFull(Value mask) {
        return enabled(mask) == null;
    }

    /** Whether it is the execution mask that a block has after its join and before its goto. */
    public boolean isCurrent(Value mask, Block block) {
        return isDivergent(block) && enabled(mask) == requireNonNull(bodies.get(block)).enabled;
    }

    /** Whether its predicate is the execution mask, which the hardware applies by itself. A {@code sel} chooses by its predicate. */
    public boolean runsMasked(Bale bale) {
        Guard guard = bale.guard();
        OpCall call = bale.form() == null ? null : bale.form().call();
        return guard != null
                && !guard.inverted()
                && guard.reduction() == Reduction.NONE
                && guard.root() instanceof Instruction read
                && read.calls(Masks.READ)
                && isCurrent(read.operand(0), bale.head().block())
                && (call != null
                        ? !call.op().ignoresExecutionMask()
                        : bale.write() != null
                                && (bale.main() == null || !bale.main().is(Opcode.SELECT)));
    }

    /** Whether some lanes may be disabled in the block. */
    public boolean isDivergent(Block block) {
        State state = bodies.get(block);
        return state != null && state.enabled != null;
    }

    /** The goto that the block ends in. Its first successor is for no lane left, and its last for the others. */
    public @Nullable Instruction gotoOf(Block block) {
        return gotos.get(block);
    }

    /** Whether the block's branch is one that the hardware takes by itself, on its way from join to join. */
    public boolean isSkipped(Block block) {
        return !gotos.containsKey(block) && carries(block.end().operand(0));
    }

    public static boolean isUnconditional(Instruction branch) {
        return Masks.areAll(branch.operand(2), false);
    }

    /** Where the lanes that a goto disables wait. */
    public Block target(Instruction branch) {
        return requireNonNull(resumes.get(branch)).block();
    }

    /** The joins that control may pass if a goto leaves no lane, up to its target. */
    public List<Block> skipped(Instruction branch) {
        List<Block> chain = new ArrayList<>();
        Block next = branch.block().successors().get(0);
        for (; next != target(branch) && skips(next); next = next.successors().get(0)) chain.add(next);
        chain.add(next);
        return chain;
    }

    public boolean goesBack(Block from, Block to) {
        return position(to) <= position(from);
    }
}
