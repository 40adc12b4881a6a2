package dev.lowerscope.ui.window;

import dev.lowerscope.source.Words;
import dev.lowerscope.ui.command.MenuEntry;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Lies over the window: a field that finds any command, function or line; or the list of shortcuts. */
final class Palette extends StackPane {
    /** What a query starts with to ask for something other than a command. */
    static final String LINE = ":";

    static final String FUNCTION = "@";

    private static final double ROW_HEIGHT = 22;
    private static final int MOST_ROWS = 14;
    private static final double SHEET_HEIGHT = 410;

    private record Choice(String title, String hint, Runnable action) {}

    private final Workspace workspace;
    private final TextField query = Widgets.searchField("palette", "Type a command, @ for a function, or : for a line");
    private final ListView<Choice> list = Widgets.named("palette-choices", Widgets.styled(new ListView<>(), "compact"));
    private final VBox finder =
            Widgets.styled(new VBox(Widgets.styled(new HBox(query), "search-bar"), list), "palette");
    private List<MenuEntry.Group> menus = List.of();
    private @Nullable Node formerFocus;

    Palette(Workspace workspace) {
        this.workspace = workspace;
        getStyleClass().add("palette-layer");
        setVisible(false);
        finder.setMaxHeight(USE_PREF_SIZE);
        list.setFocusTraversable(false);
        list.setPlaceholder(Widgets.label("Nothing matches", "muted"));
        Widgets.rows(
                list,
                choice -> Widgets.styled(
                        new HBox(
                                Widgets.label(choice.title()), Widgets.spacer(), Widgets.rigid(choice.hint(), "muted")),
                        "row"),
                (choice, click) -> take(choice));
        Widgets.onKey(finder, KeyCode.ENTER, list, this::take);
        Widgets.steer(query, list.getSelectionModel(), list::scrollTo);
        query.textProperty().subscribe((was, now) -> search());
        setOnMousePressed(event -> {
            if (equals(event.getTarget())) close();
        });
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) close();
        });
        // A shortcut can take the focus elsewhere.
        sceneProperty().flatMap(Scene::focusOwnerProperty).subscribe((was, now) -> {
            if (Stream.iterate(now, Objects::nonNull, Node::getParent).noneMatch(this::equals)) setVisible(false);
        });
    }

    void offer(List<MenuEntry.Group> all) {
        menus = all;
    }

    void open(String start) {
        show(finder, query);
        query.setText(start);
        query.end();
        search();
    }

    void showShortcuts() {
        FlowPane columns = Widgets.styled(new FlowPane(Orientation.VERTICAL), "shortcuts");
        for (MenuEntry.Group menu : menus) {
            GridPane grid = Widgets.styled(new GridPane(), "facts");
            menu.commands()
                    .filter(command -> !command.keys().isEmpty())
                    .forEach(command -> grid.addRow(
                            grid.getRowCount(),
                            Widgets.label(command.title().replace("…", ""), "shortcut-title"),
                            Widgets.rigid(command.shortcut(), "muted")));
            columns.getChildren().add(new VBox(3, Widgets.label(menu.title(), "pane-title"), grid));
        }
        columns.setPrefWrapLength(SHEET_HEIGHT);
        ScrollPane sheet = Widgets.named("shortcuts", Widgets.styled(new ScrollPane(columns), "shortcut-sheet"));
        sheet.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        show(sheet, sheet);
    }

    private void show(Node content, Node focus) {
        if (!isVisible()) formerFocus = getScene().getFocusOwner();
        if (!getChildren().contains(content)) getChildren().add(content);
        setVisible(true);
        applyCss();
        focus.requestFocus();
        getChildren().retainAll(content);
    }

    private void close() {
        if (formerFocus != null) formerFocus.requestFocus();
        formerFocus = null;
        setVisible(false);
    }

    private void take(Choice choice) {
        close();
        choice.action().run();
    }

    /** Every word must be in the title. Titles that start with the query come first. */
    private void search() {
        String text = query.getText().strip().toLowerCase(Locale.ROOT);
        List<String> words = Words.split(text.replaceFirst("^" + FUNCTION, ""), "\\s+");
        list.getItems()
                .setAll(
                        text.startsWith(LINE)
                                ? line(text.substring(1).strip())
                                : (text.startsWith(FUNCTION) ? functions() : commands())
                                        .filter(choice -> words.stream()
                                                .allMatch(choice.title().toLowerCase(Locale.ROOT)::contains))
                                        .sorted(Comparator.comparing(choice -> !choice.title()
                                                .toLowerCase(Locale.ROOT)
                                                .startsWith(text)))
                                        .toList());
        list.setPrefHeight(
                ROW_HEIGHT * Math.max(1, Math.min(MOST_ROWS, list.getItems().size())) + 2);
        list.getSelectionModel().selectFirst();
        list.scrollTo(0);
    }

    private Stream<Choice> commands() {
        return menus.stream()
                .flatMap(MenuEntry.Group::commands)
                .filter(command -> command.enabled().getValue())
                .map(command -> {
                    String state =
                            command.checked() == null ? "" : command.checked().getValue() ? "  (on)" : "  (off)";
                    return new Choice(command.title() + state, command.shortcut(), command.action());
                });
    }

    private Stream<Choice> functions() {
        return Stream.ofNullable(workspace.spread().getValue())
                .flatMap(spread -> spread.lowered().source().outline().entries().stream())
                .map(entry -> new Choice(
                        FUNCTION + entry.name(),
                        "line " + (entry.first() + 1),
                        () -> workspace.withCurrent(document -> document.goToFunction(entry))));
    }

    /** A line of the side that the cursor is on. */
    private List<Choice> line(String number) {
        Document document = workspace.current().get();
        Comparison spread = workspace.spread().getValue();
        if (document == null || spread == null) return List.of();
        PaneId side = document.cursor().position().get().side();
        PaneContent half = spread.half(side);
        int count = Math.max(1, half.page().lineCount());
        if (!number.matches("\\d{1,9}"))
            return List.of(new Choice("Type a line from 1 to " + count, half.title(), () -> {}));
        int line = Math.max(1, Math.min(count, Integer.parseInt(number)));
        return List.of(new Choice(
                "Go to line " + line, half.title(), () -> document.cursor().goTo(side, line - 1, true)));
    }
}
