package dev.lowerscope.ui.window;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.table.OpTable;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.widget.Icons;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.collections.ListChangeListener;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.ContextMenuEvent;

/** A tab for each open document. */
final class DocumentTabs extends TabPane {
    private final Map<Document, Tab> tabs = new HashMap<>();

    DocumentTabs(Workspace workspace, Consumer<OpTable.Row> showOperation) {
        setId("documents");
        getStyleClass().add("documents");
        setTabClosingPolicy(TabClosingPolicy.ALL_TABS);
        setTabDragPolicy(TabDragPolicy.REORDER);
        workspace.documents().addListener((ListChangeListener<Document>) change -> {
            while (change.next()) {
                change.getRemoved().forEach(this::remove);
                change.getAddedSubList().forEach(document -> add(workspace, document, showOperation));
            }
        });
        workspace.current().subscribe(document -> {
            if (document != null) getSelectionModel().select(tabs.get(document));
        });
        getSelectionModel().selectedItemProperty().subscribe((was, now) -> {
            if (now == null) return;
            workspace.current().set((Document) now.getUserData());
            // Away from any field at once, since the code may take a while to come.
            requestFocus();
            Platform.runLater(() -> front().ifPresent(view -> {
                // The panes of a new tab join the scene with their skins, and cannot take the focus before.
                applyCss();
                view.sides().focus();
            }));
        });
    }

    private void add(Workspace workspace, Document document, Consumer<OpTable.Row> showOperation) {
        Tab tab = new Tab("", new DocumentView(workspace, document, showOperation));
        tab.setUserData(document);
        tab.textProperty()
                .bind(Bindings.when(document.dirty())
                        .then(document.name().concat(" •"))
                        .otherwise(document.name()));
        document.name()
                .subscribe(name -> tab.setTooltip(Icons.tooltip(
                        document.path() == null && document.origin() != null
                                ? "Made from " + document.origin()
                                : Objects.toString(document.path(), "Not saved to a file"))));
        tab.setOnCloseRequest(event -> {
            event.consume();
            workspace.close(document);
        });
        tabs.put(document, tab);
        getTabs().add(tab);
    }

    void offerOnCode(ContextMenu menu) {
        // A filter, because a code area keeps the event to itself.
        addEventFilter(ContextMenuEvent.CONTEXT_MENU_REQUESTED, event -> {
            if (front().filter(view -> view.sides().aimAt(event)).isPresent())
                menu.show(getScene().getWindow(), event.getScreenX(), event.getScreenY());
        });
    }

    private void remove(Document document) {
        Tab tab = requireNonNull(tabs.remove(document));
        getTabs().remove(tab);
        ((DocumentView) tab.getContent()).close();
    }

    Optional<DocumentView> front() {
        return Optional.ofNullable(getSelectionModel().getSelectedItem()).map(tab -> (DocumentView) tab.getContent());
    }
}
