package dev.lowerscope.ui.view;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.source.Words;
import dev.lowerscope.ui.model.Document;
import dev.lowerscope.ui.style.Icons;
import java.util.List;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** The passes that ran, with how many instructions each made and removed. Selecting one shows the module after it. */
final class PassList extends ListView<dev.lowerscope.pass.Stage> {
    private final Document document;
    private boolean updating;

    PassList(Document document) {
        this.document = document;
        setId("passes");
        setAccessibleText("Passes");
        getStyleClass().add("compact");
        setPlaceholder(Widgets.label("No pass has run", "muted"));
        setCellFactory(list -> new Row());
        getSelectionModel().selectedIndexProperty().subscribe((was, now) -> {
            int index = now.intValue();
            if (!updating && index >= 0)
                document.showPass(
                        index == getItems().size() - 1
                                ? null
                                : getItems().get(index).pass());
        });
    }

    void show(List<dev.lowerscope.pass.Stage> stages) {
        updating = true;
        if (!getItems().equals(stages)) getItems().setAll(stages);
        int shown = stages.stream()
                .map(dev.lowerscope.pass.Stage::pass)
                .toList()
                .indexOf(requireNonNullElse(document.shownPass(), ""));
        getSelectionModel().select(shown < 0 ? stages.size() - 1 : shown);
        updating = false;
    }

    private static final class Row extends ListCell<dev.lowerscope.pass.Stage> {
        Row() {
            // Without a width of its own, a long name would make the list scroll sideways.
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(dev.lowerscope.pass.@Nullable Stage stage, boolean empty) {
            super.updateItem(stage, empty);
            if (empty || stage == null) {
                setGraphic(null);
                setTooltip(null);
                return;
            }
            HBox row = Widgets.styled(new HBox(Widgets.label(stage.pass()), Widgets.spacer()), "row");
            if (stage.added() > 0) row.getChildren().add(Widgets.rigid("+" + stage.added(), "count", "added"));
            if (stage.removed() > 0) row.getChildren().add(Widgets.rigid("−" + stage.removed(), "count", "removed"));
            setGraphic(row);
            setTooltip(Icons.tooltip(stage.pass() + "\n" + stage.summary() + ".\nMade "
                    + Words.count(stage.added(), "instruction") + " and removed " + stage.removed() + "."));
        }
    }
}
