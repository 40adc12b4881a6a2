package dev.lowerscope.run.code;

import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.constant.Rounding;
import dev.lowerscope.run.machine.Api;
import dev.lowerscope.run.machine.Frame;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an instruction says about its floats.
 *
 * @param rounding null for the thread's
 * @param saturates whether a conversion to an integer clamps
 */
public record FloatRules(Api api, Set<Flag> flags, @Nullable Rounding rounding, boolean saturates) {
    public FloatRules(Api api) {
        this(api, Set.of(), null, false);
    }

    public FloatRules with(Set<Flag> other) {
        return new FloatRules(api, other, rounding, saturates);
    }

    public FloatRules rounded(@Nullable Rounding direction) {
        return new FloatRules(api, flags, direction, saturates);
    }

    public FloatRules saturating() {
        return new FloatRules(api, flags, rounding, true);
    }

    public boolean has(Flag flag) {
        return flags.contains(flag) || flags.contains(Flag.FAST);
    }

    /** Whether functions may be as coarse as a shader's. */
    boolean isCoarse() {
        return api.relaxed() || has(Flag.AFN);
    }

    Rounding rounding(Frame frame) {
        return rounding != null ? rounding : frame.mode().rounding();
    }
}
