package dev.lowerscope.ui.workspace;

import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.Provenance;
import dev.lowerscope.ui.widget.Widgets;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.collections.ListChangeListener;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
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
            workspace.current().set(documentOf(now));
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
        document.provenanceProperty().subscribe(now -> tab.setTooltip(Widgets.tooltip(describe(now))));
        tab.setContextMenu(menu(tab, document, workspace));
        tab.setOnCloseRequest(event -> {
            event.consume();
            new Saver(workspace).close(document);
        });

        return tab;
    }

    private static ContextMenu menu(Tab tab, Document document, Workspace workspace) {
        Saver saver = new Saver(workspace);
        Consumer<Predicate<Tab>> closeAll = which -> saver.close(tab.getTabPane().getTabs().stream()
                .filter(which)
                .map(TabsView::documentOf)
                .toList());
        ToIntFunction<Tab> place = each -> tab.getTabPane().getTabs().indexOf(each);
        MenuItem save = Widgets.item("Save", () -> saver.save(document));
        MenuItem saveAs = Widgets.item("Save As…", () -> saver.saveAs(document));
        Stream.of(save, saveAs).forEach(item -> item.setDisable(!document.hasSource()));
        MenuItem path = Widgets.item(
                "Copy Path",
                () -> document.file().ifPresent(file -> {
                    workspace.services().dialogs().copy(file.toString());
                    workspace.services().say("Copied the path");
                }));
        path.disableProperty().bind(document.provenanceProperty().map(now -> !(now instanceof Provenance.OnDisk)));
        return new ContextMenu(
                Widgets.item("Close", () -> saver.close(document)),
                Widgets.item("Close Others", () -> closeAll.accept(other -> !other.equals(tab))),
                Widgets.item(
                        "Close Those to the Right",
                        () -> closeAll.accept(other -> place.applyAsInt(other) > place.applyAsInt(tab))),
                Widgets.item("Close All", () -> closeAll.accept(other -> true)),
                new SeparatorMenuItem(),
                save,
                saveAs,
                path);
    }

    private static Document documentOf(Tab tab) {
        return ((DocumentView) tab.getContent()).panes.document();
    }

    private static String describe(Provenance provenance) {
        if (provenance instanceof Provenance.OwnFile own) return own.path().toString();
        return provenance instanceof Provenance.Derived made ? "Made from " + made.path() : "Not saved to a file";
    }
}
