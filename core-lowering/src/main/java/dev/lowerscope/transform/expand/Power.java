package dev.lowerscope.transform.expand;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import java.util.function.BinaryOperator;

/** C's {@code pow}, around one that is {@code exp2(log2(x) * y)} and so knows no negative base and no 0 to the 0. */
public final class Power {
    private Power() {}

    // pow(x, y) → ±pow(|x|, y), negative for an odd y; NaN for a root of a negative number; 1 for y = 0 or |x| = 1
    public static Value of(IrBuilder b, Value x, Value y, BinaryOperator<Value> ofMagnitude) {
        Value one = Constant.real(x.type(), 1);
        Value size = b.intrinsic("llvm.fabs", x);
        Value magnitude = b.select(
                b.binary(Opcode.OR, is(b, Condition.OEQ, y, 0), is(b, Condition.OEQ, size, 1)),
                one,
                ofMagnitude.apply(size, y));
        Value whole = isWhole(b, y);
        Value odd = b.binary(Opcode.XOR, whole, isWhole(b, b.binary(Opcode.FMUL, y, Constant.real(y.type(), 0.5))));
        Value signed =
                b.select(b.binary(Opcode.AND, whole, odd), b.intrinsic("llvm.copysign", magnitude, x), magnitude);
        Value negative =
                b.binary(Opcode.AND, is(b, Condition.OLT, x, 0), is(b, Condition.OGT, x, Double.NEGATIVE_INFINITY));
        return b.select(whole, signed, b.select(negative, Constant.real(x.type(), Double.NaN), signed));
    }

    private static Value isWhole(IrBuilder b, Value x) {
        return b.compare(Condition.OEQ, b.intrinsic("llvm.trunc", x), x);
    }

    private static Value is(IrBuilder b, Condition condition, Value x, double bound) {
        return b.compare(condition, x, Constant.real(x.type(), bound));
    }
}
