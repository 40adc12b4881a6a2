package dev.lowerscope.run.verdict;

import dev.lowerscope.run.machine.Execution;
import dev.lowerscope.run.machine.Output;
import dev.lowerscope.run.machine.RunKind;
import dev.lowerscope.run.pipeline.Buffer;
import dev.lowerscope.run.pipeline.Expectation;
import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Severity;
import java.util.List;
import java.util.Optional;

/** Checks what a run has left against the {@code Results} of its pipeline. */
final class Expectations {
    private Expectations() {}

    /** Empty if the result holds. {@code subject} names the program, as in "the source". */
    static Optional<Diagnostic> check(Expectation result, Execution run, String subject) {
        Buffer expected = run.pipeline().buffer(result.expected()).orElseThrow();
        Buffer given = run.pipeline().buffer(result.actual()).orElseThrow();
        java.util.function.Function<String, Optional<Diagnostic>> fault = message ->
                Optional.of(new Diagnostic(Severity.ERROR, RunKind.EXPECTATION, result.span(), message, null));
        if (!sizes(given).equals(sizes(expected)))
            return fault.apply(given.name() + " and " + expected.name() + " have different sizes");
        for (Output output : run.outputs()) {
            if (!output.name().equals(result.actual()) || output.counts()) continue;
            Format format = given.format();
            byte[] wanted = expected.elements().get(output.element());
            for (int at = 0; at < wanted.length; at += format.bytes) {
                long got = output.bytes().bits(at, Math.min(format.bytes, wanted.length - at));
                if (!result.accepts(format, got, format.get(wanted, at)))
                    return fault.apply(result.name() + " does not hold for " + subject + ": " + output.label(at)
                            + " is " + format.show(got) + ", not " + format.show(format.get(wanted, at)));
            }
        }
        return Optional.empty();
    }

    private static List<Integer> sizes(Buffer buffer) {
        return buffer.elements().stream().map(data -> data.length).toList();
    }
}
