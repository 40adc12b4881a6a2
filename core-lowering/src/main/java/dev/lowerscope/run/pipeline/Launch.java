package dev.lowerscope.run.pipeline;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to start, and how often.
 *
 * @param entry "" for the module's only one
 * @param groupSize null for a shader, which has its own
 * @param dimensions how many of the axes a kernel was given
 */
public record Launch(String entry, Grid groups, @Nullable Grid groupSize, int dimensions, List<Argument> arguments) {
    public static Launch ofShader(String entry, Grid groups) {
        return new Launch(entry, groups, null, 3, List.of());
    }
}
