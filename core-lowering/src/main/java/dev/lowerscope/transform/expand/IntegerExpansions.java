package dev.lowerscope.transform.expand;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.transform.Bits;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Integer intrinsics in terms of plain instructions and min and max. All work on vectors too. */
public final class IntegerExpansions {
    private IntegerExpansions() {}

    public static Map<String, Expansion> all() {
        Map<String, Expansion> rules = new HashMap<>();
        rules.put("llvm.abs", (b, call) -> abs(b, call.operand(0)));
        rules.put("llvm.fshl", (b, call) -> funnelShift(b, call, true));
        rules.put("llvm.fshr", (b, call) -> funnelShift(b, call, false));
        rules.put("llvm.bswap", (b, call) -> byteSwap(b, call.operand(0)));
        rules.put("llvm.usub.sat", (b, call) -> unsignedSaturatingSub(b, call.operand(0), call.operand(1)));
        rules.put("llvm.uadd.sat", (b, call) -> unsignedSaturatingAdd(b, call.operand(0), call.operand(1)));
        rules.put("llvm.sadd.sat", (b, call) -> signedSaturating(b, Opcode.ADD, call.operand(0), call.operand(1)));
        rules.put("llvm.ssub.sat", (b, call) -> signedSaturating(b, Opcode.SUB, call.operand(0), call.operand(1)));
        rules.put("llvm.ushl.sat", (b, call) -> saturatingShift(b, call.operand(0), call.operand(1), false));
        rules.put("llvm.sshl.sat", (b, call) -> saturatingShift(b, call.operand(0), call.operand(1), true));
        for (Opcode opcode : List.of(Opcode.ADD, Opcode.SUB, Opcode.MUL)) {
            rules.put("llvm.u" + opcode + ".with.overflow", (b, call) -> withOverflow(b, call, opcode, false));
            rules.put("llvm.s" + opcode + ".with.overflow", (b, call) -> withOverflow(b, call, opcode, true));
        }
        rules.put("llvm.get.active.lane.mask", IntegerExpansions::activeLanes);
        rules.put("llvm.stepvector", (b, call) -> laneNumbers(call.type()));
        rules.put("llvm.scmp", (b, call) -> order(b, Condition.SLT, call.operand(0), call.operand(1), call.type()));
        rules.put("llvm.ucmp", (b, call) -> order(b, Condition.ULT, call.operand(0), call.operand(1), call.type()));
        for (Opcode opcode : List.of(Opcode.ADD, Opcode.MUL, Opcode.AND, Opcode.OR, Opcode.XOR)) {
            rules.put(
                    "llvm.vector.reduce." + opcode,
                    (b, call) -> reduce(b, null, call.operand(0), (x, y) -> b.binary(opcode, x, y)));
        }
        for (String extreme : List.of("smax", "smin", "umax", "umin")) {
            rules.put(
                    "llvm.vector.reduce." + extreme,
                    (b, call) -> reduce(b, null, call.operand(0), (x, y) -> b.intrinsic("llvm." + extreme, x, y)));
        }
        return rules;
    }

    /** Min and max themselves, for the types at which a target lacks them. */
    public static Map<String, Expansion> extremes() {
        Map<String, Expansion> rules = new HashMap<>();
        Map.of("smax", Condition.SGT, "smin", Condition.SLT, "umax", Condition.UGT, "umin", Condition.ULT)
                .forEach((name, wins) -> rules.put(
                        "llvm." + name,
                        (b, call) -> b.select(
                                b.compare(wins, call.operand(0), call.operand(1)), call.operand(0), call.operand(1))));
        return rules;
    }

    /** Combines the lanes from left to right, after {@code start} if there is one. */
    public static Value reduce(IrBuilder b, @Nullable Value start, Value vector, BinaryOperator<Value> combine) {
        Value result = start == null ? b.extractElement(vector, 0) : start;
        for (int i = start == null ? 1 : 0; i < Bits.countLanes(vector.type()); i++)
            result = combine.apply(result, b.extractElement(vector, i));
        return result;
    }

    // abs(x) → smax(x, 0 - x)
    private static Value abs(IrBuilder b, Value x) {
        Value negated = b.binary(Opcode.SUB, Constant.zero(x.type()), x);
        return b.named("dx.max").intrinsic("llvm.smax", x, negated);
    }

    // fshl(x, y, n) → x << n | y >> 1 >> (width - 1 - n); in two steps, as a shift by the width would be poison
    private static Value funnelShift(IrBuilder b, Instruction call, boolean left) {
        long width = call.type().scalar().bits();
        if (width == 1) return call.operand(left ? 0 : 1);
        boolean powerOfTwo = Long.bitCount(width) == 1;
        Value amount = powerOfTwo
                ? b.binary(Opcode.AND, call.operand(2), width - 1)
                : b.binary(Opcode.UREM, call.operand(2), width);
        Value rest = b.binary(Opcode.SUB, Constant.integer(call.type(), width - 1), amount);
        Value high = left
                ? b.binary(Opcode.SHL, call.operand(0), amount)
                : b.binary(Opcode.SHL, b.binary(Opcode.SHL, call.operand(0), 1), rest);
        Value low = left
                ? b.binary(Opcode.LSHR, b.binary(Opcode.LSHR, call.operand(1), 1), rest)
                : b.binary(Opcode.LSHR, call.operand(1), amount);
        return b.binary(Opcode.OR, high, low);
    }

    private static Value byteSwap(IrBuilder b, Value x) {
        Value swapped = b.binary(Opcode.AND, x, 0xFF);
        for (int bit = 8; bit < x.type().scalar().bits(); bit += 8) {
            swapped = b.binary(
                    Opcode.OR,
                    b.binary(Opcode.SHL, swapped, 8),
                    b.binary(Opcode.AND, b.binary(Opcode.LSHR, x, bit), 0xFF));
        }
        return swapped;
    }

    /** {@code cttz(x)} is {@code ctpop(~x & (x - 1))}. */
    public static Value trailingZeros(IrBuilder b, Value x) {
        return b.intrinsic("llvm.ctpop", b.binary(Opcode.AND, b.binary(Opcode.XOR, x, -1), b.binary(Opcode.SUB, x, 1)));
    }

    // usub.sat(x, y) → x < y ? 0 : x - y
    private static Value unsignedSaturatingSub(IrBuilder b, Value x, Value y) {
        return b.select(b.compare(Condition.ULT, x, y), Constant.zero(x.type()), b.binary(Opcode.SUB, x, y));
    }

    // uadd.sat(x, y) → x + y < x ? all ones : x + y
    private static Value unsignedSaturatingAdd(IrBuilder b, Value x, Value y) {
        Value sum = b.binary(Opcode.ADD, x, y);
        return b.select(b.compare(Condition.ULT, sum, x), Constant.integer(x.type(), -1), sum);
    }

    // The sign of a result that has wrapped tells which limit was passed.
    private static Value signedSaturating(IrBuilder b, Opcode opcode, Value x, Value y) {
        long top = x.type().scalar().bits() - 1;
        Value result = b.binary(opcode, x, y);
        Value wrapped = hasWrapped(b, opcode, x, y, result);
        Value signBit = signBit(x.type());
        return b.select(wrapped, b.binary(Opcode.XOR, b.binary(Opcode.ASHR, result, top), signBit), result);
    }

    /** A signed sum or difference has wrapped if it moved away from x in the wrong direction. */
    private static Value hasWrapped(IrBuilder b, Opcode opcode, Value x, Value y, Value result) {
        Value shouldFall = b.compare(opcode == Opcode.ADD ? Condition.SLT : Condition.SGT, y, 0);
        return b.binary(Opcode.XOR, b.compare(Condition.SLT, result, x), shouldFall);
    }

    /** The least signed value of a type. */
    static Value signBit(Type type) {
        IntType lane = (IntType) type.scalar();
        Value least = ConstantInt.of(lane, BigInteger.ONE.shiftLeft(lane.width() - 1));
        return type instanceof VectorType vector ? Aggregate.splat(vector, least) : least;
    }

    /** The greatest signed value of a type. */
    static Value greatest(IrBuilder b, Type type) {
        return b.binary(Opcode.XOR, signBit(type), -1);
    }

    // The shift has lost bits if shifting back gives another value.
    private static Value saturatingShift(IrBuilder b, Value x, Value amount, boolean signed) {
        Value shifted = b.binary(Opcode.SHL, x, amount);
        Value exact = b.compare(Condition.EQ, b.binary(signed ? Opcode.ASHR : Opcode.LSHR, shifted, amount), x);
        Value limit =
                signed ? b.binary(Opcode.XOR, signs(b, x), greatest(b, x.type())) : Constant.integer(x.type(), -1);
        return b.select(exact, shifted, limit);
    }

    /** The sign bit in every place. */
    public static Value signs(IrBuilder b, Value x) {
        return b.binary(Opcode.ASHR, x, x.type().scalar().bits() - 1);
    }

    private static Value withOverflow(IrBuilder b, Instruction call, Opcode opcode, boolean signed) {
        Value x = call.operand(0);
        Value y = call.operand(1);
        Value result = b.binary(opcode, x, y);
        Value overflow;
        if (opcode == Opcode.MUL) {
            Value fitting = signed ? signs(b, result) : Constant.zero(x.type());
            overflow = b.compare(Condition.NE, multiplyHigh(b, x, y, signed), fitting);
        } else if (signed) {
            overflow = hasWrapped(b, opcode, x, y, result);
        } else {
            overflow = opcode == Opcode.ADD ? b.compare(Condition.ULT, result, x) : b.compare(Condition.ULT, x, y);
        }
        return Expansion.pair(b, call, result, overflow);
    }

    /** The upper half of a product, without a type of twice the width (Hacker's Delight, 8-2). */
    public static Value multiplyHigh(IrBuilder b, Value x, Value y, boolean signed) {
        Type type = x.type();
        int width = (int) type.scalar().bits();
        if (width <= Short.SIZE) {
            Type word = type.withScalar(IntType.I32);
            Value product = b.binary(Opcode.MUL, b.resize(x, word, signed), b.resize(y, word, signed));
            return b.resize(b.binary(Opcode.LSHR, product, width), type, false);
        }
        if (width % 2 != 0) {
            Type even = type.withScalar(new IntType(width + 1));
            Value doubled = b.binary(Opcode.SHL, b.resize(x, even, signed), 1);
            return b.resize(multiplyHigh(b, doubled, b.resize(y, even, signed), signed), type, false);
        }
        int half = width / 2;
        Value mask = b.binary(Opcode.LSHR, Constant.integer(type, -1), half);
        Opcode down = signed ? Opcode.ASHR : Opcode.LSHR;
        Value x0 = b.binary(Opcode.AND, x, mask);
        Value x1 = b.binary(down, x, half);
        Value y0 = b.binary(Opcode.AND, y, mask);
        Value y1 = b.binary(down, y, half);
        Value first = multiplyAdd(b, x1, y0, b.binary(Opcode.LSHR, b.binary(Opcode.MUL, x0, y0), half));
        Value second = multiplyAdd(b, x0, y1, b.binary(Opcode.AND, first, mask));
        return multiplyAdd(b, x1, y1, b.binary(Opcode.ADD, b.binary(down, first, half), b.binary(down, second, half)));
    }

    private static Value multiplyAdd(IrBuilder b, Value x, Value y, Value addend) {
        return b.binary(Opcode.ADD, b.binary(Opcode.MUL, x, y), addend);
    }

    // base + lane < count, where the sum does not wrap
    private static Value activeLanes(IrBuilder b, Instruction call) {
        Value left = unsignedSaturatingSub(b, call.operand(1), call.operand(0));
        Type type = call.type().withScalar(left.type());
        return b.compare(Condition.ULT, laneNumbers(type), b.splat(type, left));
    }

    private static Value laneNumbers(Type type) {
        return new Aggregate(
                type,
                IntStream.range(0, Bits.countLanes(type))
                        .mapToObj(lane -> Constant.integer(type.scalar(), lane))
                        .toList());
    }

    /** -1, 0 or 1: {@code (y < x) - (x < y)}, with the given meaning of "less". */
    public static Value order(IrBuilder b, Condition less, Value x, Value y, Type type) {
        Value above = b.compare(less, y, x);
        Value below = b.compare(less, x, y);
        return b.binary(Opcode.SUB, b.cast(Opcode.ZEXT, above, type), b.cast(Opcode.ZEXT, below, type));
    }
}
