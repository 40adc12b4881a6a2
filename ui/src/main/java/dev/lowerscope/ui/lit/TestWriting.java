package dev.lowerscope.ui.lit;

import dev.lowerscope.driver.Setup;
import dev.lowerscope.edit.TextEdit;
import dev.lowerscope.inspect.Outline;
import dev.lowerscope.lit.Bench;
import dev.lowerscope.lit.CheckWriter;
import dev.lowerscope.lit.FunctionTest;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Writes checks and tests for a document. */
record TestWriting(Workspace workspace) {
    /** {@code editor} makes the edits as one step to undo. */
    void updateChecks(Document document, Consumer<List<TextEdit>> editor) {
        Services services = workspace.services();
        if (document.lowering().isCompiled()) {
            services.say("Checks stand in IR; New Test from This Function makes such a file");
            return;
        }
        document.panes().whenSettled(shown -> {
            Supplier<String> before = document.text().get();
            SourceText source = shown.source().text();
            Path folder = document.file().map(Path::getParent).orElse(null);
            write(
                    "Cannot update the checks",
                    bench -> TextEdit.between(source.text(), CheckWriter.update(source, folder, bench, setupOf(shown))),
                    edits -> {
                        if (!before.equals(document.text().get())) {
                            services.say("The text has changed meanwhile, so its checks stay as they were");
                            return;
                        }
                        document.panes().showWholeSource();
                        editor.accept(edits);
                        services.say(edits.isEmpty() ? "The checks are up to date" : "Updated the checks");
                    });
        });
    }

    void testOfFunction(Document document) {
        document.panes().whenSettled(shown -> {
            String name = document.cursor().function().map(Outline.Entry::name).orElse(null);
            if (name == null) workspace.services().say("The caret is in no function");
            else
                write(
                        "Cannot make a test of " + name,
                        bench -> FunctionTest.of(shown.source().text(), name, bench, setupOf(shown)),
                        text -> workspace.addUnsaved(name.replaceAll("[^\\w.-]+", "_") + ".ll", text));
        });
    }

    private static Setup setupOf(Comparison shown) {
        return shown.lowered().forIrAlone(shown.setupOfAfter());
    }

    private <T> void write(String headline, Function<Bench, T> work, Consumer<T> done) {
        Services services = workspace.services();
        Supplier<Bench> bench = services.bench();
        services.feedback()
                .onFailure(
                        headline,
                        services.tasks()
                                .start("writing checks", () -> {
                                    try {
                                        return work.apply(bench.get());
                                    } catch (IllegalArgumentException impossible) {
                                        throw new IOException(impossible.getMessage(), impossible);
                                    }
                                })
                                .thenAccept(done));
    }
}
