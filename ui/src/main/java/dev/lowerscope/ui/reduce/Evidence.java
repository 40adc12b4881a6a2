package dev.lowerscope.ui.reduce;

import dev.lowerscope.reduce.Experiment;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.target.Target;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.lowering.Lowered;
import java.util.List;
import java.util.function.Consumer;

/**
 * What an experiment on a document's IR has found.
 *
 * @param repeat does the same to another document, so that the failure shows there too
 */
public record Evidence(Experiment experiment, List<Diagnostic> found, Consumer<Document> repeat) {
    /** That of the lowering itself. */
    static Evidence of(Lowered lowered, List<Target> targets) {
        return new Evidence(
                Experiment.lowering(lowered.subject().request(lowered.setup(), targets), commandOf(lowered)),
                lowered.outcome().diagnostics(),
                document -> {});
    }

    public static String commandOf(Lowered lowered) {
        return lowered.forIrAlone(lowered.setup()).commandLine(lowered.outcome(), List.of(), Experiment.INPUT);
    }
}
