package dev.lowerscope.spirv.run;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.run.machine.FloatMode;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What execution modes say about floats. */
final class FloatModes {
    private FloatModes() {}

    /** Null stands for no mode at all, and stays that for an execution mode of another kind. */
    static @Nullable FloatMode with(@Nullable FloatMode present, String executionMode, long width) {
        FloatMode mode = requireNonNullElse(present, FloatMode.IEEE);
        if (executionMode.startsWith("RoundingModeRT"))
            return new FloatMode(
                    Operands.rounding("EZPN".indexOf(executionMode.charAt("RoundingModeRT".length()))), mode.flushed());
        if (!executionMode.equals("DenormFlushToZero")) return executionMode.equals("DenormPreserve") ? mode : present;
        Set<FloatType> flushed = new HashSet<>(mode.flushed());
        flushed.add(width == Short.SIZE ? FloatType.HALF : width == Integer.SIZE ? FloatType.FLOAT : FloatType.DOUBLE);
        return new FloatMode(mode.rounding(), flushed);
    }
}
