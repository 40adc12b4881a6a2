package dev.lowerscope.ui.run;

import dev.lowerscope.run.verdict.Verdict;
import dev.lowerscope.ui.run.BufferRows.Column;
import dev.lowerscope.ui.run.BufferRows.Mark;
import dev.lowerscope.ui.widget.ItemList;
import dev.lowerscope.ui.widget.Widgets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/** The buffers of a run: a list of them, and the chosen one as a table and, if it is a texture, as pictures. */
final class BuffersView extends HBox {
    private final ItemList<BufferRows> list = new ItemList<>("run-buffers", "Buffers", "No buffers", BuffersView::row);
    private final ElementsView table;
    private final TexturesView pictures;
    private @Nullable Verdict shown;

    /** What the user has chosen stays chosen from run to run. */
    private String wanted = "";

    BuffersView(Runs runs) {
        table = new ElementsView(runs);
        pictures = new TexturesView(table::choose);
        list.getStyleClass().add("compact");
        list.getSelectionModel().selectedItemProperty().subscribe((was, now) -> {
            if (now == null) return;
            if (list.isFocused() || table.isFocusWithin()) wanted = now.name;
            table.show(now);
            pictures.show(now);
        });
        table.setOnEditing(() -> list.selected().ifPresent(rows -> wanted = rows.name));
        HBox.setHgrow(table, Priority.ALWAYS);
        getChildren().addAll(list, table, pictures);
        setMinWidth(0);
    }

    @Override
    public void requestFocus() {
        list.requestFocus();
    }

    /** {@code compiler} is "" for ours. */
    void show(@Nullable Verdict verdict, String compiler) {
        if (Objects.equals(verdict, shown)) return;
        shown = verdict;
        List<BufferRows> all = verdict == null ? List.of() : BufferRows.of(verdict, compiler);
        setVisible(!all.isEmpty());
        list.getSelectionModel().clearSelection();
        list.getItems().setAll(all);
        list.getSelectionModel()
                .select(Math.max(0, all.stream().map(rows -> rows.name).toList().indexOf(wanted)));
    }

    private static Node row(BufferRows rows) {
        Mark worst = rows.worst();
        Label sign = Widgets.unshrunk(worst.sign, "mark", worst.name().toLowerCase(Locale.ROOT));
        String kind = (rows.has(Column.BEFORE) ? "out" : "in") + " · " + rows.format;
        return Widgets.row(Widgets.label(rows.name), sign, Widgets.spacer(), Widgets.unshrunk(kind, "muted"));
    }
}
