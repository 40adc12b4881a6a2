package dev.lowerscope.transform;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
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

    /** Combines the lanes from left to right, after {@code start} if there is one. */
    public static Value reduce(IrBuilder b, @Nullable Value start, Value vector, BinaryOperator<Value> combine) {
        Value result = start == null ? b.extractElement(vector, 0) : start;
        for (int i = start == null ? 1 : 0; i < vector.type().lanes(); i++)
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

    // usub.sat(x, y) → x < y ? 0 : x - y
    private static Value unsignedSaturatingSub(IrBuilder b, Value x, Value y) {
        return b.select(b.compare(Condition.ULT, x, y), Constant.zero(x.type()), b.binary(Opcode.SUB, x, y));
    }

    // uadd.sat(x, y) → x + y < x ? all ones : x + y
    private static Value unsignedSaturatingAdd(IrBuilder b, Value x, Value y) {
        Value sum = b.binary(Opcode.ADD, x, y);
        return b.select(b.compare(Condition.ULT, sum, x), Constant.integer(x.type(), -1), sum);
    }

    // The result has wrapped if it moved away from x in the wrong direction. Its sign then tells which limit was
    // passed.
    private static Value signedSaturating(IrBuilder b, Opcode opcode, Value x, Value y) {
        long top = x.type().scalar().bits() - 1;
        Value result = b.binary(opcode, x, y);
        Value shouldFall = b.compare(opcode == Opcode.ADD ? Condition.SLT : Condition.SGT, y, 0);
        Value wrapped = b.binary(Opcode.XOR, b.compare(Condition.SLT, result, x), shouldFall);
        Value signBit = b.binary(Opcode.SHL, Constant.integer(x.type(), 1), top);
        return b.select(wrapped, b.binary(Opcode.XOR, b.binary(Opcode.ASHR, result, top), signBit), result);
    }

    /** -1, 0 or 1: {@code (y < x) - (x < y)}, with the given meaning of "less". */
    public static Value order(IrBuilder b, Condition less, Value x, Value y, Type type) {
        Value above = b.compare(less, y, x);
        Value below = b.compare(less, x, y);
        return b.binary(Opcode.SUB, b.cast(Opcode.ZEXT, above, type), b.cast(Opcode.ZEXT, below, type));
    }
}
