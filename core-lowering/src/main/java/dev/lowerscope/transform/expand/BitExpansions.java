package dev.lowerscope.transform.expand;

import static dev.lowerscope.transform.expand.Expansion.binary;
import static dev.lowerscope.transform.expand.Expansion.unary;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import org.jspecify.annotations.Nullable;

/** The rules that move, count and mask bits. */
final class BitExpansions {
    private BitExpansions() {}

    static @Nullable Expansion ruleFor(Instruction call, TargetIntrinsics target) {
        // The counts end in those of 32 bits, which a target must bring.
        boolean word = bits(call) == Integer.SIZE;
        return switch (call.intrinsic()) {
            // fshl(x, y, n) → x << n | y >> (width - n)
            case "llvm.fshl" -> (b, unused) -> funnelShift(b, call, true);
            case "llvm.fshr" -> (b, unused) -> funnelShift(b, call, false);
            // bswap(x) → byte 0 << (width - 8) | byte 1 << (width - 16) | ...
            case "llvm.bswap" -> unary(BitExpansions::byteSwap);
            // bitreverse(x) → bitreverse(zext x) >> the added bits, or swaps of bits, pairs, nibbles and so on
            case "llvm.bitreverse" -> unary((b, x) -> reverse(b, x, target.wordFor(x.type())));
            // ctpop(x) → ctpop(zext x), or ctpop(low half) + ctpop(high half)
            case "llvm.ctpop" -> word ? null : unary((b, x) -> population(b, x, target.wordFor(x.type())));
            // ctlz(x) → ctlz(zext x) - the added bits, or ctlz(high half), and ctlz(low half) too if that is empty
            case "llvm.ctlz" -> word ? null : unary((b, x) -> leadingZeros(b, x, target.wordFor(x.type())));
            // cttz(x) → ctpop(~x & (x - 1))
            case "llvm.cttz" -> unary(BitExpansions::trailingZeros);
            // ptrmask(p, mask) → inttoptr(ptrtoint p & mask)
            case "llvm.ptrmask" -> binary(BitExpansions::maskAddress);
            default -> null;
        };
    }

    private static long bits(Value x) {
        return x.scalarBits();
    }

    /** The other operand moves in two steps, as a shift by the width would be poison. */
    private static Value funnelShift(IrBuilder b, Instruction call, boolean left) {
        long width = call.scalarBits();
        if (width == 1) return call.operand(left ? 0 : 1);
        boolean powerOfTwo = Long.bitCount(width) == 1;
        Value amount = powerOfTwo ? b.and(call.operand(2), width - 1) : b.binary(Opcode.UREM, call.operand(2), width);
        Value rest = b.sub(Constant.integer(call.type(), width - 1), amount);
        Value high = left ? b.shl(call.operand(0), amount) : b.shl(b.shl(call.operand(0), 1), rest);
        Value low = left ? b.lshr(b.lshr(call.operand(1), 1), rest) : b.lshr(call.operand(1), amount);
        return b.or(high, low);
    }

    private static Value byteSwap(IrBuilder b, Value x) {
        Value swapped = b.and(x, 0xFF);
        for (int bit = 8; bit < x.scalarBits(); bit += 8) {
            Value raised = b.shl(swapped, 8);
            swapped = b.or(raised, b.and(b.lshr(x, bit), 0xFF));
        }
        return swapped;
    }

    private static Value reverse(IrBuilder b, Value x, Type word) {
        long spare = word.scalarBits() - bits(x);
        if (spare > 0) {
            Value reversed = b.intrinsic("llvm.bitreverse", b.resize(x, word, false));
            return b.resize(b.lshr(reversed, spare), x.type(), false);
        }
        Value result = x;
        for (int step = 1; step < bits(x); step *= 2) {
            long lower = Long.divideUnsigned(-1, (1L << step) + 1);
            Value up = b.shl(b.and(result, lower), step);
            result = b.or(up, b.and(b.lshr(result, step), lower));
        }
        return result;
    }

    private static Value population(IrBuilder b, Value x, Type word) {
        if (bits(x) < word.scalarBits())
            return b.resize(b.intrinsic("llvm.ctpop", b.resize(x, word, false)), x.type(), false);
        Value low = b.intrinsic("llvm.ctpop", half(b, x, false));
        return b.resize(b.add(low, b.intrinsic("llvm.ctpop", half(b, x, true))), x.type(), false);
    }

    private static Value leadingZeros(IrBuilder b, Value x, Type word) {
        long spare = word.scalarBits() - bits(x);
        if (spare > 0) return b.resize(b.sub(ctlz(b, b.resize(x, word, false)), spare), x.type(), false);
        Value high = ctlz(b, half(b, x, true));
        Value both = b.add(high, ctlz(b, half(b, x, false)));
        return b.resize(b.select(b.compare(Condition.EQ, high, Integer.SIZE), both, high), word, false);
    }

    private static Value half(IrBuilder b, Value x, boolean high) {
        return b.resize(high ? b.lshr(x, Integer.SIZE) : x, x.type().withScalar(IntType.I32), false);
    }

    static Value ctlz(IrBuilder b, Value x) {
        return b.intrinsic("llvm.ctlz", x, ConstantInt.i1(false));
    }

    private static Value trailingZeros(IrBuilder b, Value x) {
        return b.intrinsic("llvm.ctpop", b.and(b.xor(x, -1), b.sub(x, 1)));
    }

    private static Value maskAddress(IrBuilder b, Value pointer, Value mask) {
        Value address = b.cast(Opcode.PTRTOINT, pointer, mask.type());
        return b.cast(Opcode.INTTOPTR, b.and(address, mask), pointer.type());
    }
}
