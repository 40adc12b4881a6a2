package dev.lowerscope.ui.view;

import dev.lowerscope.pass.OpTable;
import dev.lowerscope.ui.model.Document;
import dev.lowerscope.ui.model.Workspace;
import dev.lowerscope.ui.style.Icons;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.collections.ListChangeListener;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;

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
                change.getRemoved().forEach(document -> getTabs().remove(tabs.remove(document)));
                change.getAddedSubList().forEach(document -> add(workspace, document, showOperation));
            }
        });
        workspace.current().subscribe(document -> {
            if (document != null) getSelectionModel().select(tabs.get(document));
        });
        getSelectionModel().selectedItemProperty().subscribe((was, now) -> {
            if (now == null) return;
            workspace.current().set((Document) now.getUserData());
            Platform.runLater(() -> front().ifPresent(DocumentView::focusSource));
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
                .subscribe(name ->
                        tab.setTooltip(Icons.tooltip(Objects.toString(document.path(), "Not saved to a file"))));
        tab.setOnCloseRequest(event -> {
            event.consume();
            workspace.close(document);
        });
        tabs.put(document, tab);
        getTabs().add(tab);
    }

    Optional<DocumentView> front() {
        return Optional.ofNullable(getSelectionModel().getSelectedItem()).map(tab -> (DocumentView) tab.getContent());
    }
}
