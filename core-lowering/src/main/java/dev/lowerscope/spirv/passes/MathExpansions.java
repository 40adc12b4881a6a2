package dev.lowerscope.spirv.passes;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.transform.expand.Expansion;
import dev.lowerscope.transform.expand.FloatExpansions;
import java.util.HashMap;
import java.util.Map;

/** Floating-point intrinsics in terms of those that SPIR-V has. All work on vectors too. */
record MathExpansions(Environment environment) {
    /** Beyond it, every {@code ldexp} overflows or underflows. */
    private static final int WIDEST_EXPONENT = 1 << 14;

    Map<String, Expansion> all() {
        Map<String, Expansion> rules = new HashMap<>();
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

    private Value significandAndExponent(IrBuilder b, Instruction call) {
        Value x = call.operand(0);
        Type exponent = x.type().withScalar(IntType.I32);
        Type wanted = call.type().parts().get(1);
        Calls calls = new Calls(b, environment);
        if (environment.isShader()) {
            Value both = calls.extended("FrexpStruct", StructType.of(x.type(), exponent), x);
            // FrexpStruct is undefined for an infinity and a NaN, which LLVM hands on.
            Value significand =
                    b.select(FloatExpansions.isInClass(b, x, FloatExpansions.FINITE), b.extractValue(both, 0), x);
            return Expansion.pair(b, call, significand, b.resize(b.extractValue(both, 1), wanted, true));
        }
        Value slot = b.alloca(exponent, 0);
        Value significand = calls.extended("frexp", x.type(), x, slot);
        return Expansion.pair(b, call, significand, b.resize(b.load(exponent, slot, 0), wanted, true));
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
