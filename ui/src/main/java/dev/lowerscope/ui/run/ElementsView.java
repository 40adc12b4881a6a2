package dev.lowerscope.ui.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ContiguousSet;
import dev.lowerscope.run.machine.Output;
import dev.lowerscope.ui.run.BufferRows.Column;
import dev.lowerscope.ui.run.BufferRows.Mark;
import dev.lowerscope.ui.widget.Widgets;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.FXCollections;
import javafx.css.PseudoClass;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TablePosition;
import javafx.scene.control.TableView;
import javafx.scene.control.cell.TextFieldTableCell;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The numbers of one buffer. An input can be edited, and a click or Enter on a result goes to the store that wrote it. */
final class ElementsView extends TableView<Integer> {
    private static final double INDEX_WIDTH = 130;

    private final Runs runs;
    private final Map<Column, TableColumn<Integer, String>> columns = new EnumMap<>(Column.class);
    private Runnable editing = () -> {};
    private @Nullable BufferRows rows;

    ElementsView(Runs runs) {
        this.runs = runs;
        setId("run-elements");
        setAccessibleText("The numbers of the buffer");
        getStyleClass().add("compact");
        setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        setEditable(true);
        getSelectionModel().setCellSelectionEnabled(true);
        TableColumn<Integer, String> index = addColumn("Element", BufferRows::label);
        index.getStyleClass().add("index");
        index.setMaxWidth(INDEX_WIDTH);
        for (Column column : Column.values()) {
            columns.put(column, addColumn("", (shown, row) -> shown.text(column, row)));
            if (column != Column.INPUT)
                requireNonNull(columns.get(column)).setCellFactory(unused -> resultCell(column));
        }

        TableColumn<Integer, String> input = requireNonNull(columns.get(Column.INPUT));
        input.setEditable(true);
        input.setGraphic(new FontIcon(Feather.EDIT_2));
        input.setCellFactory(TextFieldTableCell.forTableColumn());
        input.setOnEditCommit(edit -> {
            BufferRows shown = rows;
            requestFocus();
            if (shown == null || shown.input == null || edit.getNewValue().equals(edit.getOldValue())) return;
            editing.run();
            if (edit.getRowValue() >= shown.length(Column.INPUT))
                runs.workspace().services().say("The input ends before this element");
            else
                runs.withInputs(own -> own.edit(
                        requireNonNull(shown.input),
                        shown.element,
                        shown.offset(edit.getRowValue()),
                        edit.getNewValue()));
        });
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            TablePosition<?, ?> at = getFocusModel().getFocusedCell();
            if (event.getCode() != KeyCode.ENTER) return;
            columns.forEach((column, view) -> {
                if (view.equals(at.getTableColumn())) goToStore(column, at.getRow());
            });
        });
    }

    void setOnEditing(Runnable listener) {
        editing = listener;
    }

    private TableColumn<Integer, String> addColumn(String title, BiFunction<BufferRows, Integer, String> text) {
        TableColumn<Integer, String> column = new TableColumn<>(title);
        column.setCellValueFactory(
                cell -> new ReadOnlyObjectWrapper<>(rows == null ? "" : text.apply(rows, cell.getValue())));
        column.setSortable(false);
        column.setReorderable(false);
        column.setEditable(false);
        getColumns().add(column);
        return column;
    }

    private TableCell<Integer, String> resultCell(Column column) {
        TableCell<Integer, String> cell = new TableCell<>() {
            @Override
            protected void updateItem(@Nullable String text, boolean empty) {
                super.updateItem(text, empty);
                Mark mark = empty || rows == null ? Mark.NONE : rows.mark(column, getIndex());
                setText(empty ? null : mark == Mark.NONE ? text : mark.sign + " " + text);
                for (Mark each : Mark.values())
                    pseudoClassStateChanged(
                            PseudoClass.getPseudoClass(each.name().toLowerCase(Locale.ROOT)), each == mark);
                setTooltip(mark == Mark.NONE ? null : Widgets.tooltip(mark.meaning));
            }
        };
        if (column != Column.EXPECTED) cell.getStyleClass().add("stored");
        cell.setOnMouseClicked(event -> {
            if (!cell.isEmpty()) goToStore(column, cell.getIndex());
        });
        return cell;
    }

    private void goToStore(Column column, int row) {
        Output output = rows == null ? null : rows.output(column);
        if (rows == null || output == null || row < 0) return;
        int offset = rows.offset(row);
        runs.withModel(model -> model.goToStore(output, offset, column == Column.AFTER));
    }

    /** Selects a number, as a click on it does. */
    void choose(Column column, int row) {
        getSelectionModel().clearAndSelect(row, columns.get(column));
        scrollTo(Math.max(0, row - 1));
        goToStore(column, row);
    }

    /** Another buffer opens at its first difference. A new run of the same stays where it is, unless it has gone wrong. */
    void show(BufferRows fresh) {
        boolean same = rows != null && rows.name.equals(fresh.name) && rows.size() == fresh.size();
        boolean turnedWrong =
                rows != null && fresh.worst().compareTo(Mark.ALLOWED) > 0 && fresh.worst() != rows.worst();
        rows = fresh;
        columns.forEach((column, view) -> {
            view.setVisible(fresh.has(column));
            view.setText(fresh.title(column));
        });
        if (!same)
            setItems(FXCollections.observableList(
                    ContiguousSet.closedOpen(0, fresh.size()).asList()));
        if (!same || turnedWrong) scrollTo(Math.max(0, fresh.firstWorstRow() - 1));
        refresh();
    }
}
