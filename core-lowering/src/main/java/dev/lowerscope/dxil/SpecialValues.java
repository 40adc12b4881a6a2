package dev.lowerscope.dxil;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.Expansion;
import dev.lowerscope.transform.Power;

/**
 * The expansions of {@code pow} and {@code atan2} are HLSL's, which leaves some arguments without a result. A call that allows no
 * approximation means C's function, so code around it gives those their results.
 */
final class SpecialValues {
    private static final String RULE = "the special values of C";

    private SpecialValues() {}

    static void run(PassContext context) {
        guard(context, "llvm.pow", SpecialValues::power);
        guard(context, "llvm.atan2", SpecialValues::angle);
    }

    private static void guard(PassContext context, String intrinsic, Expansion guarded) {
        context.forEach(context.callsOf(intrinsic), call -> {
            if (call.is(Opcode.CALL) && !call.has(Flag.FAST) && !call.has(Flag.AFN))
                context.replace(call, RULE, builder -> guarded.build(builder, call));
        });
    }

    private static Value power(IrBuilder b, Instruction call) {
        return Power.of(b, call.operand(0), call.operand(1), (x, y) -> b.intrinsic("llvm.pow", x, y));
    }

    // atan2(y, x) → copysign(atan2(|y|, x), y), where two zeros count as (0, ±1) and two infinities as (1, ±1)
    private static Value angle(IrBuilder b, Instruction call) {
        Value y = call.operand(0);
        Value x = call.operand(1);
        Value one = Constant.real(x.type(), 1);
        Value height = b.intrinsic("llvm.fabs", y);
        Value diagonal = b.compare(Condition.OEQ, height, b.intrinsic("llvm.fabs", x));
        Value rise = b.select(b.binary(Opcode.AND, diagonal, is(b, Condition.ONE, y, 0)), one, height);
        Value run = b.select(diagonal, b.intrinsic("llvm.copysign", one, x), x);
        return b.intrinsic("llvm.copysign", b.intrinsic("llvm.atan2", rise, run), y);
    }

    private static Value is(IrBuilder b, Condition condition, Value x, double bound) {
        return b.compare(condition, x, Constant.real(x.type(), bound));
    }
}
