package dev.lowerscope.ui.editor;

import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.function.Consumer;
import javafx.application.Platform;

/** Goes from a name to its definition, and back. */
public final class DefinitionFeature {
    private DefinitionFeature() {}

    public static void install(WorkspaceView window) {
        Consumer<Document> go = document -> document.cursor().goToDefinition(window.services()::say);
        Commands places = window.commands(Section.PLACES);
        window.commands(Section.CONTEXT).add(places.forDocument("Go to Definition", "F12", go));
        places.forDocument("Go Back", "Shift+F12", document -> document.cursor().goBack());
        window.onOpen(panes -> panes.views()
                .forEach(pane -> pane.body().setOnMouseClicked(event -> {
                    if (event.isShortcutDown()) Platform.runLater(() -> go.accept(panes.document()));
                })));
    }
}
