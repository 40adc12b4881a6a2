package dev.lowerscope.genx.passes;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Guard;
import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.flow.Branching;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The part of {@code genx-lowering} that is about {@code i1}. A predicate register can be compared into, combined with
 * and, or and xor, and used to choose. Everything else is done on words that hold 0 or 1.
 */
record PredicateLowering(GenxContext context) {
    private static final String AS_WORDS = "hold flags in words";
    private static final String EACH_LANE = "a flag for each lane";

    /** Whether the instruction was one of ours, and is now gone. */
    boolean lower(Instruction at) {
        boolean givesFlags = Elements.isPredicate(at.type());
        boolean takesFlags =
                at.operandCount() > 0 && Elements.isPredicate(at.operand(0).type());
        switch (at.opcode()) {
            case FCMP -> compareFloats(at);
            case SELECT -> select(at);
            case ZEXT, SEXT, UITOFP, SITOFP -> {
                if (takesFlags) context.replace(at, "a flag chooses a number", b -> number(b, at));
            }
            case TRUNC -> {
                if (givesFlags) context.replace(at, "test the lowest bit", b -> flags(b, b.and(at.operand(0), 1)));
            }
            case FPTOSI, FPTOUI -> {
                if (givesFlags)
                    context.replace(
                            at, AS_WORDS, b -> flags(b, b.cast(at.opcode(), at.operand(0), wordsFor(at.type()))));
            }
            case PHI -> {
                if (givesFlags) phi(at);
            }
            case BITCAST -> {
                if (givesFlags != takesFlags)
                    bitcast(at, givesFlags ? at.type() : at.operand(0).type());
            }
            case SWITCH -> {
                // The emitter compares 8 to 32 bits.
                long bits = at.operand(0).type().bits();
                if (bits < 8 || bits > 32) Branching.numberCases(context.pass(), at);
            }
            case SHUFFLEVECTOR -> {
                if (givesFlags) shuffle(at);
            }
            case CALL -> call(at, takesFlags);
            case AND, OR, XOR, FREEZE -> {}
            case ADD, SUB, MUL -> {
                if (givesFlags) asLogic(at, at.is(Opcode.MUL) ? Opcode.AND : Opcode.XOR);
            }
            default -> {
                if (takesFlags && at.opcode().isPure()) context.replace(at, AS_WORDS, b -> onWords(b, at));
            }
        }
        return !at.isPlaced();
    }

    private static Value number(IrBuilder b, Instruction cast) {
        Type type = cast.type();
        int truth = cast.is(Opcode.SEXT) || cast.is(Opcode.SITOFP) ? -1 : 1;
        Value one = Elements.isFloat(type) ? Constant.real(type, truth) : Constant.integer(type, truth);
        return b.select(cast.operand(0), one, Constant.zero(type));
    }

    private void shuffle(Instruction at) {
        int start = Constants.lane(at.operand(2), 0).asIndex();
        boolean run = at.operand(0).lanes() <= Platform.MOST_LANES
                && start >= 0
                && start + at.lanes() <= at.operand(0).lanes()
                && IntStream.range(0, at.lanes())
                        .allMatch(lane -> Constants.lane(at.operand(2), lane).asIndex() == start + lane);
        if (run) context.replace(at, "a run of flags", b -> Calls.readPredicate(b, at.operand(0), start, at.lanes()));
        else context.replace(at, AS_WORDS, b -> onWords(b, at));
    }

    private void asLogic(Instruction at, Opcode logic) {
        context.replace(at, "arithmetic on one bit", b -> b.binary(logic, at.operand(0), at.operand(1)));
    }

    /** vISA's comparisons are false on NaN, except "not equal". */
    private void compareFloats(Instruction at) {
        Value x = at.operand(0);
        Value y = at.operand(1);
        Condition condition = at.condition();
        if (EnumSet.of(Condition.OEQ, Condition.OGT, Condition.OGE, Condition.OLT, Condition.OLE, Condition.UNE)
                .contains(condition)) return;
        context.replace(at, "compare with what is false on NaN", b -> switch (condition) {
            case FALSE, TRUE -> Constant.integer(at.type(), condition == Condition.TRUE ? 1 : 0);
            case ONE -> b.or(b.compare(Condition.OLT, x, y), b.compare(Condition.OGT, x, y));
            case ORD -> b.and(b.compare(Condition.OEQ, x, x), b.compare(Condition.OEQ, y, y));
            default -> b.xor(b.compare(opposite(condition), x, y), 1);
        });
    }

    private static Condition opposite(Condition unordered) {
        return switch (unordered) {
            case UEQ -> Condition.ONE;
            case UGT -> Condition.OLE;
            case UGE -> Condition.OLT;
            case ULT -> Condition.OGE;
            case ULE -> Condition.OGT;
            default -> Condition.ORD;
        };
    }

    private void select(Instruction at) {
        Value condition = at.operand(0);
        OptionalLong known = Constants.splat(condition);
        if (known.isPresent()) {
            context.replace(at, "the condition is constant", b -> at.operand(known.getAsLong() == 0 ? 2 : 1));
        } else if (at.type().isAggregate()) {
            throw Rejection.unsupported("cannot select between values of type " + at.type());
        } else if (at.type().isVector() && !condition.type().isVector()) {
            context.replace(
                    at, EACH_LANE, b -> b.select(spread(b, condition, at.type()), at.operand(1), at.operand(2)));
        } else if (Elements.isPredicate(at.type())) {
            context.replace(at, "choose flags by logic", b -> choose(b, condition, at.operand(1), at.operand(2)));
        }
    }

    private static Value choose(IrBuilder b, Value condition, Value whenTrue, Value whenFalse) {
        if (Constants.isSplatOf(whenFalse, 0)) return b.and(condition, whenTrue);
        if (Constants.isSplatOf(whenTrue, -1)) return b.or(condition, whenFalse);
        return b.xor(b.and(b.xor(whenTrue, whenFalse), condition), whenFalse);
    }

    private static Value spread(IrBuilder b, Value flag, Type shape) {
        Type type = shape.withScalar(IntType.I1);
        if (Constants.isPlain(flag)) return Constants.of(type, lane -> flag);
        return flags(b, Calls.spread(b, words(b, flag), wordsFor(type)));
    }

    private void phi(Instruction phi) {
        List<Value> incoming = new ArrayList<>();
        Map<Block, Value> onEdge = new HashMap<>();
        for (int i = 0; i < phi.operandCount(); i += 2) {
            Value flags = phi.operand(i);
            Block from = (Block) phi.operand(i + 1);
            incoming.add(onEdge.computeIfAbsent(
                    from, block -> words(context.pass().before(block.end(), phi, AS_WORDS), flags)));
            incoming.add(from);
        }
        Value words = context.pass().before(phi, AS_WORDS).phi(wordsFor(phi.type()), incoming);
        phi.replaceWith(flags(context.pass().before(phi.block().afterPhis(), phi, AS_WORDS), words));
    }

    /** A predicate register moves to and from an integer of its own width. */
    private void bitcast(Instruction at, Type flags) {
        Value from = at.operand(0);
        Type bits = new IntType(flags.lanes());
        if (flags.lanes() < 8 || !Elements.isExecutionSize(flags.lanes()))
            throw Rejection.unsupported(
                    "cannot cast between " + flags + " and its bits", "a predicate of up to 256 lanes can be cast");
        if (!at.type().equals(bits) && !from.type().equals(bits))
            context.replace(at, "cast flags through an integer", b -> b.bitcast(b.bitcast(from, bits), at.type()));
    }

    private void call(Instruction at, boolean takesFlags) {
        if (Guard.isReduction(at)) {
            int lanes = at.operand(0).lanes();
            if (lanes < 2 || !Elements.isExecutionSize(lanes))
                context.replace(at, "reduce flags a register at a time", b -> reduce(b, at));
        } else if (Region.isWrite(at)) {
            maskedWrite(at, at.operand(0), at.operand(1), at.operand(7));
        } else if (takesFlags && at.intrinsic().matches("llvm\\.[su]m(ax|in)")) {
            asLogic(at, Calls.is(at, "llvm.umax") || Calls.is(at, "llvm.smin") ? Opcode.OR : Opcode.AND);
        }
    }

    private void maskedWrite(Instruction at, Value old, Value part, Value mask) {
        if (Blank.isUndefined(mask)) context.replace(at, EACH_LANE, b -> Calls.write(b, old, part, Region.of(at)));
        else if (Constants.isSplatOf(mask, -1)) return;
        else if (Constants.isSplatOf(mask, 0)) context.replace(at, "the mask is false", b -> old);
        else if (mask.lanes() < part.lanes())
            context.replace(
                    at,
                    EACH_LANE,
                    b -> Calls.write(b, old, part, Region.of(at), spread(b, firstFlag(b, mask), part.type())));
        else if (part.type().equals(at.type()) && Region.of(at).isAllOf(at.type()))
            context.replace(at, "a masked write of all lanes is a select", b -> b.select(mask, part, old));
    }

    private static Value firstFlag(IrBuilder b, Value one) {
        return b.bitcast(one, IntType.I1);
    }

    private static Value reduce(IrBuilder b, Instruction call) {
        Value all = call.operand(0);
        int count = all.lanes();
        if (count == 1) return firstFlag(b, all);
        String name = Calls.is(call, "llvm.genx.any") ? "any" : "all";
        Value words = words(b, all);
        Value result = null;
        for (int start = 0, lanes; start < count; start += lanes) {
            lanes = Integer.highestOneBit(Math.min(count - start, Platform.MOST_LANES));
            Value part = flags(b, Calls.read(b, words, Region.strided(words.type(), start, lanes, 1)));
            Value reduced = Calls.call(b, name, IntType.I1, List.of(part), part.type());
            result = result == null ? reduced : b.binary(name.equals("any") ? Opcode.OR : Opcode.AND, result, reduced);
        }
        return requireNonNull(result);
    }

    /** True is -1 to a signed comparison. */
    private static Value onWords(IrBuilder b, Instruction at) {
        boolean compare = at.is(Opcode.ICMP);
        Value truth =
                compare && at.condition().isSigned() ? ConstantInt.of(IntType.I16, -1) : ConstantInt.of(IntType.I16, 1);
        List<Value> operands = at.operands().stream()
                .map(operand -> Elements.isPredicate(operand.type()) ? words(b, operand, truth) : operand)
                .toList();
        Value result = b.make(at.opcode(), Set.of(), at.detail(), compare ? at.type() : wordsFor(at.type()), operands);
        return compare ? result : flags(b, result);
    }

    private static Type wordsFor(Type flags) {
        return flags.withScalar(IntType.I16);
    }

    private static Value words(IrBuilder b, Value flags) {
        return words(b, flags, ConstantInt.of(IntType.I16, 1));
    }

    private static Value words(IrBuilder b, Value flags, Value truth) {
        Type type = wordsFor(flags.type());
        if (Constants.isPlain(flags))
            return Constants.of(type, lane -> Constants.bits(flags, lane) == 0 ? Constant.zero(IntType.I16) : truth);
        return b.select(flags, Constants.of(type, lane -> truth), Constant.zero(type));
    }

    private static Value flags(IrBuilder b, Value numbers) {
        return b.compare(Condition.NE, numbers, 0);
    }
}
