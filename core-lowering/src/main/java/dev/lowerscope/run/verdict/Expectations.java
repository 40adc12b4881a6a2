package dev.lowerscope.run.verdict;

import dev.lowerscope.run.machine.Allowance;
import dev.lowerscope.run.machine.Conditions;
import dev.lowerscope.run.machine.Execution;
import dev.lowerscope.run.machine.Output;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.run.machine.RunKind;
import dev.lowerscope.run.pipeline.Buffer;
import dev.lowerscope.run.pipeline.Expectation;
import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Severity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks what a run has left against the {@code Results} of its pipeline. */
final class Expectations {
    private Expectations() {}

    /**
     * The results that fail. One that was taken from a device that flushes denormals holds too, with a note.
     *
     * @param after null unless there is a lowering that ran to its end
     */
    static List<Diagnostic> of(Trial trial, Execution before, @Nullable Program lowered, @Nullable Execution after) {
        String subject = lowered == null ? "this program" : "the source";
        Map<Expectation, Diagnostic> faults = new LinkedHashMap<>();
        for (Expectation result : trial.pipeline().expectations())
            check(result, before, subject)
                    .or(() -> after == null ? Optional.empty() : check(result, after, "the result"))
                    .ifPresent(fault -> faults.put(result, fault));
        if (faults.isEmpty() || !trial.source().api().relaxed()) return List.copyOf(faults.values());
        Conditions flushing = trial.conditions().taking(Set.of(Allowance.DENORMALS), 0);
        List<Execution> runs = new ArrayList<>(List.of(trial.runSource(flushing)));
        if (lowered != null && after != null) trial.run(lowered, flushing).ifPresent(runs::add);
        faults.replaceAll((result, fault) -> runs.stream()
                        .allMatch(run -> run.failure() == null
                                && check(result, run, subject).isEmpty())
                ? new Diagnostic(
                        Severity.NOTE,
                        RunKind.EXPECTATION,
                        result.span(),
                        result.name() + " holds only on a device that flushes denormals",
                        null)
                : fault);
        return List.copyOf(faults.values());
    }

    /** Empty if the result holds. {@code subject} names the program, as in "the source". */
    private static Optional<Diagnostic> check(Expectation result, Execution run, String subject) {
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
