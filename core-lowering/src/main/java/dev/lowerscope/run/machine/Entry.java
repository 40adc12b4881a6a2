package dev.lowerscope.run.machine;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.run.pipeline.Grid;
import dev.lowerscope.run.pipeline.Launch;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Span;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A function that a run can start.
 *
 * @param groupSize what a shader or a kernel demands; null if the pipeline says
 * @param waveSize the same, or 0
 * @param tiled whether a quad is two by two threads of the group, and not four in a row
 * @param result null for {@code void}
 * @param stages what each thread runs in turn: any constructors, then the function at {@code main}, then any destructors
 */
public record Entry(
        String name,
        Stage stage,
        @Nullable Grid groupSize,
        int waveSize,
        boolean tiled,
        List<Parameter> parameters,
        @Nullable Layout result,
        List<Supplier<Code>> stages,
        int main,
        Span span) {
    public enum Stage {
        FUNCTION,
        KERNEL,
        COMPUTE,
        VERTEX,
        PIXEL;

        /** For HLSL's name of a stage. Those without inputs of their own run like a compute shader. */
        public static Stage ofShader(String name) {
            return name.equals("vertex") ? VERTEX : name.equals("pixel") ? PIXEL : COMPUTE;
        }
    }

    /** One that says, when it is started, why it cannot be run. */
    public static Entry refusing(String name, Stage stage, Span span, Rejection reason) {
        Supplier<Code> never = () -> {
            throw reason;
        };
        return new Entry(name, stage, null, 0, false, List.of(), null, List.of(never), 0, span);
    }

    /** The same with other code, which takes the same arguments. */
    public Entry running(Supplier<Code> code) {
        return new Entry(name, stage, groupSize, waveSize, tiled, parameters, result, List.of(code), 0, span);
    }

    /** The threads of a group: one vertex, one quad of pixels, or what the entry or else the launch says. */
    public Grid threads(Launch launch) {
        if (stage == Stage.VERTEX || stage == Stage.PIXEL) return stage == Stage.VERTEX ? Grid.ONE : new Grid(2, 2, 1);
        Grid given = launch.groupSize();
        return requireNonNullElse(stage == Stage.COMPUTE || given == null ? groupSize : given, Grid.ONE);
    }
}
