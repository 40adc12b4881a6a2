package dev.lowerscope.reduce;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.toolchain.Toolchain;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;

/** What went wrong in an experiment. */
public record Failure(Experiment experiment, Diagnostic diagnostic) {
    /** The same failure in another text, if it has it. A try that cannot be made, as at a time limit, has not. */
    public Optional<Failure> in(SourceText text, Toolchain tools) {
        Symptom wanted = Symptom.of(diagnostic);
        try {
            return experiment.probe().findings(text, tools).stream()
                    .filter(found -> Symptom.of(found).equals(wanted))
                    .findFirst()
                    .map(found -> new Failure(experiment, found));
        } catch (IOException unanswered) {
            return Optional.empty();
        }
    }

    /** A small text that fails in the same way; empty if this one does not. {@code improved} hears of each smaller one. */
    public Optional<String> reduce(String text, Toolchain tools, Consumer<String> improved) {
        Toolchain quick = tools.untraced();
        Reducer.Oracle oracle = candidate ->
                in(new SourceText(Experiment.INPUT, candidate), quick).isPresent();
        return Optional.of(text).filter(oracle::stillFails).map(failing -> Reducer.reduce(failing, oracle, improved));
    }
}
