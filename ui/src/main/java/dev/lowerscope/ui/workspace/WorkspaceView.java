package dev.lowerscope.ui.workspace;

import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.MenuEntry;
import dev.lowerscope.ui.command.Menus;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.Split;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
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

    public MenuEntry.Group menu(String title, Section... parts) {
        return Commands.menu(title, Stream.of(parts).map(this::commands).toList());
    }

    /** Those of the menu bar. */
    public List<MenuEntry.Group> menus() {
        Map<String, List<Commands>> byMenu = new LinkedHashMap<>();
        for (Section section : Section.values())
            if (!section.menu.isEmpty())
                byMenu.computeIfAbsent(section.menu, unused -> new ArrayList<>())
                        .add(commands(section));
        return byMenu.entrySet().stream()
                .map(menu -> Commands.menu(menu.getKey(), menu.getValue()))
                .toList();
    }

    public ActionBar toolBar() {
        return toolBar;
    }

    public BottomPanel bottom() {
        return bottom;
    }

    public PanesView panesOf(Document document) {
        return views.of(document).panes();
    }

    /** {@code action} gets the view of each new document. */
    public void onOpen(Consumer<DocumentView> action) {
        workspace.onOpen(views.then(action));
    }

    /** Gives the view of each new document a part of its own.   */
    public <T> Workspace.Attachment<T> attach(Function<DocumentView, T> factory) {
        return workspace.attach(document -> factory.apply(views.of(document)));
    }

    /** Shows something in the place of the tabs while there are none. */
    public void showWhenEmpty(Node placeholder) {
        placeholder.visibleProperty().bind(workspace.current().isNull());
        upper.getChildren().add(placeholder);
    }

    /** To be called once all commands have been added. */
    public void showBars(Node statusBar) {
        frame.setTop(new VBox(Menus.bar(menus()), toolBar));
        frame.setBottom(statusBar);
    }
}
