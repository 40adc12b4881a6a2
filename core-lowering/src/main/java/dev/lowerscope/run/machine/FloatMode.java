package dev.lowerscope.run.machine;

import dev.lowerscope.ir.constant.FloatMath;
import dev.lowerscope.ir.constant.Rounding;
import dev.lowerscope.ir.type.FloatType;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How a thread rounds, and for which formats it takes denormals for zero. */
public record FloatMode(Rounding rounding, Set<FloatType> flushed) {
    public static final FloatMode IEEE = new FloatMode(Rounding.NEAREST_EVEN, Set.of());

    /** By the bits of the control register of Intel's GPUs. */
    public static FloatMode ofControlRegister(long bits) {
        Set<FloatType> flushed = EnumSet.noneOf(FloatType.class);
        Map.of(FloatType.DOUBLE, 6, FloatType.FLOAT, 7, FloatType.HALF, 10).forEach((format, keeping) -> {
            if ((bits >> keeping & 1) == 0) flushed.add(format);
        });
        List<Rounding> directions = List.of(Rounding.NEAREST_EVEN, Rounding.UP, Rounding.DOWN, Rounding.TOWARD_ZERO);
        return new FloatMode(directions.get((int) bits >> 4 & 3), flushed);
    }

    public long flush(FloatType format, long bits) {
        return flushed.contains(format) ? FloatMath.flushed(format, bits) : bits;
    }
}
