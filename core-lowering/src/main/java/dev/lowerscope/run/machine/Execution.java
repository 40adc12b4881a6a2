package dev.lowerscope.run.machine;

import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.source.Diagnostic;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What came of one run.
 *
 * @param failure what ended it early
 */
public record Execution(
        Pipeline pipeline,
        List<Output> outputs,
        Findings findings,
        @Nullable Diagnostic failure,
        long steps,
        Trace trace) {
    Execution on(Pipeline inputs) {
        return new Execution(inputs, outputs, findings, failure, steps, trace);
    }

    /** Its own state of a buffer of another run. */
    public Optional<Output> counterpart(Output other) {
        return outputs.stream().filter(other::isSameBuffer).findFirst();
    }
}
