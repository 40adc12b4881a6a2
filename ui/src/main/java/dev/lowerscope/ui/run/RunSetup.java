package dev.lowerscope.ui.run;

import dev.lowerscope.run.machine.Conditions;
import dev.lowerscope.run.pipeline.Pipeline;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the user has chosen for the runs of a document.
 *
 * @param inputs null while they are made up from the seed
 * @param file where the inputs came from, if they have not been edited since
 */
record RunSetup(@Nullable Pipeline inputs, @Nullable Path file, long seed, int waveSize, long steps) {
    static final RunSetup DEFAULT =
            new RunSetup(null, null, 0, Conditions.DEFAULT.waveSize(), Conditions.DEFAULT.stepLimit());

    RunSetup on(Pipeline pipeline, @Nullable Path origin) {
        return new RunSetup(pipeline, origin, seed, waveSize, steps);
    }

    RunSetup madeUp(long otherSeed) {
        return new RunSetup(null, null, otherSeed, waveSize, steps);
    }

    RunSetup withLimits(int lanes, long mostSteps) {
        return new RunSetup(inputs, file, seed, lanes, mostSteps);
    }

    Conditions conditions() {
        return Conditions.DEFAULT.withLimits(waveSize, steps).taking(Set.of(), seed);
    }

    String inputsInWords() {
        if (inputs == null) return seed == 0 ? "Made-up inputs" : "Made-up inputs, seed " + seed;
        return file == null ? "Edited inputs" : String.valueOf(file.getFileName());
    }
}
