package dev.lowerscope.ui.navigation;

import dev.lowerscope.inspect.Outline;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.widget.ItemList;
import dev.lowerscope.ui.widget.Widgets;
import java.util.List;
import java.util.Optional;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;

/** The functions of the source. A click goes to one, and the panes can be narrowed to it. */
final class FunctionList extends BorderPane {
    private final Document document;
    private final ItemList<Outline.Entry> list = Widgets.styled(
            new ItemList<>("functions", "Functions", "No function is defined", () -> new Row()::show), "compact");
    private final ToggleButton narrow =
            Widgets.toggle("narrow", "Only this", "Narrow both sides to the selected function");

    FunctionList(Document document) {
        this.document = document;
        Label count = Widgets.label("", "muted");
        setTop(Widgets.header(Widgets.unshrunk("Functions", "pane-title"), count, Widgets.spacer(), narrow));
        setCenter(list);
        setMinSize(0, 0);
        list.onChoose(list, document::goToFunction);
        narrow.setOnAction(event -> {
            document.narrow(narrow.isSelected());
            showFilter();
        });
        document.panes().filter().subscribe(filter -> showFilter());
        document.panes().comparison().subscribe(comparison -> {
            if (comparison.lowered().subject().lacksIr()) return;
            List<Outline.Entry> entries = comparison.source().outline().entries();
            if (!entries.equals(list.getItems())) list.setItems(FXCollections.observableList(entries));
            count.setText(entries.size() > 1 ? Integer.toString(entries.size()) : "");
            narrow.setDisable(entries.isEmpty() && !narrow.isSelected());
            followCursor();
        });
        document.cursor().position().subscribe((was, now) -> followCursor());
    }

    private void showFilter() {
        narrow.setSelected(document.panes().filter().get().function() != null);
    }

    private void followCursor() {
        Optional<Outline.Entry> entry = document.cursor().function();
        if (entry.isEmpty() || entry.equals(list.selected())) return;
        list.getSelectionModel().select(entry.get());
        if (!list.isHover()) list.scrollTo(Math.max(0, list.getSelectionModel().getSelectedIndex() - 2));
    }

    /** Every new line moves the functions below it, so the rows change as one types. */
    private static final class Row extends HBox {
        private final Label name = Widgets.label("", "function-name");
        private final Label line = Widgets.unshrunk("", "count", "muted");

        Row() {
            getStyleClass().add("row");
            getChildren().addAll(name, Widgets.spacer(), line);
        }

        Node show(Outline.Entry entry) {
            name.setText("@" + entry.name());
            line.setText(Integer.toString(entry.first() + 1));
            Widgets.tooltip(
                    name, () -> "@" + entry.name() + "\nLines " + (entry.first() + 1) + " to " + (entry.last() + 1));
            return this;
        }
    }
}
