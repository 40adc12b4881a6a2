package dev.lowerscope.ui.run;

import dev.lowerscope.run.pipeline.Buffer;
import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.run.pipeline.PipelineReader;
import dev.lowerscope.run.verdict.Verdict;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Stems;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.ui.export.Exports;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** Opens, edits and saves the inputs of a document's runs. */
record RunInputs(RunModel model, Workspace workspace) {
    void open() {
        workspace.services().dialogs().choosePipeline().ifPresent(this::open);
    }

    /** A file may have been changed in another program, so each run that the user asks for reads it again. */
    void runAfresh() {
        Path file = model.setup().get().file();
        if (file == null) model.start();
        else open(file);
    }

    private void open(Path file) {
        Services services = workspace.services();
        String name = String.valueOf(file.getFileName());
        CompletableFuture<Pipeline> reading = services.background().onFiles(() -> {
            SourceText text = new SourceText(name, TextFile.read(file).plainText());
            try {
                return PipelineReader.read(text);
            } catch (Rejection fault) {
                throw new IOException(placed(fault.toDiagnostic(Span.NONE)), fault);
            }
        });
        services.feedback()
                .onFailure(
                        "Cannot use " + name,
                        reading.thenAccept(
                                pipeline -> model.choose(model.setup().get().on(pipeline, file))));
    }

    private static String placed(Diagnostic fault) {
        Span span = fault.span();
        return (span.isKnown() ? "line " + (span.file().lineOf(span.start()) + 1) + ": " : "") + fault.message();
    }

    /** Goes back to made-up inputs, or if they are that already, on to others. */
    void makeUp() {
        RunSetup setup = model.setup().get();
        model.choose(setup.madeUp(setup.seed() + (setup.inputs() == null ? 1 : 0)));
    }

    /** Puts the number that the user has typed at a byte of a buffer. */
    void edit(Buffer buffer, int element, int offset, String typed) {
        RunSetup setup = model.setup().get();
        Pipeline inputs = setup.inputs() != null
                ? setup.inputs()
                : model.verdict().orElseThrow().trial().pipeline();
        // The table may be of the run before the last edit.
        Buffer latest = inputs.editable()
                .filter(each -> each.name().equals(buffer.name()))
                .findFirst()
                .orElse(buffer);
        try {
            model.choose(setup.on(
                    inputs.replacing(
                            latest, latest.with(element, offset, buffer.format().parse(typed))),
                    null));
        } catch (NumberFormatException unfit) {
            workspace.services().say("'" + typed.strip() + "' is no " + buffer.format());
        }
    }

    void save() {
        String name = Stems.of(model.document().name().get()) + ".yaml";
        Pipeline chosen = model.setup().get().inputs();
        model.verdict()
                .map(Verdict::trial)
                .map(trial -> chosen == null ? trial : trial.on(chosen))
                .ifPresentOrElse(
                        trial -> new Exports(workspace).text("Save the Inputs", name, trial::inputsAsText),
                        () -> workspace.services().say("There are no inputs until something has been run"));
    }
}
