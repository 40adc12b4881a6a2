package dev.lowerscope.ui.optable;

import dev.lowerscope.inspect.Card;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.table.TableFormats;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.CardView;
import dev.lowerscope.ui.widget.Icons;
import dev.lowerscope.ui.widget.Split;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Exports;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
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
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The op table of the target in use, with its search and filters, and the card of the selected row. */
public final class OpTablePanel extends StackPane {
    private static final int MOST_LISTED_USES = 12;

    private final Workspace workspace;
    private final Consumer<String> insert;
    private final OpTableModel browsing;
    private final TextField search = Widgets.searchField("op-search", "Name, opcode, intrinsic or column:text");
    private final Label count = Widgets.named("op-count", Widgets.rigid("", "muted"));
    private final OpRowsView grid;
    private final VBox card = Widgets.named("op-card", new VBox());

    public OpTablePanel(Workspace workspace, ObservableValue<Boolean> onView, Consumer<String> insert) {
        this.workspace = workspace;
        this.insert = insert;
        browsing = new OpTableModel(workspace);
        browsing.watched().bind(onView);
        grid = new OpRowsView(browsing);
        search.textProperty().bindBidirectional(browsing.query());
        Widgets.steer(search, grid.getSelectionModel(), grid::scrollTo);
        ToggleButton used =
                Widgets.named("op-used", Widgets.toggle("Used here", "Only the operations that After uses"));
        used.selectedProperty().bindBidirectional(browsing.usedOnly());
        MenuButton export =
                Widgets.named("op-export", Widgets.rigid(Widgets.styled(Widgets.menu("", this::exports), "quiet")));
        export.setGraphic(new FontIcon(Feather.DOWNLOAD));
        Icons.explain(export, "Copy or export the rows");
        BorderPane rows = new BorderPane(grid);
        rows.setTop(Widgets.styled(new HBox(search, new FacetBar(browsing), used, count, export), "search-bar"));
        rows.setMinSize(0, 0);
        rows.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
        grid.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2) selected().ifPresent(browsing::goToNextUse);
        });

        Label problems = Widgets.label("", "table-problems");
        problems.setWrapText(true);
        getChildren()
                .add(new Split(
                        Orientation.HORIZONTAL,
                        rows,
                        Widgets.scrolling(new VBox(problems, card)),
                        workspace.settings().of(Settings.Size.TABLE_SHARE)));
        workspace.toolset().state().subscribe(state -> {
            problems.setText(state.problems());
            Widgets.showIf(problems, !state.problems().isEmpty());
        });
        browsing.rows().subscribe(shown -> {
            int all = browsing.table().get().rows().size();
            count.setText((shown.size() == all ? "" : String.format(Locale.ROOT, "%,d of ", shown.size()))
                    + Words.count(all, "row"));
        });
        grid.getSelectionModel().selectedItemProperty().subscribe(row -> showCard());
        browsing.uses().subscribe((was, now) -> showCard());
        Stream.of(onView, workspace.ofCurrent(document -> document.cursor().position()))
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
                selected().flatMap(browsing.table().get()::example).ifPresent(insert);
            else selected().ifPresent(browsing::goToNextUse);
        } else if (event.getCode() == KeyCode.C && event.isShortcutDown() && !event.isShiftDown() && grid.isFocused()) {
            selected().ifPresent(this::copy);
        } else {
            return;
        }
        event.consume();
    }

    public void select(OpTable.Row row) {
        if (!grid.getItems().contains(row)) browsing.showAll();
        grid.select(row);
    }

    /** Selects the operation at the cursor, unless that would undo the user's search. */
    private void followCursor() {
        if (!browsing.watched().get()) return;
        rowAtCursor()
                .filter(row ->
                        !selected().equals(Optional.of(row)) && grid.getItems().contains(row))
                .ifPresent(grid::select);
        showCard();
    }

    private String lineAtCursor() {
        Document document = workspace.current().get();
        return document == null ? "" : document.cursor().position().get().text();
    }

    private Optional<OpTable.Row> rowAtCursor() {
        return browsing.table().get().rowOnLine(lineAtCursor());
    }

    private void showCard() {
        card.getChildren().clear();
        OpTable.Row row = selected().orElse(null);
        if (row == null) return;
        OpTable table = browsing.table().get();
        Comparison spread = workspace.spread().getValue();
        List<OpTable.Fact> here = spread != null && rowAtCursor().equals(Optional.of(row))
                ? table.factsOnLine(lineAtCursor(), spread.lowered().options())
                : List.of();
        CardView view = new CardView(Card.of(table, row, here), Notation.IR, Integer.MAX_VALUE);
        view.addToHeading(Widgets.spacer(), Widgets.link("Copy", () -> copy(row)));
        table.example(row)
                .filter(example -> spread != null)
                .ifPresent(example -> view.addToHeading(insertLink(example)));
        if (!browsing.usesOf(row).isEmpty()) view.getChildren().add(1, uses(row));
        card.getChildren().add(view);
    }

    private Node insertLink(String example) {
        Hyperlink link = Widgets.named("insert-example", Widgets.link("Insert a call", () -> insert.accept(example)));
        Icons.explain(link, () -> example);
        return link;
    }

    private Node uses(OpTable.Row row) {
        List<Integer> lines = browsing.usesOf(row);
        FlowPane links = Widgets.styled(
                new FlowPane(Widgets.label(lines.size() == 1 ? "Used on line" : "Used on lines", "muted")), "uses");
        lines.stream()
                .limit(MOST_LISTED_USES)
                .forEach(line -> links.getChildren()
                        .add(Widgets.link(
                                Integer.toString(line + 1),
                                () -> workspace.withCurrent(
                                        document -> document.cursor().goTo(PaneId.AFTER, line, false)))));
        if (lines.size() > MOST_LISTED_USES)
            links.getChildren().add(Widgets.link("next of " + lines.size(), () -> browsing.goToNextUse(row)));
        return links;
    }

    private void copy(OpTable.Row row) {
        workspace.exports().copy(new TableFormats(browsing.table().get().columns(), List.of(row)).text(), row.name());
    }

    /** The rows as they are listed, in their order. A target's own formats take the whole table. */
    private List<MenuItem> exports() {
        OpTable table = browsing.table().get();
        TableFormats rows = new TableFormats(table.columns(), List.copyOf(grid.getItems()));
        String what = Words.count(rows.rows().size(), "row");
        Exports exports = workspace.exports();
        List<MenuItem> items = new ArrayList<>(List.of(
                Widgets.item("Copy as CSV", () -> exports.copy(rows.csv(), what)),
                Widgets.item("Copy as JSON", () -> exports.copy(rows.json(), what)),
                new SeparatorMenuItem(),
                Widgets.item("Export as CSV…", () -> exports.text("Export " + what, "ops.csv", rows::csv)),
                Widgets.item("Export as JSON…", () -> exports.text("Export " + what, "ops.json", rows::json))));
        table.exports()
                .forEach((suffix, text) -> items.add(Widgets.item(
                        "Export the Whole Table as ." + suffix + "…",
                        () -> exports.text("Export the Table", "ops." + suffix, text))));
        return items;
    }
}
