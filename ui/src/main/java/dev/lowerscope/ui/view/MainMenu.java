package dev.lowerscope.ui.view;

import dev.lowerscope.pass.Target;
import dev.lowerscope.ui.model.Document;
import dev.lowerscope.ui.model.Example;
import dev.lowerscope.ui.model.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import org.fxmisc.richtext.CodeArea;

/** The menus. Every action of the window is here, most with a key. */
final class MainMenu extends MenuBar {
    private final Workspace workspace;
    private final DocumentTabs tabs;

    MainMenu(
            Workspace workspace,
            List<Example> examples,
            DocumentTabs tabs,
            BottomPanel bottom,
            Runnable quit,
            Runnable about) {
        this.workspace = workspace;
        this.tabs = tabs;
        setUseSystemMenuBar(true);
        getMenus()
                .addAll(
                        file(examples, quit),
                        edit(),
                        view(bottom),
                        lower(bottom),
                        menu("_Help", item("_About Lowerscope", "", about)));
    }

    private Menu file(List<Example> examples, Runnable quit) {
        return menu(
                "_File",
                item("_New", "Shortcut+N", () -> workspace.create("")),
                item("_Open…", "Shortcut+O", workspace::chooseAndOpen),
                menu(
                        "Open _Example",
                        examples.stream()
                                .map(example -> item(example.title(), "", () -> workspace.open(example)))
                                .toArray(MenuItem[]::new)),
                new SeparatorMenuItem(),
                forDocument("_Save", "Shortcut+S", workspace::save),
                forDocument("Save _As…", "Shortcut+Shift+S", workspace::saveAs),
                forDocument("E_xport Lowered IR…", "Shortcut+E", workspace::export),
                new SeparatorMenuItem(),
                forDocument("_Close", "Shortcut+W", workspace::close),
                item("_Quit", "Shortcut+Q", quit));
    }

    private Menu edit() {
        return menu(
                "_Edit",
                forEditor("_Undo", "Shortcut+Z", true, CodeArea::undo),
                forEditor("_Redo", "Shortcut+Shift+Z", true, CodeArea::redo),
                new SeparatorMenuItem(),
                forEditor("Cu_t", "Shortcut+X", true, CodeArea::cut),
                forEditor("_Copy", "Shortcut+C", false, CodeArea::copy),
                forEditor("_Paste", "Shortcut+V", true, CodeArea::paste),
                forEditor("Select _All", "Shortcut+A", false, CodeArea::selectAll),
                new SeparatorMenuItem(),
                forDocument("Copy _Lowered IR", "Shortcut+Shift+C", workspace::copyListing));
    }

    private Menu view(BottomPanel bottom) {
        CheckMenuItem dark = new CheckMenuItem("Dark _Theme");
        dark.setAccelerator(KeyCombination.keyCombination("Shortcut+Shift+T"));
        dark.selectedProperty().bindBidirectional(workspace.settings().dark());
        return menu(
                "_View",
                forView("_Passes", "Shortcut+1", DocumentView::focusPasses),
                forView("_Source", "Shortcut+2", DocumentView::focusSource),
                forView("_Lowered IR", "Shortcut+3", DocumentView::focusListing),
                forDocument("_Diagnostics", "Shortcut+4", document -> bottom.showDiagnostics()),
                item("_Op Table", "Shortcut+5", bottom::searchOperations),
                forDocument("_Module", "Shortcut+6", document -> bottom.showModule()),
                new SeparatorMenuItem(),
                dark);
    }

    private Menu lower(BottomPanel bottom) {
        Menu menu = menu("_Lower");
        for (Target target : workspace.toolset().targets()) {
            menu.getItems()
                    .add(forDocument("To " + target.label(), "", document -> document.chooseTarget(target.id())));
        }
        MenuItem reload = item("_Reload My Op Table", "F5", workspace::reloadOpTable);
        MenuItem drop = item("Use the _Bundled Op Table Only", "", workspace::dropOpTable);
        Stream.of(reload, drop)
                .forEach(item -> item.disableProperty()
                        .bind(workspace.settings().opTable().isEmpty()));
        menu.getItems()
                .addAll(
                        new SeparatorMenuItem(),
                        forDocument("_Next Diagnostic", "F8", document -> bottom.nextDiagnostic()),
                        new SeparatorMenuItem(),
                        item("_Load My Op Table…", "", workspace::chooseOpTable),
                        reload,
                        drop);
        return menu;
    }

    private static Menu menu(String title, MenuItem... items) {
        return new Menu(title, null, items);
    }

    private static MenuItem item(String title, String keys, Runnable action) {
        MenuItem item = new MenuItem(title);
        if (!keys.isEmpty()) item.setAccelerator(KeyCombination.keyCombination(keys));
        item.setOnAction(event -> action.run());
        return item;
    }

    private MenuItem forDocument(String title, String keys, Consumer<Document> action) {
        MenuItem item = item(
                title,
                keys,
                () -> Optional.ofNullable(workspace.current().get()).ifPresent(action));
        item.disableProperty().bind(workspace.current().isNull());
        return item;
    }

    private MenuItem forView(String title, String keys, Consumer<DocumentView> action) {
        return forDocument(title, keys, document -> tabs.front().ifPresent(action));
    }

    private MenuItem forEditor(String title, String keys, boolean changes, Consumer<CodeArea> action) {
        return forView(title, keys, view -> {
            if (!changes || view.activeArea().isEditable()) action.accept(view.activeArea());
        });
    }
}
