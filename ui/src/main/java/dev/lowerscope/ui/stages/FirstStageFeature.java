package dev.lowerscope.ui.stages;

import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.ui.command.Command;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneChoice;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.navigation.PaletteView;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Answers "which pass first made this text?" for the selection, or for a text that it asks for. */
public final class FirstStageFeature {
    private FirstStageFeature() {}

    public static void install(WorkspaceView window, PaletteView palette) {
        Command find = window.commands(Section.FIND)
                .forDocument("Which Pass First Made This Text?", "Shortcut+Shift+H", document -> {
                    PanesView panes = window.panesOf(document);
                    String selected =
                            panes.active().front().area().getSelectedText().strip();
                    if (selected.isEmpty())
                        palette.ask(
                                "A text to look for in every stage",
                                "",
                                typed -> "Go to the first stage that has it",
                                text -> goTo(text, panes));
                    else goTo(selected, panes);
                });
        window.commands(Section.CONTEXT).add(find);
    }

    private static void goTo(String text, PanesView panes) {
        Document document = panes.document();
        Services services = panes.services();
        document.panes().whenSettled(shown -> {
            FirstStage search = new FirstStage(
                    shown.lowered(),
                    document.lowering().input().get(),
                    services.targets().all());
            CompletableFuture<Optional<String>> found =
                    services.tasks().start("searching the stages", () -> search.with(text));
            services.feedback().onFailure("Cannot search the stages", found.thenAccept(step -> {
                step.ifPresent(name -> show(document, name, text));
                services.say(step.map(name -> shown.lowered().indexOf(name) == 0
                                ? "It is there before any pass"
                                : "First made by " + name)
                        .orElse("No stage has this text"));
            }));
        });
    }

    private static void show(Document document, String step, String text) {
        document.panes().choose(PaneId.AFTER, new PaneChoice.OfStep(step));
        document.panes().whenSettled(shown -> {
            SourceText stage = shown.after().page().text();
            int start = stage.text().indexOf(text);
            if (start >= 0) document.cursor().select(PaneId.AFTER, new Span(stage, start, start + text.length()));
        });
    }
}
