package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;

/** A 64-bit integer, or a vector of them, as its low and its high 32 bits. */
record Halves(Value low, Value high) {
    static Halves of(IrBuilder b, Value wide) {
        Type half = wide.type().withScalar(IntType.I32);
        if (Constants.isPlain(wide)) {
            return new Halves(
                    Constants.of(half, lane -> ConstantInt.i32(Constants.bits(wide, lane))),
                    Constants.of(half, lane -> ConstantInt.i32(Constants.bits(wide, lane) >> 32)));
        }
        Value words = Calls.reinterpret(b, wide, words(half));
        return new Halves(Calls.read(b, words, region(half, 0), half), Calls.read(b, words, region(half, 1), half));
    }

    Value join(IrBuilder b, Type type) {
        Type half = low.type();
        Value withLow = Calls.write(b, Constant.undef(words(half)), low, region(half, 0));
        return b.bitcast(Calls.write(b, withLow, high, region(half, 1)), type);
    }

    Halves select(IrBuilder b, Value condition, Halves otherwise) {
        return new Halves(b.select(condition, low, otherwise.low), b.select(condition, high, otherwise.high));
    }

    private static Type words(Type half) {
        return new VectorType(IntType.I32, 2 * half.lanes());
    }

    private static Region region(Type half, int first) {
        return Region.strided(half, first, half.lanes(), half.lanes() == 1 ? 1 : 2);
    }
}
