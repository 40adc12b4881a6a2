package dev.lowerscope.spirv;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IntType;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.StructType;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.spirv.friendly.Calls;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.transform.Bits;
import dev.lowerscope.transform.Expansion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Floating-point intrinsics in terms of those that SPIR-V has. All work on vectors too. */
record MathExpansions(Environment environment) {
    /** Beyond it, every {@code ldexp} overflows or underflows. */
    private static final int WIDEST_EXPONENT = 1 << 14;

    Map<String, Expansion> all() {
        Map<String, Expansion> rules = new HashMap<>();
        for (String name : List.of("round", "rint")) {
            Expansion toInteger =
                    (b, call) -> b.cast(Opcode.FPTOSI, b.intrinsic("llvm." + name, call.operand(0)), call.type());
            rules.put("llvm.l" + name, toInteger);
            rules.put("llvm.ll" + name, toInteger);
        }
        rules.put(
                "llvm.canonicalize",
                (b, call) -> b.binary(Opcode.FMUL, call.operand(0), Constant.real(call.type(), 1)));
        rules.put("llvm.maximum", (b, call) -> extreme(b, Condition.OGT, Opcode.AND, call.operand(0), call.operand(1)));
        rules.put("llvm.minimum", (b, call) -> extreme(b, Condition.OLT, Opcode.OR, call.operand(0), call.operand(1)));
        rules.put(
                "llvm.sincos",
                (b, call) -> pair(
                        b, call, b.intrinsic("llvm.sin", call.operand(0)), b.intrinsic("llvm.cos", call.operand(0))));
        rules.put("llvm.modf", MathExpansions::wholeAndFraction);
        rules.put("llvm.frexp", this::significandAndExponent);
        rules.put(
                "llvm.ldexp",
                (b, call) -> b.intrinsic("llvm.ldexp", call.operand(0), clampedExponent(b, call.operand(1))));
        if (!environment.isShader())
            rules.put(
                    "llvm.powi",
                    (b, call) -> b.intrinsic(
                            "llvm.powi",
                            call.operand(0),
                            b.resize(call.operand(1), call.operand(1).type().withScalar(IntType.I32), true)));
        return rules;
    }

    private static Value pair(IrBuilder b, Instruction call, Value first, Value second) {
        return b.insertValue(b.insertValue(Constant.poison(call.type()), first, 0), second, 1);
    }

    /** Unlike {@code fmax} and {@code fmin}, these hand on a NaN, and order the zeros, whose bits {@code tie} combines. */
    private static Value extreme(IrBuilder b, Condition wins, Opcode tie, Value x, Value y) {
        Value tied = b.cast(Opcode.BITCAST, b.binary(tie, Bits.of(b, x), Bits.of(b, y)), x.type());
        Value ordered = b.select(b.compare(Condition.OEQ, x, y), tied, b.select(b.compare(wins, x, y), x, y));
        return b.select(b.compare(Condition.UNO, x, y), Constant.real(x.type(), Double.NaN), ordered);
    }

    private static Value wholeAndFraction(IrBuilder b, Instruction call) {
        Value x = call.operand(0);
        Value whole = b.intrinsic("llvm.trunc", x);
        Value fraction =
                b.select(b.compare(Condition.OEQ, x, whole), Constant.zero(x.type()), b.binary(Opcode.FSUB, x, whole));
        return pair(b, call, b.intrinsic("llvm.copysign", fraction, x), whole);
    }

    private Value significandAndExponent(IrBuilder b, Instruction call) {
        Value x = call.operand(0);
        Type exponent = x.type().withScalar(IntType.I32);
        Type wanted = call.type().parts().get(1);
        Calls calls = new Calls(b, environment);
        if (environment.isShader()) {
            Value both = calls.extended("FrexpStruct", StructType.of(x.type(), exponent), x);
            return pair(b, call, b.extractValue(both, 0), b.resize(b.extractValue(both, 1), wanted, true));
        }
        Value slot = b.alloca(exponent, 0);
        Value significand = calls.extended("frexp", x.type(), x, slot);
        return pair(b, call, significand, b.resize(b.load(exponent, slot, 0), wanted, true));
    }

    private static Value clampedExponent(IrBuilder b, Value exponent) {
        Type type = exponent.type();
        Value clamped = type.scalar().bits() < Integer.SIZE
                ? exponent
                : b.intrinsic(
                        "llvm.smax",
                        b.intrinsic("llvm.smin", exponent, Constant.integer(type, WIDEST_EXPONENT)),
                        Constant.integer(type, -WIDEST_EXPONENT));
        return b.resize(clamped, type.withScalar(IntType.I32), true);
    }
}
