package dev.lowerscope.spirv.vulkan;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.analysis.Dominators;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.transform.Members;
import dev.lowerscope.transform.memory.Offset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Works out which values an integer can have, read as signed. What it cannot prove, it allows. */
final class Ranges {
    private static final int DEEPEST = 16;

    private final Map<Value, Range> known = new HashMap<>();
    private final Map<Function, Dominators> dominators = new HashMap<>();
    private int depth;

    Range of(Offset offset) {
        Range sum = Range.only(offset.constant());
        for (Offset.Term term : offset.terms()) sum = sum.plus(of(term.value()).times(term.scale()));
        return sum;
    }

    private Range of(Value value) {
        Range any = Range.signed(value.type().bits());
        if (value instanceof ConstantInt number && number.type().bits() <= Long.SIZE)
            return Range.only(number.signed());
        if (!(value instanceof Instruction made) || depth == DEEPEST) return any;
        Range range = known.putIfAbsent(value, any);
        if (range != null) return range;
        depth++;
        Range exact = compute(made, any);
        depth--;
        boolean mayWrap = (made.opcode().isBinary() && !made.has(Flag.NSW)) || made.is(Opcode.TRUNC);
        range = mayWrap
                ? exact.wrappedInto(any)
                : exact.within(any.low(), any.isBounded() ? any.high() + 1 : 2 * Range.FAR);
        if (!range.isEmpty()) known.put(value, range);
        return range.isEmpty() ? any : range;
    }

    private Range unsigned(Value value) {
        Range range = of(value);
        long bits = value.type().bits();
        return range.low() >= 0 ? range : range.wrappedInto(Range.between(0, bits > 60 ? Range.FAR : (1L << bits) - 1));
    }

    /** The result as it would be if it could not overflow. */
    private Range compute(Instruction made, Range any) {
        int by = made.opcode().isBinary() ? made.operand(1).asIndex() : -1;
        return switch (made.opcode()) {
            case SEXT, TRUNC -> of(made.operand(0));
            case ZEXT -> unsigned(made.operand(0));
            case ADD -> of(made.operand(0)).plus(of(made.operand(1)));
            case SUB -> of(made.operand(0)).plus(of(made.operand(1)).times(-1));
            case OR -> made.has(Flag.DISJOINT) ? of(made.operand(0)).plus(of(made.operand(1))) : any;
            case MUL -> by > 0 ? of(made.operand(0)).times(by) : any;
            case SHL -> by >= 0 && by < Integer.SIZE ? of(made.operand(0)).times(1L << by) : any;
            case AND -> by > 0 ? masked(unsigned(made.operand(0)), by) : any;
            case UREM -> by > 0 ? unsigned(made.operand(0)).modulo(by) : any;
            case UDIV -> by > 0 ? quotient(unsigned(made.operand(0)), by, any) : any;
            case LSHR -> by >= 0 && by < Integer.SIZE ? quotient(unsigned(made.operand(0)), 1L << by, any) : any;
            case SELECT -> of(made.operand(1)).union(of(made.operand(2)));
            case PHI -> merged(made);
            case EXTRACTELEMENT -> {
                Value lane =
                        Members.insertedLane(made.operand(0), made.operand(1).asIndex(), vector -> made);
                yield lane == made || made.operand(1).asIndex() < 0 ? any : of(lane);
            }
            case CALL -> called(made, any);
            default -> any;
        };
    }

    private static Range masked(Range value, long mask) {
        return Long.bitCount(mask + 1) == 1
                ? value.modulo(mask + 1)
                : Range.congruent(0, mask, Long.lowestOneBit(mask), 0);
    }

    private static Range quotient(Range value, long divisor, Range any) {
        return value.isBounded() ? Range.between(value.low() / divisor, value.high() / divisor) : any;
    }

    private Range merged(Instruction phi) {
        Range all = null;
        for (int i = 0; i < phi.operandCount(); i += 2) {
            Range input = of(phi.operand(i));
            all = all == null ? input : all.union(input);
        }
        Range counted = phi.operandCount() == 4 ? counter(phi, phi.operand(0) instanceof ConstantInt ? 0 : 2) : null;
        return counted != null ? counted : requireNonNullElse(all, Range.only(0));
    }

    /** The values of a loop's counter that starts at a constant and goes up; null if the phi is none. */
    private @Nullable Range counter(Instruction phi, int entry) {
        int start = phi.operand(entry).asIndex();
        if (start < 0 || !(phi.operand(2 - entry) instanceof Instruction next)) return null;
        if (!next.is(Opcode.ADD) || next.operand(0) != phi || next.operand(1).asIndex() <= 0) return null;
        int step = next.operand(1).asIndex();
        Instruction latch = ((Block) phi.operand(3 - entry)).end();
        Range end = limit(next, latch, to -> to == phi.block(), Condition.NE);
        if (end != null && end.isSingle() && end.low() > start && (end.low() - start) % step == 0)
            return Range.congruent(start, end.low() - 1, step, start);
        end = limit(next, latch, to -> to == phi.block(), Condition.ULT);
        if (end != null) return Range.congruent(start, Math.max(start, end.high() - 1), step, start);
        // The test at the top of a loop sees the counter once more.
        end = limit(phi, phi.block().end(), to -> leadsOnlyFrom(to, latch.block(), phi.block()), Condition.ULT);
        if (end != null) return Range.congruent(start, Math.max(start, end.high() - 1 + step), step, start);
        return next.has(Flag.NSW)
                ? Range.congruent(start, Range.signed(phi.type().bits()).high(), step, start)
                : null;
    }

    /** The bound that a branch holds a counter to on its way {@code onward}; null if there is none, or it may be negative or huge. */
    private @Nullable Range limit(Value counter, Instruction branch, Predicate<Block> onward, Condition wanted) {
        if (!branch.is(Opcode.BR) || !(branch.operand(0) instanceof Instruction test)) return null;
        if (!test.is(Opcode.ICMP) || test.operand(0) != counter) return null;
        boolean ifTrue = onward.test((Block) branch.operand(1));
        if (ifTrue == onward.test((Block) branch.operand(2))) return null;
        Set<Condition> holding = wanted == Condition.NE
                ? Set.of(ifTrue ? Condition.NE : Condition.EQ)
                : ifTrue ? Set.of(Condition.ULT, Condition.SLT) : Set.of(Condition.UGE, Condition.SGE);
        Range bound = of(test.operand(1));
        boolean small = bound.low() >= 0
                && bound.high() < Range.signed(counter.type().bits()).high() / 2;
        return small && holding.contains(test.condition()) ? bound : null;
    }

    /** Whether every way from the header to the block starts with its edge to {@code first}. */
    private boolean leadsOnlyFrom(Block first, Block block, Block header) {
        // It takes a block that was made after it for unreachable.
        Dominators tree = dominators.computeIfAbsent(header.function(), Dominators::new);
        return first.predecessors().equals(List.of(header)) && tree.isReachable(block) && tree.dominates(first, block);
    }

    private Range called(Instruction call, Range any) {
        return switch (call.intrinsic()) {
            case "llvm.umin" -> {
                Range a = unsigned(call.operand(0));
                Range b = unsigned(call.operand(1));
                yield Range.between(0, Math.min(a.high(), b.high())).wrappedInto(any);
            }
            case "llvm.smin", "llvm.smax" -> {
                Range a = of(call.operand(0));
                Range b = of(call.operand(1));
                yield call.calls("llvm.smin")
                        ? Range.between(Math.min(a.low(), b.low()), Math.min(a.high(), b.high()))
                        : Range.between(Math.max(a.low(), b.low()), Math.max(a.high(), b.high()));
            }
            case "llvm.spv.thread.id.in.group" -> threads(call, call.operand(0).asIndex(), any);
            case "llvm.spv.flattened.thread.id.in.group" -> threads(call, -1, any);
            default -> any;
        };
    }

    /** The numbers of a group's threads along one axis, or along all if it is -1. */
    private static Range threads(Instruction call, int axis, Range any) {
        if (!Stages.hasGroupSize(call.function())) return any;
        List<Value> sizes = Stages.groupSize(call.function());
        double count = 1;
        for (int i = 0; i < sizes.size(); i++) {
            if (axis < 0 || axis == i) count *= sizes.get(i).asIndex();
        }
        return Range.between(0, (long) count - 1);
    }
}
