package dev.lowerscope.spirv.passes;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.calls.Legality;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.transform.expand.Expansion;
import dev.lowerscope.transform.expand.IntegerExpansions;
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
        rules.put("llvm.cttz", (b, call) -> IntegerExpansions.trailingZeros(b, call.operand(0)));
        rules.putAll(IntegerExpansions.extremes());
        for (String name : List.of("uadd", "usub", "umul", "smul"))
            rules.put("llvm." + name + ".with.overflow", this::withOverflow);
        return rules;
    }

    private static long bits(Value x) {
        return x.type().scalar().bits();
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

    /** A kernel avoids the instructions with two results, which OpenCL C cannot make and some drivers therefore lack. */
    private Value withOverflow(IrBuilder b, Instruction call) {
        Type type = call.operand(0).type();
        boolean hasInstruction = environment.isShader() || call.intrinsic().contains("mul.");
        if (!hasInstruction || !type.equals(Legality.container(type)) || Legality.mustSplit(type, environment))
            return requireNonNull(IntegerExpansions.all().get(call.intrinsic())).build(b, call);
        Calls calls = new Calls(b, environment);
        Value x = call.operand(0);
        Value y = call.operand(1);
        boolean signed = call.intrinsic().startsWith("llvm.smul");
        Value low;
        Value high;
        if (environment.isShader()) {
            Value pair = calls.serving(call.intrinsic(), StructType.of(type, type), x, y);
            low = b.extractValue(pair, 0);
            high = b.extractValue(pair, 1);
        } else {
            low = b.binary(Opcode.MUL, x, y);
            high = calls.extended(signed ? "s_mul_hi" : "u_mul_hi", type, x, y);
        }
        Value fitting = signed ? b.binary(Opcode.ASHR, low, bits(low) - 1) : Constant.zero(type);
        return Expansion.pair(b, call, low, b.compare(Condition.NE, high, fitting));
    }

    /** The absolute value of the least integer is itself. PoCL's {@code s_abs} takes that one not to occur. */
    static void keepLeast(PassContext context, Instruction abs) {
        Value x = abs.operand(0);
        if (!abs.is(Opcode.CALL) || abs.operand(1).asIndex() != 0) return;
        context.replace(
                abs,
                "keep the least integer",
                b -> b.select(
                        b.compare(Condition.EQ, x, 1L << (bits(x) - 1)),
                        x,
                        b.intrinsic("llvm.abs", x, ConstantInt.i1(true))));
    }
}
