package dev.lowerscope.lit;

import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.Toolchain;
import java.util.List;

/**
 * What tests are run with.
 *
 * @param theirs whether {@code opt} and {@code llc} are the user's programs, and not our lowering
 */
public record Bench(Toolchain tools, List<Target> targets, boolean theirs, Features features) {
    /** This may ask the user's {@code llc} for its targets. */
    public static Bench of(Toolchain tools, List<Target> targets, boolean theirs) {
        return new Bench(tools, targets, theirs, Features.find(tools, targets, theirs));
    }
}
