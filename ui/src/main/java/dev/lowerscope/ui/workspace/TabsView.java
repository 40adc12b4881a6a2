package dev.lowerscope.ui.workspace;

import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.Provenance;
import dev.lowerscope.ui.widget.Widgets;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.collections.ListChangeListener;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;

/** A tab for each open document. */
final class TabsView extends TabPane {
    TabsView(Workspace workspace, Workspace.Attachment<DocumentView> views) {
        setId("documents");
        getStyleClass().add("documents");
        setTabClosingPolicy(TabClosingPolicy.ALL_TABS);
        setTabDragPolicy(TabDragPolicy.REORDER);
        Workspace.Attachment<Tab> tabs = workspace.attach(document -> tab(views.of(document), workspace));
        workspace.documents().addListener((ListChangeListener<Document>) change -> {
            while (change.next()) {
                change.getRemoved().forEach(document -> getTabs().remove(tabs.of(document)));
                change.getAddedSubList().forEach(document -> getTabs().add(tabs.of(document)));
            }
        });
        workspace.current().subscribe(document -> {
            if (document != null) getSelectionModel().select(tabs.of(document));
        });
        getSelectionModel().selectedItemProperty().subscribe((was, now) -> {
            if (now == null) return;
            workspace.current().set(((DocumentView) now.getContent()).panes.document());
            // Away from any field at once, since the code may take a while to come.
            requestFocus();
            Platform.runLater(() -> workspace.withCurrent(document -> {
                // The panes of a new tab join the scene with their skins, and cannot take the focus before.
                applyCss();
                views.of(document).panes.focus();
            }));
        });
    }

    private static Tab tab(DocumentView view, Workspace workspace) {
        Document document = view.panes.document();
        Tab tab = new Tab("", view);
        ReadOnlyStringProperty name = document.name();
        tab.textProperty()
                .bind(Bindings.when(document.dirty()).then(name.concat(" •")).otherwise(name));
        name.subscribe(now -> tab.setTooltip(Widgets.tooltip(describe(document.provenance()))));
        tab.setOnCloseRequest(event -> {
            event.consume();
            new Saver(workspace).close(document);
        });

        return tab;
    }

    private static String describe(Provenance provenance) {
        if (provenance instanceof Provenance.OwnFile own) return own.path().toString();
        return provenance instanceof Provenance.Derived made ? "Made from " + made.path() : "Not saved to a file";
    }
}
