package dev.lowerscope.spirv;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantInt;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IntType;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.StructType;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.friendly.Calls;
import dev.lowerscope.spirv.friendly.Legality;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.transform.Expansion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Integer intrinsics where SPIR-V has no instruction, or none of that width. All work on vectors too. */
record BitExpansions(Environment environment) {
    Map<String, Expansion> all() {
        Map<String, Expansion> rules = new HashMap<>();
        rules.put("llvm.bitreverse", (b, call) -> reverse(b, call.operand(0)));
        rules.put("llvm.ctpop", (b, call) -> population(b, call.operand(0)));
        rules.put("llvm.ctlz", (b, call) -> leadingZeros(b, call.operand(0)));
        // cttz(x) → ctpop(~x & (x - 1))
        rules.put(
                "llvm.cttz",
                (b, call) -> b.intrinsic(
                        "llvm.ctpop",
                        b.binary(
                                Opcode.AND,
                                b.binary(Opcode.XOR, call.operand(0), -1),
                                b.binary(Opcode.SUB, call.operand(0), 1))));
        rules.put("llvm.ushl.sat", (b, call) -> saturatingShift(b, call.operand(0), call.operand(1), false));
        rules.put("llvm.sshl.sat", (b, call) -> saturatingShift(b, call.operand(0), call.operand(1), true));
        Map.of("smax", Condition.SGT, "smin", Condition.SLT, "umax", Condition.UGT, "umin", Condition.ULT)
                .forEach((name, wins) -> rules.put(
                        "llvm." + name,
                        (b, call) -> b.select(
                                b.compare(wins, call.operand(0), call.operand(1)), call.operand(0), call.operand(1))));
        for (Opcode opcode : List.of(Opcode.ADD, Opcode.SUB, Opcode.MUL)) {
            rules.put("llvm.u" + opcode + ".with.overflow", (b, call) -> withOverflow(b, call, opcode, false));
            rules.put("llvm.s" + opcode + ".with.overflow", (b, call) -> withOverflow(b, call, opcode, true));
        }
        return rules;
    }

    private static long bits(Value x) {
        long bits = x.type().scalar().bits();
        if (bits > Long.SIZE)
            throw new Rejection(
                    Kind.UNSUPPORTED, "SPIR-V has no type for " + x.type().scalar());
        return bits;
    }

    /** The type in which an instruction can work on the value's bits. */
    private Type workable(Value x) {
        return environment.isShader() && bits(x) < Integer.SIZE
                ? x.type().withScalar(IntType.I32)
                : Legality.container(x.type());
    }

    // Swaps neighbouring bits, then pairs, then nibbles, and so on.
    private Value reverse(IrBuilder b, Value x) {
        Type type = workable(x);
        long spare = type.scalar().bits() - bits(x);
        if (spare > 0)
            return b.resize(
                    b.binary(Opcode.LSHR, b.intrinsic("llvm.bitreverse", b.resize(x, type, false)), spare),
                    x.type(),
                    false);
        Value result = x;
        for (int step = 1; step < bits(x); step *= 2) {
            long lower = Long.divideUnsigned(-1, (1L << step) + 1);
            result = b.binary(
                    Opcode.OR,
                    b.binary(Opcode.SHL, b.binary(Opcode.AND, result, lower), step),
                    b.binary(Opcode.AND, b.binary(Opcode.LSHR, result, step), lower));
        }
        return result;
    }

    private Value population(IrBuilder b, Value x) {
        if (bits(x) < workable(x).scalar().bits())
            return b.resize(b.intrinsic("llvm.ctpop", b.resize(x, workable(x), false)), x.type(), false);
        Value low = b.intrinsic("llvm.ctpop", half(b, x, 0));
        return b.resize(b.binary(Opcode.ADD, low, b.intrinsic("llvm.ctpop", half(b, x, 1))), x.type(), false);
    }

    private static Value half(IrBuilder b, Value x, int which) {
        return b.resize(
                which == 0 ? x : b.binary(Opcode.LSHR, x, Integer.SIZE),
                x.type().withScalar(IntType.I32),
                false);
    }

    private Value leadingZeros(IrBuilder b, Value x) {
        Type type = workable(x);
        long spare = type.scalar().bits() - bits(x);
        if (spare > 0)
            return b.resize(b.binary(Opcode.SUB, countLeading(b, b.resize(x, type, false)), spare), x.type(), false);
        if (bits(x) == Integer.SIZE)
            return b.binary(
                    Opcode.SUB, Constant.integer(type, Integer.SIZE - 1), b.intrinsic("llvm.spv.firstbituhigh", x));
        Value high = countLeading(b, half(b, x, 1));
        Value both = b.binary(Opcode.ADD, high, countLeading(b, half(b, x, 0)));
        return b.resize(b.select(b.compare(Condition.EQ, high, Integer.SIZE), both, high), type, false);
    }

    private static Value countLeading(IrBuilder b, Value x) {
        return b.intrinsic("llvm.ctlz", x, ConstantInt.i1(false));
    }

    // The shift has lost bits if shifting back gives another value.
    private static Value saturatingShift(IrBuilder b, Value x, Value amount, boolean signed) {
        Value shifted = b.binary(Opcode.SHL, x, amount);
        Value exact = b.compare(Condition.EQ, b.binary(signed ? Opcode.ASHR : Opcode.LSHR, shifted, amount), x);
        Value limit = signed
                ? b.binary(Opcode.XOR, b.binary(Opcode.ASHR, x, bits(x) - 1), (1L << (bits(x) - 1)) - 1)
                : Constant.integer(x.type(), -1);
        return b.select(exact, shifted, limit);
    }

    private Value withOverflow(IrBuilder b, Instruction call, Opcode opcode, boolean signed) {
        Value x = call.operand(0);
        Value y = call.operand(1);
        Value result;
        Value overflow;
        if (signed && opcode != Opcode.MUL) {
            result = b.binary(opcode, x, y);
            overflow = b.binary(
                    Opcode.XOR,
                    b.compare(Condition.SLT, result, x),
                    b.compare(opcode == Opcode.ADD ? Condition.SLT : Condition.SGT, y, 0));
        } else {
            // At the top of its container, an odd width overflows when the container does.
            Type type = Legality.container(x.type());
            long spare = type.scalar().bits() - bits(x);
            String op = opcode == Opcode.ADD
                    ? "OpIAddCarry"
                    : opcode == Opcode.SUB ? "OpISubBorrow" : signed ? "OpSMulExtended" : "OpUMulExtended";
            Value left = shift(b, Opcode.SHL, b.resize(x, type, signed), spare);
            Value right = shift(b, Opcode.SHL, b.resize(y, type, signed), opcode == Opcode.MUL ? 0 : spare);
            if (Legality.mustSplit(type, environment))
                throw new Rejection(Kind.UNSUPPORTED, "SPIR-V has no " + op + " for " + type);
            Value pair = new Calls(b, environment).op(op, StructType.of(type, type), left, right);
            Value low = b.extractValue(pair, 0);
            overflow = b.compare(
                    Condition.NE,
                    b.extractValue(pair, 1),
                    signed ? b.binary(Opcode.ASHR, low, type.scalar().bits() - 1) : Constant.zero(type));
            result = b.resize(shift(b, Opcode.LSHR, low, spare), x.type(), false);
        }
        return b.insertValue(b.insertValue(Constant.poison(call.type()), result, 0), overflow, 1);
    }

    private static Value shift(IrBuilder b, Opcode opcode, Value x, long amount) {
        return amount == 0 ? x : b.binary(opcode, x, amount);
    }
}
