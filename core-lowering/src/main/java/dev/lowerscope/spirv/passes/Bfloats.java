package dev.lowerscope.spirv.passes;

import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.builtin.BuiltinLowering;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.transform.Bits;
import dev.lowerscope.transform.expand.FloatExpansions;
import java.util.List;

/** SPIR-V can move and convert a {@code bfloat}, but not compute with one. A float has over twice its digits, so rounding twice does no harm. */
record Bfloats(PassContext context, Environment environment) {
    private static final String RULE = "compute with a bfloat";
    private static final long SIGN = FloatType.BFLOAT.signMask();

    static boolean isBfloat(Type type) {
        return type.scalar() == FloatType.BFLOAT;
    }

    void legalize(Instruction old) {
        if (!old.mentions(Bfloats::isBfloat)) return;
        if (old.is(Opcode.FNEG)) {
            context.replace(old, RULE, b -> onBits(b, Opcode.XOR, old.operand(0), SIGN));
        } else if (old.is(Opcode.FCMP) || old.opcode().group() == Opcode.Group.FLOAT) {
            context.replace(
                    old,
                    RULE,
                    b -> b.cast(Opcode.FPTRUNC, b.like(old, wide(old.type()), widen(b, old.operands())), old.type()));
        } else if (old.is(Opcode.CALL) && old.calls("llvm.fma")) {
            String problem = "SPIR-V cannot round an fma once to " + old.type();
            context.refuse(old, Rejection.unsupported(problem, "use llvm.fmuladd, or compute in float"));
            old.erase();
        } else if (old.is(Opcode.CALL) && isMath(old)) {
            context.replace(old, RULE, b -> intrinsic(b, old));
        }
    }

    private boolean isMath(Instruction call) {
        return !call.intrinsic().isEmpty()
                && !call.intrinsic().startsWith("llvm.spv.")
                && BuiltinLowering.hasInstruction((Function) call.callee(), environment);
    }

    private static Value intrinsic(IrBuilder b, Instruction call) {
        Type type = call.type();
        return switch (call.intrinsic()) {
            case "llvm.fabs" -> onBits(b, Opcode.AND, call.operand(0), ~SIGN);
            case "llvm.copysign" -> FloatExpansions.copySign(b, call.operand(0), call.operand(1));

            case "llvm.fmuladd" ->
                rounded(b, Opcode.FADD, rounded(b, Opcode.FMUL, call.operand(0), call.operand(1)), call.operand(2));
            default ->
                b.cast(Opcode.FPTRUNC, b.intrinsic(call.intrinsic(), wide(type), widen(b, call.arguments())), type);
        };
    }

    private static Value rounded(IrBuilder b, Opcode opcode, Value x, Value y) {
        List<Value> both = widen(b, List.of(x, y));
        return b.cast(Opcode.FPTRUNC, b.binary(opcode, both.get(0), both.get(1)), x.type());
    }

    private static Value onBits(IrBuilder b, Opcode opcode, Value x, long mask) {
        return b.bitcast(b.binary(opcode, Bits.of(b, x), mask), x.type());
    }

    private static Type wide(Type type) {
        return isBfloat(type) ? type.withScalar(FloatType.FLOAT) : type;
    }

    private static List<Value> widen(IrBuilder b, List<Value> values) {
        return values.stream()
                .map(value -> b.cast(Opcode.FPEXT, value, wide(value.type())))
                .toList();
    }
}
