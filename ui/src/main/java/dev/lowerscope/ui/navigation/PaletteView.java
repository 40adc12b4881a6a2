package dev.lowerscope.ui.navigation;

import dev.lowerscope.ui.command.Command;
import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.MenuEntry;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.widget.ItemList;
import dev.lowerscope.ui.widget.Texts;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Lies over the window: a field that finds any command, function or line, or that a feature borrows; or the list of shortcuts. */
public final class PaletteView extends StackPane {
    /** What a query starts with to ask for something other than a command. */
    private static final String LINE = ":";

    private static final String FUNCTION = "@";

    private static final double ROW_HEIGHT = 22;
    private static final int MOST_ROWS = 14;
    private static final double SHEET_HEIGHT = 410;

    public record Choice(String title, String hint, Runnable action) {}

    private final WorkspaceView window;
    private final TextField query = Widgets.searchField("palette", "");
    private final ItemList<Choice> list = Widgets.styled(
            new ItemList<>("palette-choices", "Choices", "Nothing matches", PaletteView::row), "compact");
    private final VBox finder = Widgets.styled(new VBox(Widgets.searchBar(query), list), "palette");

    private Function<String, List<Choice>> offer = typed -> List.of();
    private @Nullable Node formerFocus;

    public static PaletteView install(WorkspaceView window) {
        PaletteView palette = new PaletteView(window);
        window.getChildren().add(palette);
        window.commands(Section.PALETTE).add("Command Palette…", "Shortcut+Shift+P", () -> palette.open(""));
        Commands places = window.commands(Section.PLACES);
        places.forDocument("Go to Line…", "Shortcut+G", document -> palette.open(LINE));
        places.forDocument("Go to Function…", "Shortcut+Shift+O", document -> palette.open(FUNCTION));
        window.commands(Section.HELP).add("Keyboard Shortcuts", "F1", palette::showShortcuts);
        window.toolBar().addRight(Widgets.iconButton(Feather.COMMAND, "Find any command", () -> palette.open("")));
        return palette;
    }

    private PaletteView(WorkspaceView window) {
        this.window = window;
        getStyleClass().add("palette-layer");
        setVisible(false);
        finder.setMaxHeight(USE_PREF_SIZE);
        list.setFocusTraversable(false);
        list.onChoose(finder, this::take);
        Widgets.forwardArrows(query, list.getSelectionModel(), list::scrollTo);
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

    private static Node row(Choice choice) {
        return Widgets.row(Widgets.label(choice.title()), Widgets.spacer(), Widgets.unshrunk(choice.hint(), "muted"));
    }

    private void open(String start) {
        open("Type a command, @ for a function, or : for a line", start, this::anything);
        query.end();
    }

    /** Lets the user choose among some things, and narrow them by typing. */
    public void pick(String prompt, List<Choice> choices) {
        open(prompt, "", typed -> {
            Predicate<String> wanted = Texts.matching(typed);
            return choices.stream()
                    .filter(choice -> wanted.test(choice.title()))
                    .toList();
        });
    }

    /** Asks for a text. {@code consequence} says what Enter will do with it. */
    public void ask(String prompt, String start, UnaryOperator<String> consequence, Consumer<String> answered) {
        open(
                prompt,
                start,
                typed -> List.of(new Choice(consequence.apply(typed), "Enter", () -> {
                    if (!typed.isBlank()) answered.accept(typed);
                })));
        query.selectAll();
    }

    private void open(String prompt, String start, Function<String, List<Choice>> choices) {
        offer = choices;
        query.setPromptText(prompt);
        query.setAccessibleText(prompt);
        show(finder, query);
        query.setText(start);
        search();
    }

    private void showShortcuts() {
        FlowPane columns = Widgets.styled(new FlowPane(Orientation.VERTICAL), "shortcuts");
        for (MenuEntry.Group menu : window.menus()) {
            GridPane grid = Widgets.styled(new GridPane(), "facts");
            for (Command command : menu.commands().toList()) {
                Label title = Widgets.label(command.title().replace("…", ""), "shortcut-title");
                if (!command.keys().isEmpty())
                    grid.addRow(grid.getRowCount(), title, Widgets.unshrunk(command.shortcut(), "muted"));
            }
            columns.getChildren().add(new VBox(3, Widgets.label(menu.title(), "pane-title"), grid));
        }
        columns.setPrefWrapLength(SHEET_HEIGHT);
        ScrollPane sheet = Widgets.withId("shortcuts", Widgets.styled(new ScrollPane(columns), "shortcut-sheet"));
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
    private List<Choice> anything(String typed) {
        String text = typed.strip().toLowerCase(Locale.ROOT);
        Predicate<String> wanted = Texts.matching(text.replaceFirst("^" + FUNCTION, ""));

        Stream<Choice> matching = (text.startsWith(FUNCTION) ? functions() : commands())
                .filter(choice -> wanted.test(choice.title()))
                .sorted(Comparator.comparing(
                        choice -> !choice.title().toLowerCase(Locale.ROOT).startsWith(text)));
        return text.startsWith(LINE) ? line(text.substring(1).strip()) : matching.toList();
    }

    private void search() {
        list.getItems().setAll(offer.apply(query.getText()));
        list.setPrefHeight(
                ROW_HEIGHT * Math.max(1, Math.min(MOST_ROWS, list.getItems().size())) + 2);
        list.getSelectionModel().selectFirst();
        list.scrollTo(0);
    }

    private Stream<Choice> commands() {
        Stream<Command> all = window.menus().stream().flatMap(MenuEntry.Group::commands);
        return all.filter(command -> !command.disabled().get()).map(command -> {
            String state = command.checked() == null ? "" : command.checked().getValue() ? "  (on)" : "  (off)";
            return new Choice(command.title() + state, command.shortcut(), command.action());
        });
    }

    private Stream<Choice> functions() {
        Document document = window.workspace().current().get();
        if (document == null) return Stream.empty();
        return document.shown().source().outline().entries().stream()
                .map(entry -> new Choice(
                        FUNCTION + entry.name(), "line " + (entry.first() + 1), () -> document.goToFunction(entry)));
    }

    /** A line of the pane that the cursor is in. */
    private List<Choice> line(String number) {
        Document document = window.workspace().current().get();
        if (document == null) return List.of();
        PaneId pane = document.cursor().at().pane();
        PaneContent content = document.shown().pane(pane);
        int count = Math.max(1, content.page().lineCount());
        if (!number.matches("\\d{1,9}"))
            return List.of(new Choice("Type a line from 1 to " + count, content.title(), () -> {}));
        int line = Math.max(1, Math.min(count, Integer.parseInt(number)));
        return List.of(new Choice(
                "Go to line " + line, content.title(), () -> document.cursor().goTo(pane, line - 1, true)));
    }
}
