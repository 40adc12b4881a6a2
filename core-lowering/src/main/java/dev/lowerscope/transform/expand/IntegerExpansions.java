package dev.lowerscope.transform.expand;

import static dev.lowerscope.transform.expand.Expansion.binary;
import static dev.lowerscope.transform.expand.Expansion.unary;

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
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** The rules for integer arithmetic. */
public final class IntegerExpansions {
    private IntegerExpansions() {}

    static @Nullable Expansion ruleFor(Instruction call) {
        String name = call.intrinsic();
        return switch (name) {
            // abs(x) → smax(x, 0 - x)
            case "llvm.abs" -> unary((b, x) -> b.intrinsic("llvm.smax", x, b.sub(Constant.zero(x.type()), x)));
            // smax(x, y) → x > y ? x : y
            case "llvm.smax", "llvm.smin", "llvm.umax", "llvm.umin" -> binary((b, x, y) -> extreme(b, name, x, y));
            // scmp(x, y) → (y < x) - (x < y)
            case "llvm.scmp" -> binary((b, x, y) -> order(b, Condition.SLT, x, y, call.type()));
            case "llvm.ucmp" -> binary((b, x, y) -> order(b, Condition.ULT, x, y, call.type()));
            // uadd.sat(x, y) → x + y < x ? all ones : x + y
            case "llvm.uadd.sat" -> binary(IntegerExpansions::unsignedSaturatingAdd);
            // usub.sat(x, y) → x < y ? 0 : x - y
            case "llvm.usub.sat" -> binary(IntegerExpansions::unsignedSaturatingSub);
            // sadd.sat(x, y) → x + y, or the limit that it has passed
            case "llvm.sadd.sat" -> binary((b, x, y) -> signedSaturating(b, Opcode.ADD, x, y));
            case "llvm.ssub.sat" -> binary((b, x, y) -> signedSaturating(b, Opcode.SUB, x, y));
            // ushl.sat(x, n) → x << n >> n == x ? x << n : the limit
            case "llvm.ushl.sat" -> binary((b, x, n) -> saturatingShift(b, x, n, false));
            case "llvm.sshl.sat" -> binary((b, x, n) -> saturatingShift(b, x, n, true));
            // uadd.with.overflow(x, y) → { x + y, whether that has wrapped }
            case "llvm.uadd.with.overflow", "llvm.sadd.with.overflow" -> withOverflow(Opcode.ADD);
            case "llvm.usub.with.overflow", "llvm.ssub.with.overflow" -> withOverflow(Opcode.SUB);
            case "llvm.umul.with.overflow", "llvm.smul.with.overflow" -> withOverflow(Opcode.MUL);
            // stepvector() → <0, 1, 2, ...>
            case "llvm.stepvector" -> (b, unused) -> laneNumbers(call.type());
            // get.active.lane.mask(base, count) → stepvector() < usub.sat(count, base)
            case "llvm.get.active.lane.mask" -> IntegerExpansions::activeLanes;
            // vector.reduce.add(v) → v.x + v.y + ...
            case "llvm.vector.reduce.add" -> reduction(Opcode.ADD);
            case "llvm.vector.reduce.mul" -> reduction(Opcode.MUL);
            case "llvm.vector.reduce.and" -> reduction(Opcode.AND);
            case "llvm.vector.reduce.or" -> reduction(Opcode.OR);
            case "llvm.vector.reduce.xor" -> reduction(Opcode.XOR);
            case "llvm.vector.reduce.smax" -> reduction("llvm.smax");
            case "llvm.vector.reduce.smin" -> reduction("llvm.smin");
            case "llvm.vector.reduce.umax" -> reduction("llvm.umax");
            case "llvm.vector.reduce.umin" -> reduction("llvm.umin");
            default -> null;
        };
    }

    private static Expansion reduction(Opcode step) {
        return unary((b, vector) -> reduce(b, null, vector, (x, y) -> b.binary(step, x, y)));
    }

    static Expansion reduction(String step) {
        return unary((b, vector) -> reduce(b, null, vector, (x, y) -> b.intrinsic(step, x, y)));
    }

    /** Combines the lanes from left to right, after {@code start} if there is one. */
    public static Value reduce(IrBuilder b, @Nullable Value start, Value vector, BinaryOperator<Value> combine) {
        Value result = start == null ? b.extractElement(vector, 0) : start;
        for (int i = start == null ? 1 : 0; i < Bits.countLanes(vector.type()); i++)
            result = combine.apply(result, b.extractElement(vector, i));
        return result;
    }

    /** {@code name} ends in {@code smax}, {@code smin}, {@code umax} or {@code umin}. */
    public static Value extreme(IrBuilder b, String name, Value x, Value y) {
        Condition wins = name.endsWith("max")
                ? name.endsWith("smax") ? Condition.SGT : Condition.UGT
                : name.endsWith("smin") ? Condition.SLT : Condition.ULT;
        return b.select(b.compare(wins, x, y), x, y);
    }

    static Value unsignedSaturatingSub(IrBuilder b, Value x, Value y) {
        return b.select(b.compare(Condition.ULT, x, y), Constant.zero(x.type()), b.sub(x, y));
    }

    private static Value unsignedSaturatingAdd(IrBuilder b, Value x, Value y) {
        Value sum = b.add(x, y);
        return b.select(b.compare(Condition.ULT, sum, x), Constant.integer(x.type(), -1), sum);
    }

    // The sign of a result that has wrapped tells which limit was passed.
    private static Value signedSaturating(IrBuilder b, Opcode opcode, Value x, Value y) {
        long top = x.scalarBits() - 1;
        Value result = b.binary(opcode, x, y);
        Value wrapped = hasWrapped(b, opcode, x, y, result);
        Value signBit = signBit(x.type());
        return b.select(wrapped, b.xor(b.ashr(result, top), signBit), result);
    }

    /** A signed sum or difference has wrapped if it moved away from x in the wrong direction. */
    private static Value hasWrapped(IrBuilder b, Opcode opcode, Value x, Value y, Value result) {
        Value shouldFall = b.compare(opcode == Opcode.ADD ? Condition.SLT : Condition.SGT, y, 0);
        return b.xor(b.compare(Condition.SLT, result, x), shouldFall);
    }

    /** The least signed value of a type. */
    static Value signBit(Type type) {
        IntType lane = (IntType) type.scalar();
        Value least = ConstantInt.of(lane, BigInteger.ONE.shiftLeft(lane.width() - 1));
        return type instanceof VectorType vector ? Aggregate.splat(vector, least) : least;
    }

    /** The greatest signed value of a type. */
    static Value greatest(IrBuilder b, Type type) {
        return b.xor(signBit(type), -1);
    }

    private static Value saturatingShift(IrBuilder b, Value x, Value amount, boolean signed) {
        Value shifted = b.shl(x, amount);
        Value exact = b.compare(Condition.EQ, b.binary(signed ? Opcode.ASHR : Opcode.LSHR, shifted, amount), x);
        Value limit = signed ? b.xor(signs(b, x), greatest(b, x.type())) : Constant.integer(x.type(), -1);
        return b.select(exact, shifted, limit);
    }

    /** The sign bit in every place. */
    public static Value signs(IrBuilder b, Value x) {
        return b.ashr(x, x.scalarBits() - 1);
    }

    private static Expansion withOverflow(Opcode opcode) {
        return (b, call) -> withOverflow(b, call, opcode, call.intrinsic().startsWith("llvm.s"));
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
        int width = (int) type.scalarBits();
        if (width <= Short.SIZE) {
            Type word = type.withScalar(IntType.I32);
            Value product = b.mul(b.resize(x, word, signed), b.resize(y, word, signed));
            return b.resize(b.lshr(product, width), type, false);
        }
        if (width % 2 != 0) {
            Type even = type.withScalar(new IntType(width + 1));
            Value doubled = b.shl(b.resize(x, even, signed), 1);
            return b.resize(multiplyHigh(b, doubled, b.resize(y, even, signed), signed), type, false);
        }
        int half = width / 2;
        Value mask = b.lshr(Constant.integer(type, -1), half);
        Opcode down = signed ? Opcode.ASHR : Opcode.LSHR;
        Value x0 = b.and(x, mask);
        Value x1 = b.binary(down, x, half);
        Value y0 = b.and(y, mask);
        Value y1 = b.binary(down, y, half);
        Value first = multiplyAdd(b, x1, y0, b.lshr(b.mul(x0, y0), half));
        Value second = multiplyAdd(b, x0, y1, b.and(first, mask));
        return multiplyAdd(b, x1, y1, b.add(b.binary(down, first, half), b.binary(down, second, half)));
    }

    private static Value multiplyAdd(IrBuilder b, Value x, Value y, Value addend) {
        return b.add(b.mul(x, y), addend);
    }

    private static Value activeLanes(IrBuilder b, Instruction call) {
        Value left = unsignedSaturatingSub(b, call.operand(1), call.operand(0));
        Type type = call.type().withScalar(left.type());
        return b.compare(Condition.ULT, laneNumbers(type), b.splat(type, left));
    }

    private static Value laneNumbers(Type type) {
        List<Value> numbers = new ArrayList<>();
        for (int lane = 0; lane < Bits.countLanes(type); lane++) numbers.add(Constant.integer(type.scalar(), lane));
        return new Aggregate(type, numbers);
    }

    /** -1, 0 or 1: {@code (y < x) - (x < y)}, with the given meaning of "less". */
    public static Value order(IrBuilder b, Condition less, Value x, Value y, Type type) {
        Value above = b.compare(less, y, x);
        Value below = b.compare(less, x, y);
        return b.sub(b.cast(Opcode.ZEXT, above, type), b.cast(Opcode.ZEXT, below, type));
    }
}
