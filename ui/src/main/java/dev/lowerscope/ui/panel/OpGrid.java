package dev.lowerscope.ui.panel;

import dev.lowerscope.pass.OpTable;
import dev.lowerscope.ui.model.OpBrowsing;
import dev.lowerscope.ui.widget.Widgets;
import java.util.List;
import java.util.Objects;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** The rows of an op table, in sortable columns. */
final class OpGrid extends TableView<OpTable.Row> {
    private static final double CHARACTER_WIDTH = 7;
    private static final int WIDEST_COLUMN = 26;

    private final OpBrowsing browsing;

    OpGrid(OpBrowsing browsing) {
        this.browsing = browsing;
        setId("ops");
        getStyleClass().add("compact");
        setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        setPlaceholder(Widgets.label("No operation matches", "muted"));
        browsing.table().subscribe(this::makeColumns);
        browsing.rows().subscribe(this::fill);
        browsing.uses().subscribe((was, now) -> {
            refresh();
            if (!getSortOrder().isEmpty()) sort();
        });
    }

    private void makeColumns(OpTable table) {
        List<OpTable.Row> rows = table.rows();
        getColumns().clear();
        addColumn("Opcode", rows, row -> row.opcode() < 0 ? null : row.opcode());
        addColumn("Name", rows, row -> row.fromUser() ? row.name() + " (yours)" : row.name());
        addColumn(
                "Uses",
                List.of(),
                row -> browsing.usesOf(row).isEmpty()
                        ? null
                        : browsing.usesOf(row).size());
        table.columns().stream()
                .filter(OpTable.Column::brief)
                .forEach(column -> addColumn(column.label(), rows, row -> row.text(column)));
    }

    /** As wide as most of its cells, so that a few long ones don't take the room of the others. */
    private <T> void addColumn(
            String title, List<OpTable.Row> rows, java.util.function.Function<OpTable.Row, @Nullable T> value) {
        TableColumn<OpTable.Row, T> column = new TableColumn<>(title);
        column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(value.apply(cell.getValue())));
        int[] lengths = rows.stream()
                .mapToInt(row -> Objects.toString(value.apply(row), "").length())
                .filter(length -> length > 0)
                .sorted()
                .toArray();
        int typical = lengths.length == 0 ? 0 : lengths[lengths.length * 8 / 10];
        column.setMinWidth(CHARACTER_WIDTH * (title.length() + 3.5));
        column.setPrefWidth(CHARACTER_WIDTH * (Math.min(WIDEST_COLUMN, Math.max(title.length(), typical)) + 2));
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
