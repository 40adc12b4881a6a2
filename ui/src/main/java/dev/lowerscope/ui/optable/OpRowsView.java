package dev.lowerscope.ui.optable;

import dev.lowerscope.table.OpTable;
import dev.lowerscope.ui.widget.Widgets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** The rows of an op table, in sortable columns. */
final class OpRowsView extends TableView<OpTable.Row> {
    private static final double CHARACTER_WIDTH = 7;
    private static final double SCROLL_BAR_WIDTH = 14;
    private static final int WIDEST_COLUMN = 24;
    private static final int NAME_LEAST = 15;
    private static final String NAME = "Name";

    private final OpTableModel model;

    /** For each column, how many characters more than its least width it could use. */
    private final Map<TableColumn<OpTable.Row, ?>, Double> wishedExtras = new HashMap<>();

    OpRowsView(OpTableModel model) {
        this.model = model;
        setId("ops");
        getStyleClass().add("compact");
        widthProperty().subscribe((was, now) -> shareWidth());
        setPlaceholder(Widgets.label("No operation matches", "muted"));
        model.table().subscribe(this::makeColumns);
        model.rows().subscribe(this::fill);
        model.uses().subscribe((was, now) -> {
            refresh();
            if (!getSortOrder().isEmpty()) sort();
        });
    }

    private void makeColumns(OpTable table) {
        List<OpTable.Row> rows = table.rows();
        getColumns().clear();
        wishedExtras.clear();
        addColumn("Opcode", rows, row -> row.opcode() < 0 ? null : row.opcode());
        addColumn(NAME, rows, row -> row.fromUser() ? row.name() + " (yours)" : row.name());
        addColumn(
                "Uses",
                List.of(),
                row -> model.usesOf(row).isEmpty() ? null : model.usesOf(row).size());
        table.columns().stream()
                .filter(OpTable.Column::brief)
                .forEach(column -> addColumn(column.label(), rows, row -> row.text(column)));
        shareWidth();
    }

    /** JavaFX's own policies lose the proportions when the columns are replaced. */
    private void shareWidth() {
        double spare = getWidth()
                - SCROLL_BAR_WIDTH
                - getColumns().stream().mapToDouble(TableColumn::getMinWidth).sum();
        double wishes =
                wishedExtras.values().stream().mapToDouble(Double::doubleValue).sum();
        wishedExtras.forEach((column, extra) ->
                column.setPrefWidth(Math.floor(column.getMinWidth() + Math.max(0, spare) * extra / wishes)));
    }

    /** As wide as most of its cells, so that a few long ones don't take the room of the others. */
    private <T> void addColumn(String title, List<OpTable.Row> rows, Function<OpTable.Row, @Nullable T> value) {
        TableColumn<OpTable.Row, T> column = new TableColumn<>(title);
        column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(value.apply(cell.getValue())));
        int[] lengths = rows.stream()
                .mapToInt(row -> Objects.toString(value.apply(row), "").length())
                .filter(length -> length > 0)
                .sorted()
                .toArray();
        int typical = lengths.length == 0 ? 0 : lengths[lengths.length * 8 / 10];
        // The name is what a row is known by, so it is the last to be cut short.
        int least = title.equals(NAME) ? Math.min(NAME_LEAST, typical) : title.length();
        column.setMinWidth(Math.floor(CHARACTER_WIDTH * (least + 3.5)));
        wishedExtras.put(
                column, Math.max(0.5, Math.min(WIDEST_COLUMN, typical) - least) * (title.equals(NAME) ? 2 : 1));
        getColumns().add(column);
    }

    private void fill(List<OpTable.Row> rows) {
        getItems().setAll(rows);
        sort();
        getSelectionModel().selectFirst();
        scrollTo(0);
    }

    void select(OpTable.Row row) {
        getSelectionModel().select(row);
        scrollTo(Math.max(0, getSelectionModel().getSelectedIndex() - 1));
    }
}
