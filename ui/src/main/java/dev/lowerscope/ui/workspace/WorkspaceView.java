package dev.lowerscope.ui.workspace;

import dev.lowerscope.ui.command.Command;
import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.MenuEntry;
import dev.lowerscope.ui.command.Menus;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.Split;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The frame of the window: menus, a tool bar, the tabs, and panels under them. Features fill it. */
public final class WorkspaceView extends StackPane {
    private final Workspace workspace;
    private final Map<Section, Commands> sections = new EnumMap<>(Section.class);
    private final Workspace.Attachment<DocumentView> views;
    private final ActionBar toolBar = new ActionBar();
    private final BorderPane frame = new BorderPane();
    private final StackPane upper = new StackPane();
    private final VBox bars = new VBox(toolBar);
    private final BottomPanel bottom;

    public WorkspaceView(Workspace workspace) {
        this.workspace = workspace;
        Settings settings = services().settings();
        views = workspace.attach(document -> new DocumentView(document, services()));
        upper.getChildren().add(new TabsView(workspace, views));
        upper.setMinHeight(0);
        bottom = new BottomPanel(settings.of(Settings.Switch.BOTTOM_PANEL));
        Split split = new Split(Orientation.VERTICAL, settings.of(Settings.Size.CODE_SHARE), upper, bottom);
        settings.of(Settings.Switch.BOTTOM_PANEL).subscribe(shown -> split.show(bottom, shown));
        bottom.maxHeightProperty().subscribe((was, now) -> split.placeDivider());
        frame.setCenter(split);
        frame.setMinSize(0, 0);
        getChildren().add(frame);
    }

    public Workspace workspace() {
        return workspace;
    }

    public Services services() {
        return workspace.services();
    }

    public Commands commands(Section section) {
        return sections.computeIfAbsent(section, unused -> new Commands(workspace.current()));
    }

    public MenuEntry.Group menu(String title, Predicate<Section> has) {
        Stream<Section> parts = Stream.of(Section.values()).filter(has);
        return Commands.menu(title, parts.map(this::commands).toList());
    }

    /** Those of the menu bar. */
    public List<MenuEntry.Group> menus() {
        Stream<String> titles =
                Stream.of(Section.values()).map(section -> section.menu).distinct();
        return titles.filter(title -> !title.isEmpty())
                .map(title -> menu(title, section -> section.menu.equals(title)))
                .toList();
    }

    public ActionBar toolBar() {
        return toolBar;
    }

    public void addUnderToolBar(Node bar) {
        bars.getChildren().add(bar);
    }

    public BottomPanel bottom() {
        return bottom;
    }

    public PanesView panesOf(Document document) {
        return views.of(document).panes;
    }

    /** {@code action} gets the panes of each new document. */
    public void onOpen(Consumer<PanesView> action) {
        workspace.onOpen(document -> action.accept(panesOf(document)));
    }

    /** Gives the panes of each new document a part of their own. */
    public <T> Workspace.Attachment<T> attach(Function<PanesView, T> factory) {
        return workspace.attach(factory.compose(this::panesOf));
    }

    /** Gives each document a list in the side bar, and adds the command that goes there. */
    public void addToSideBar(String title, String keys, Function<Document, BorderPane> factory) {
        var parts = workspace.attach(factory);
        workspace.onOpen(document -> views.of(document).sideBar.show(parts.of(document), true));
        commands(Section.FOCUS).forDocument(title, keys, document -> {
            views.of(document).showSideBar(true);
            applyCss();
            parts.of(document).getCenter().requestFocus();
        });
    }

    public Command sideBarSwitch() {
        ObservableValue<Boolean> shown =
                workspace.ofCurrent(document -> views.of(document).showsSideBar).orElse(false);
        Runnable flip =
                () -> workspace.withCurrent(document -> views.of(document).showSideBar(!shown.getValue()));
        return new Command("Side Bar", "Shortcut+B", flip, new SimpleBooleanProperty(), shown)
                .enabledIf(workspace.current().isNotNull());
    }

    public void addBesidePanes(Document document, Node part, ObservableValue<Boolean> shown) {
        document.whileOpen(shown, on -> views.of(document).code.show(part, on));
    }

    /** Shows something in the place of the tabs while there are none. */
    public void showWhenEmpty(Node placeholder) {
        placeholder.visibleProperty().bind(workspace.current().isNull());
        upper.getChildren().add(placeholder);
    }

    /** To be called once all commands have been added. */
    public void showBars(Node statusBar) {
        bars.getChildren().add(0, Menus.bar(menus()));
        frame.setTop(bars);
        frame.setBottom(statusBar);
    }
}
