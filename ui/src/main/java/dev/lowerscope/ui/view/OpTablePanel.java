package dev.lowerscope.ui.view;

import dev.lowerscope.pass.OpTable;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.model.Document;
import dev.lowerscope.ui.model.Toolset;
import dev.lowerscope.ui.model.Workspace;
import java.util.Comparator;
import java.util.Optional;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.geometry.VPos;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.controlsfx.control.textfield.CustomTextField;
import org.controlsfx.control.textfield.TextFields;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The op table of the target in use, with a search field and the card of the selected row. */
final class OpTablePanel extends SplitPane {
    private static final double CHARACTER_WIDTH = 7;
    private static final int WIDEST_COLUMN = 26;

    private final Workspace workspace;
    private final CustomTextField search = (CustomTextField) TextFields.createClearableTextField();
    private final Label count = Widgets.rigid("", "muted");
    private final Label problems = Widgets.label("", "table-problems");
    private final TableView<OpTable.Row> rows = new TableView<>();
    private final VBox card = Widgets.styled(new VBox(), "op-card");
    private OpTable table;

    OpTablePanel(Workspace workspace) {
        this.workspace = workspace;
        table = wantedTable();
        search.setId("op-search");
        search.setLeft(new FontIcon(Feather.SEARCH));
        search.setPromptText("Name, opcode, intrinsic, or column:text such as properties:wave");
        search.setAccessibleText("Search the op table");
        search.textProperty().subscribe((was, now) -> filter());
        search.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.DOWN) rows.requestFocus();
        });
        HBox.setHgrow(search, Priority.ALWAYS);
        rows.setId("ops");
        rows.getStyleClass().add("compact");
        rows.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        rows.setPlaceholder(Widgets.label("No operation matches", "muted"));
        rows.getSelectionModel().selectedItemProperty().subscribe(this::showCard);
        VBox.setVgrow(rows, Priority.ALWAYS);
        ScrollPane scroll = new ScrollPane(new VBox(problems, card));
        scroll.setFitToWidth(true);
        problems.setWrapText(true);
        getItems().addAll(new VBox(Widgets.styled(new HBox(search, count), "search-bar"), rows), scroll);
        Widgets.placeDivider(this, width -> 0.66);
        fill();
        workspace.toolset().state().subscribe(state -> {
            problems.setText(state.problems());
            Widgets.showIf(problems, !state.problems().isEmpty());
            followTarget();
        });
        Widgets.currentResult(workspace).subscribe(lowered -> followTarget());
    }

    private OpTable wantedTable() {
        Toolset toolset = workspace.toolset();
        return toolset.table(Optional.ofNullable(workspace.current().get())
                .flatMap(Document::target)
                .orElse(toolset.targets().get(0)));
    }

    private void followTarget() {
        if (wantedTable().equals(table)) return;
        table = wantedTable();
        fill();
    }

    private void fill() {
        rows.getColumns().clear();
        addColumn("Opcode", OpTable.Row::opcode);
        addColumn("Name", row -> row.fromUser() ? row.name() + " (yours)" : row.name());
        table.columns().stream()
                .filter(OpTable.Column::brief)
                .forEach(column -> addColumn(column.label(), row -> row.text(column)));
        filter();
    }

    /** As wide as most of its cells, so that a few long ones don't take the room of the others. */
    private <T> void addColumn(String title, java.util.function.Function<OpTable.Row, T> value) {
        TableColumn<OpTable.Row, T> column = new TableColumn<>(title);
        column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(value.apply(cell.getValue())));
        int[] lengths = table.rows().stream()
                .mapToInt(row -> value.apply(row).toString().length())
                .filter(length -> length > 0)
                .sorted()
                .toArray();
        int typical = lengths.length == 0 ? 0 : lengths[lengths.length * 8 / 10];
        column.setMinWidth(CHARACTER_WIDTH * (title.length() + 3));
        column.setPrefWidth(CHARACTER_WIDTH * (Math.min(WIDEST_COLUMN, Math.max(title.length(), typical)) + 2));
        rows.getColumns().add(column);
    }

    private void filter() {
        rows.getItems().setAll(table.search(search.getText()));
        rows.sort();
        rows.getSelectionModel().selectFirst();
        rows.scrollTo(0);
        int all = table.rows().size();
        count.setText(
                (rows.getItems().size() == all ? "" : rows.getItems().size() + " of ") + Words.count(all, "operation"));
    }

    void select(OpTable.Row row) {
        if (!rows.getItems().contains(row)) search.clear();
        rows.getSelectionModel().select(row);
        rows.scrollTo(row);
    }

    /** Selects the operation on a line of code, unless that would undo the user's search. */
    void follow(String line) {
        table.rowOnLine(line)
                .filter(row -> rows.getItems().contains(row)
                        && !row.equals(rows.getSelectionModel().getSelectedItem()))
                .ifPresent(this::select);
    }

    void focusSearch() {
        search.requestFocus();
        search.selectAll();
    }

    private void showCard(OpTable.@Nullable Row row) {
        card.getChildren().clear();
        if (row == null) return;
        GridPane fields = Widgets.styled(new GridPane(), "facts");
        // What the table does not show comes first.
        for (OpTable.Column column : table.columns().stream()
                .sorted(Comparator.comparing(OpTable.Column::brief))
                .toList()) {
            if (row.text(column).isEmpty()) continue;
            Label name = Widgets.rigid(column.label(), "muted");
            Label value = Widgets.label(row.text(column));
            value.setWrapText(true);
            value.setMinHeight(Region.USE_PREF_SIZE);
            GridPane.setValignment(name, VPos.TOP);
            fields.addRow(fields.getRowCount(), name, value);
        }
        card.getChildren()
                .addAll(
                        Widgets.styled(
                                new HBox(
                                        Widgets.label(row.name(), "card-title"),
                                        Widgets.rigid("opcode " + row.opcode(), "muted")),
                                "card-heading"),
                        fields);
    }
}
