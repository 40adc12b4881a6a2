package dev.lowerscope.ui.run;

import dev.lowerscope.driver.Runner;
import dev.lowerscope.reduce.Experiment;
import dev.lowerscope.run.verdict.Verdict;
import dev.lowerscope.toolchain.CompilerCommand;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.lowering.Lowered;
import dev.lowerscope.ui.reduce.Evidence;
import dev.lowerscope.ui.tools.ToolRunner;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The runs of all documents, for the views that follow the one in front. */
record Runs(Workspace workspace, Workspace.Attachment<RunModel> models) {
    /** A reduction can make a loop endless, so a try gets only some times the steps that the failure took. */
    private static final int STEP_MARGIN = 4;

    private static final long LEAST_STEPS = 100_000;

    Workspace.Attachment<RunInputs> inputs() {
        return document -> new RunInputs(models.of(document), workspace);
    }

    /** What the run of a document has found. Another compiler's output can be had anew only if it was made from the IR. */
    Optional<Evidence> evidence(Document document, Workspace.Attachment<ToolRunner> tools, Consumer<Document> reveal) {
        RunResult result = models.of(document).result().get();
        CompilerCommand theirs = tools.of(document).commandOnView().orElse(null);
        if (result == null || result.verdict() == null || (result.question().theirs() != null && theirs == null))
            return Optional.empty();
        Verdict verdict = result.verdict();
        RunSetup setup = result.question().setup();
        Lowered lowered = document.shown().lowered();
        long steps = Math.min(
                setup.steps(),
                LEAST_STEPS
                        + STEP_MARGIN
                                * Math.max(
                                        verdict.before().steps(), verdict.last().steps()));
        Runner runner = new Runner(
                lowered.subject().request(lowered.setup(), result.question().targets()),
                setup.inputs(),
                verdict.trial().entry().name(),
                setup.withLimits(setup.waveSize(), steps).conditions(),
                null);
        Experiment experiment = Experiment.running(
                runner,
                Evidence.commandOf(lowered),
                theirs,
                setup.inputs() == null ? () -> "" : verdict.trial()::inputsAsText);
        return Optional.of(new Evidence(experiment, verdict.diagnostics(), reveal.andThen(other -> {
            if (theirs != null) tools.of(document).compareLikewise(tools.of(other));
            models.of(other).choose(setup);
        })));
    }

    void withModel(Consumer<RunModel> action) {
        workspace.withCurrent(models.then(action));
    }

    void withInputs(Consumer<RunInputs> action) {
        workspace.withCurrent(inputs().then(action));
    }

    <T> ObservableValue<@Nullable T> ofCurrent(Function<RunModel, ObservableValue<? extends @Nullable T>> value) {
        return workspace.ofCurrent(document -> value.apply(models.of(document)));
    }
}
