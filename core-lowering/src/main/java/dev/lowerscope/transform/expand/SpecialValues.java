package dev.lowerscope.transform.expand;

import static dev.lowerscope.transform.expand.FloatExpansions.is;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.pass.PassContext;

/**
 * A shader's own {@code pow}, {@code atan2}, {@code max} and {@code min} leave some results open. A call without the fast-math
 * flags of HLSL means LLVM's function, so code around it gives those results.
 */
public final class SpecialValues {
    private static final String RULE = "special values";

    private SpecialValues() {}

    /** Gives {@code pow} its negative bases, and {@code atan2} its zeros and infinities. */
    public static void widenDomains(PassContext context) {
        guard(context, "llvm.pow", Flag.AFN, power((b, x, y) -> b.intrinsic("llvm.pow", x, y)));
        guard(context, "llvm.atan2", Flag.AFN, SpecialValues::angle);
    }

    /** LLVM's {@code maxnum} and {@code minnum} take -0.0 to be less than 0.0. */
    public static void orderZeros(PassContext context) {
        guard(context, "llvm.maxnum", Flag.NSZ, SpecialValues::extreme);
        guard(context, "llvm.minnum", Flag.NSZ, SpecialValues::extreme);
    }

    /** Replaces the calls that lack the flag which would waive those results. */
    public static void guard(PassContext context, String intrinsic, Flag waiver, Expansion guarded) {
        context.forEach(context.callsOf(intrinsic), call -> {
            boolean computable = call.operand(0).scalarType() instanceof FloatType real && real.fitsInDouble();
            if (call.is(Opcode.CALL) && computable && !call.has(Flag.FAST) && !call.has(waiver))
                context.replace(call, RULE, builder -> guarded.build(builder, call));
        });
    }

    /** C's {@code pow}, around one that is {@code exp2(log2(x) * y)} and so knows no negative base and no 0 to the 0. */
    public static Expansion power(Expansion.Binary ofMagnitude) {
        // pow(x, y) → ±pow(|x|, y), negative for an odd y; NaN for a root of a negative number; 1 for y = 0 or |x| = 1
        return Expansion.binary((b, x, y) -> {
            Value size = b.intrinsic("llvm.fabs", x);
            Value trivial = b.or(is(b, y, Condition.OEQ, 0), is(b, size, Condition.OEQ, 1));
            Value magnitude = b.select(trivial, Constant.real(x.type(), 1), ofMagnitude.build(b, size, y));
            Value whole = isWhole(b, y);
            Value odd = b.xor(whole, isWhole(b, b.fmul(y, Constant.real(y.type(), 0.5))));
            Value signed = b.select(b.and(whole, odd), b.intrinsic("llvm.copysign", magnitude, x), magnitude);
            Value negative = b.and(is(b, x, Condition.OLT, 0), is(b, x, Condition.OGT, Double.NEGATIVE_INFINITY));
            return b.select(whole, signed, b.select(negative, Constant.real(x.type(), Double.NaN), signed));
        });
    }

    private static Value isWhole(IrBuilder b, Value x) {
        return b.compare(Condition.OEQ, b.intrinsic("llvm.trunc", x), x);
    }

    // atan2(y, x) → copysign(atan2(|y|, x), y), where two zeros count as (0, ±1) and two infinities as (1, ±1)
    private static Value angle(IrBuilder b, Instruction call) {
        Value y = call.operand(0);
        Value x = call.operand(1);
        Value one = Constant.real(x.type(), 1);
        Value height = b.intrinsic("llvm.fabs", y);
        Value diagonal = b.compare(Condition.OEQ, height, b.intrinsic("llvm.fabs", x));
        Value rise = b.select(b.and(diagonal, is(b, y, Condition.ONE, 0)), one, height);
        Value run = b.select(diagonal, b.intrinsic("llvm.copysign", one, x), x);
        return b.intrinsic("llvm.copysign", b.intrinsic("llvm.atan2", rise, run), y);
    }

    private static Value extreme(IrBuilder b, Instruction call) {
        Value either = b.call((Function) call.callee(), call.arguments(), call.flags(), AttributeList.EMPTY);
        if (call.arguments().stream().anyMatch(SpecialValues::hasNoZero)) return either;
        return FloatExpansions.orderZeros(
                b, call.intrinsic().contains("max"), call.operand(0), call.operand(1), either);
    }

    private static boolean hasNoZero(Value value) {
        if (value instanceof Aggregate lanes) return lanes.operands().stream().allMatch(SpecialValues::hasNoZero);
        return value instanceof ConstantFloat real && real.value() != 0;
    }
}
