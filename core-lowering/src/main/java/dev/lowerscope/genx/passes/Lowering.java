package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Masks;
import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.bale.Source;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The pass {@code genx-lowering}: replaces the instructions that vISA lacks. */
public record Lowering(GenxContext context) {
    public static void run(GenxContext context, Function function) {
        Set<Instruction> masks = Masks.phis(function);
        context.rewrite(function, at -> {
            if (!masks.contains(at)) new Lowering(context).lower(at);
        });
    }

    private void lower(Instruction at) {
        if (FloatConversions.lower(context, at) || new PredicateLowering(context).lower(at)) return;
        switch (at.opcode()) {
            case EXTRACTELEMENT -> context.replace(at, "an element is a region", b -> extract(b, at));
            case INSERTELEMENT -> context.replace(at, "an element is a region", b -> insert(b, at));
            case SHUFFLEVECTOR -> context.replace(at, "a shuffle is a run of regions", b -> Shuffles.lower(b, at));
            case TRUNC -> truncate(at);
            case FREEZE -> context.replace(at, "a register always has a value", b -> Blank.frozen(at.operand(0)));
            case FREM -> throw Rejection.unsupported("GenX has no remainder of floats");

            case SUB, FSUB -> {
                if (!Source.isNegation(at) && !isBytes(at.type()))
                    context.replace(at, "vISA subtracts by adding", b -> subtract(b, at));
                else lowerArithmetic(at);
            }
            default -> lowerArithmetic(at);
        }
    }

    private static Value extract(IrBuilder b, Instruction at) {
        return element(b, at.operand(0).type(), at.operand(1))
                .map(region -> Calls.read(b, at.operand(0), region, at.type()))
                .orElse(Constant.poison(at.type()));
    }

    private static Value insert(IrBuilder b, Instruction at) {
        return element(b, at.type(), within(b, at.operand(2), at.lanes()))
                .map(region -> Calls.write(b, at.operand(0), at.operand(1), region))
                .orElse(Constant.poison(at.type()));
    }

    /** An index beyond the vector only makes the result poison, so the write must not reach another register. */
    private static Value within(IrBuilder b, Value index, int lanes) {
        if (Constants.isPlain(index)) return index;
        Value lane = b.resize(index, IntType.I16, false);
        return b.intrinsic("llvm.umin", lane, Constant.integer(IntType.I16, lanes - 1));
    }

    /** Empty if the index is known to lie outside the vector. */
    private static Optional<Region> element(IrBuilder b, Type vector, Value index) {
        if (Constants.isPlain(index)) {
            int lane = index.asIndex();
            return lane < 0 || lane >= vector.lanes()
                    ? Optional.empty()
                    : Optional.of(Region.strided(vector, lane, 1, 1));
        }
        Value lane = b.resize(index, IntType.I16, false);
        int shift = Integer.numberOfTrailingZeros(Elements.bytes(vector));
        return Optional.of(Region.at(vector, 1, shift == 0 ? lane : b.shl(lane, shift)));
    }

    // trunc x → every other element, or every fourth or eighth, of x seen as narrow elements
    private void truncate(Instruction at) {
        Type from = at.operand(0).type();
        Type to = at.type();
        if (from.scalarBits() % to.scalarBits() != 0 || to.scalarBits() % 8 != 0) return;
        int ratio = Elements.bytes(from) / Elements.bytes(to);
        Type narrow = new VectorType(to.scalar(), to.lanes() * ratio);
        Region lows = Region.strided(to, 0, to.lanes(), to.lanes() == 1 ? 1 : ratio);
        context.replace(
                at,
                "a truncation is a region",
                b -> Calls.read(b, Calls.reinterpret(b, at.operand(0), narrow), lows, to));
    }

    // a - b → a + -b, where the negation is free
    private static Value subtract(IrBuilder b, Instruction at) {
        Value right = at.operand(1);
        boolean real = at.is(Opcode.FSUB);
        Value negated;
        if (Constants.isPlain(right))
            negated = Constants.of(right.type(), lane -> negated(Constants.lane(right, lane)));
        else negated = real ? b.negate(right) : b.sub(Constant.zero(at.type()), right);
        if (real && Constants.isSplatOf(at.operand(0), ((FloatType) at.scalarType()).signMask())) return negated;
        List<Value> terms = List.of(at.operand(0), negated);
        return b.insert(real ? Opcode.FADD : Opcode.ADD, real ? at.flags() : Set.of(), Detail.NONE, at.type(), terms);
    }

    private static Value negated(Value scalar) {
        if (scalar instanceof ConstantFloat real)
            return ConstantFloat.ofBits(
                    real.format(), real.bits() ^ real.format().signMask());
        return scalar instanceof ConstantInt number ? Constant.integer(scalar.type(), -number.signed()) : scalar;
    }

    private static boolean isBytes(Type type) {
        return type.scalar().equals(IntType.I8) && type.lanes() > 1;
    }

    static boolean isLogic(Instruction at) {
        return at.is(Opcode.AND) || at.is(Opcode.OR) || at.is(Opcode.XOR);
    }

    private void lowerArithmetic(Instruction at) {
        if (at.opcode().group() != Opcode.Group.INTEGER && !at.is(Opcode.SELECT)) return;
        Type type = at.type();
        boolean logic = isLogic(at);
        if ((logic || at.is(Opcode.ADD) || at.is(Opcode.MUL)) && at.operand(0) instanceof Constant) {
            at.setOperands(List.of(at.operand(1), at.operand(0)));
        }
        if (at.opcode().isBinary() && Constants.splat(at.operand(1)).isPresent() && reduceStrength(at)) return;
        if (!isBytes(type)) return;
        if (logic && type.lanes() % 4 == 0) {
            context.replace(at, "combine four bytes at once", b -> logicOnWords(b, at));
        } else if (!logic && !at.is(Opcode.LSHR) && !at.is(Opcode.ASHR) && !Source.isNegation(at)) {
            context.replace(at, "compute bytes as words", b -> widen(b, at));
        }
    }

    /** The same {@code and}, {@code or} or {@code xor} on the operands' bits, taken 32 at a time. */
    static Value logicOnWords(IrBuilder b, Instruction at) {
        Type words = new VectorType(IntType.I32, Elements.totalBytes(at.type()) / 4);
        Value x = Calls.reinterpret(b, at.operand(0), words);
        return b.bitcast(b.binary(at.opcode(), x, Calls.reinterpret(b, at.operand(1), words)), at.type());
    }

    /** The hardware cannot pack the bytes that it computes. Only a signed division sees the upper bits as a sign. */
    private static Value widen(IrBuilder b, Instruction at) {
        Type words = at.type().withScalar(IntType.I16);
        boolean signed = at.is(Opcode.SDIV) || at.is(Opcode.SREM);
        List<Value> operands = new ArrayList<>(at.operands());
        operands.replaceAll(x -> Elements.isPredicate(x.type()) ? x : Calls.extend(b, x, words, signed));
        return b.cast(Opcode.TRUNC, b.make(at.opcode(), Set.of(), Detail.NONE, words, operands), at.type());
    }

    /** Multiplies and divides by a power of two with shifts. */
    private boolean reduceStrength(Instruction at) {
        long factor = Constants.splat(at.operand(1)).orElseThrow();
        Set<Opcode> reducible = EnumSet.of(Opcode.MUL, Opcode.UDIV, Opcode.UREM, Opcode.SDIV, Opcode.SREM);
        if (factor <= 0 || Long.bitCount(factor) != 1 || !reducible.contains(at.opcode())) return false;
        Value x = at.operand(0);
        int shift = Long.numberOfTrailingZeros(factor);
        context.replace(at, "a power of two is a shift", b -> switch (at.opcode()) {
            case MUL -> b.shl(x, shift);
            case UDIV -> b.lshr(x, shift);
            case UREM -> b.and(x, factor - 1);
            case SDIV -> b.ashr(biased(b, x, shift), shift);
            default -> b.sub(x, b.and(biased(b, x, shift), -factor));
        });
        return true;
    }

    /** A shift rounds down and a division toward zero, so a negative dividend is raised by the divisor less one. */
    private static Value biased(IrBuilder b, Value x, int shift) {
        long width = x.scalarBits();
        return shift == 0 ? x : b.add(x, b.lshr(b.ashr(x, width - 1), width - shift));
    }
}
