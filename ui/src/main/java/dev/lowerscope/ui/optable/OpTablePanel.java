package dev.lowerscope.ui.optable;

import dev.lowerscope.inspect.Card;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.syntax.Statement;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.table.TableFormats;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.export.Exports;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.CardView;
import dev.lowerscope.ui.widget.Split;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.BottomPanel;
import dev.lowerscope.ui.workspace.Workspace;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The op table of the target in use, with its search and filters, and the card of the selected row. */
final class OpTablePanel extends StackPane {
    private static final int MOST_LISTED_USES = 12;

    private final Workspace workspace;
    private final Exports exports;
    private final Consumer<String> insert;
    private final BottomPanel.PanelTab tab;
    private final OpTableModel model;
    private final TextField search = Widgets.searchField("op-search", "Name, opcode, intrinsic or column:text");
    private final Label count = Widgets.withId("op-count", Widgets.unshrunk("", "muted"));
    private final OpRowsView grid;
    private final VBox card = Widgets.withId("op-card", new VBox());

    OpTablePanel(WorkspaceView window, Consumer<String> insert) {
        workspace = window.workspace();
        Services services = window.services();
        exports = new Exports(workspace);
        tab = window.bottom().add("Op table", this);
        window.commands(Section.FOCUS).add("Op Table", "Shortcut+6", tab::focus);
        this.insert = insert;
        model = new OpTableModel(workspace);
        model.watched().bind(tab.onView());
        grid = new OpRowsView(model);
        search.textProperty().bindBidirectional(model.query());
        Widgets.forwardArrows(search, grid.getSelectionModel(), grid::scrollTo);
        ToggleButton used = Widgets.toggle("op-used", "Used here", "Only the operations that After uses");
        used.selectedProperty().bindBidirectional(model.usedOnly());
        MenuButton export = Widgets.menu("op-export", "", this::exportItems);
        export.setGraphic(new FontIcon(Feather.DOWNLOAD));
        Widgets.tooltip(export, "Copy or export the rows");
        BorderPane rows = new BorderPane(grid);
        rows.setTop(Widgets.searchBar(search, new FacetBar(model), used, count, export));
        rows.setMinSize(0, 0);
        rows.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
        grid.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2) selected().ifPresent(model::goToNextUse);
        });

        Label problems = Widgets.label("", "table-problems");
        problems.setWrapText(true);
        DoubleProperty share = services.settings().of(Settings.Size.TABLE_SHARE);
        getChildren().add(new Split(Orientation.HORIZONTAL, share, rows, Widgets.scrolling(new VBox(problems, card))));
        services.targets().tables().subscribe(state -> {
            problems.setText(state.problems());
            Widgets.showIf(problems, !state.problems().isEmpty());
            tab.setGraphic(problems.isVisible() ? Widgets.icon(Severity.ERROR) : null);
            if (problems.isVisible()) tab.select();
        });
        model.rows().subscribe(shown -> {
            int all = model.table().get().rows().size();
            count.setText((shown.size() == all ? "" : String.format(Locale.ROOT, "%,d of ", shown.size()))
                    + Words.count(all, "row"));
        });
        grid.getSelectionModel().selectedItemProperty().subscribe(row -> showCard());
        model.uses().subscribe((was, now) -> showCard());
        Stream.of(tab.onView(), workspace.position(), workspace.comparison())
                .forEach(cause -> cause.subscribe((was, now) -> followCursor()));
    }

    @Override
    public void requestFocus() {
        search.requestFocus();
        search.selectAll();
    }

    private Optional<OpTable.Row> selected() {
        return Optional.ofNullable(grid.getSelectionModel().getSelectedItem());
    }

    private void onKey(KeyEvent event) {
        if (event.getCode() == KeyCode.ENTER && (grid.isFocused() || search.isFocused())) {
            if (event.isShortcutDown())
                selected().flatMap(model.table().get()::example).ifPresent(insert);
            else selected().ifPresent(model::goToNextUse);
        } else if (event.getCode() == KeyCode.C && event.isShortcutDown() && !event.isShiftDown() && grid.isFocused()) {
            selected().ifPresent(this::copy);
        } else {
            return;
        }
        event.consume();
    }

    void select(OpTable.Row row) {
        tab.select();
        if (!grid.getItems().contains(row)) model.showAll();
        grid.select(row);
    }

    /** Selects the operation at the cursor, unless that would undo the user's search. */
    private void followCursor() {
        if (!model.watched().get()) return;
        Optional<OpTable.Row> row = rowAtCursor().filter(grid.getItems()::contains);
        if (!row.equals(selected())) row.ifPresent(grid::select);
        showCard();
    }

    private Optional<Statement> statementAtCursor() {
        Optional<Cursor> cursor = Optional.ofNullable(workspace.current().get()).map(Document::cursor);
        return cursor.flatMap(it -> it.page().statement(it.at().line()));
    }

    private Optional<OpTable.Row> rowAtCursor() {
        return statementAtCursor().flatMap(model.table().get()::rowOf);
    }

    private void showCard() {
        card.getChildren().clear();
        OpTable.Row row = selected().orElse(null);
        if (row == null) return;
        OpTable table = model.table().get();
        Comparison comparison = workspace.comparison().getValue();
        List<OpTable.Fact> here = comparison != null && rowAtCursor().equals(Optional.of(row))
                ? table.factsOf(
                        statementAtCursor().orElseThrow(), comparison.lowered().options())
                : List.of();
        CardView view = new CardView(Card.of(table, row, here), Notation.IR, Integer.MAX_VALUE);
        view.addToHeading(Widgets.spacer(), Widgets.link("Copy", () -> copy(row)));
        if (comparison != null) table.example(row).map(this::insertLink).ifPresent(view::addToHeading);
        if (!model.usesOf(row).isEmpty()) view.getChildren().add(1, uses(row));
        card.getChildren().add(view);
    }

    private Node insertLink(String example) {
        Hyperlink link = Widgets.withId("insert-example", Widgets.link("Insert a call", () -> insert.accept(example)));
        Widgets.tooltip(link, () -> example);
        return link;
    }

    private Node uses(OpTable.Row row) {
        List<Integer> lines = model.usesOf(row);
        FlowPane links = Widgets.styled(
                new FlowPane(Widgets.label(lines.size() == 1 ? "Used on line" : "Used on lines", "muted")), "uses");
        for (int line : lines.subList(0, Math.min(lines.size(), MOST_LISTED_USES))) {
            Runnable visit =
                    () -> workspace.withCurrent(document -> document.cursor().goTo(PaneId.AFTER, line, false));
            links.getChildren().add(Widgets.link(Integer.toString(line + 1), visit));
        }
        if (lines.size() > MOST_LISTED_USES)
            links.getChildren().add(Widgets.link("next of " + lines.size(), () -> model.goToNextUse(row)));
        return links;
    }

    private void copy(OpTable.Row row) {
        exports.copy(new TableFormats(model.table().get().columns(), List.of(row)).text(), row.name());
    }

    /** The rows as they are listed, in their order. A target's own formats take the whole table. */
    private List<MenuItem> exportItems() {
        OpTable table = model.table().get();
        TableFormats rows = new TableFormats(table.columns(), List.copyOf(grid.getItems()));
        String what = Words.count(rows.rows().size(), "row");

        List<MenuItem> items = new ArrayList<>(List.of(
                Widgets.item("Copy as CSV", () -> exports.copy(rows.csv(), what)),
                Widgets.item("Copy as JSON", () -> exports.copy(rows.json(), what)),
                new SeparatorMenuItem(),
                Widgets.item("Export as CSV…", () -> exports.text("Export " + what, "ops.csv", rows::csv)),
                Widgets.item("Export as JSON…", () -> exports.text("Export " + what, "ops.json", rows::json))));
        table.exports().forEach((suffix, text) -> {
            Runnable export = () -> exports.text("Export the Table", "ops." + suffix, text);
            items.add(Widgets.item("Export the Whole Table as ." + suffix + "…", export));
        });
        return items;
    }
}
