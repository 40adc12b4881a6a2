package dev.lowerscope.ui.view;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.ui.model.Document;
import dev.lowerscope.ui.model.Workspace;
import dev.lowerscope.ui.style.Icons;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The diagnostics of the document in front. A click or Enter goes to the place. */
final class DiagnosticsPanel extends ListView<Diagnostic> {
    private final Workspace workspace;
    private SourceText source = new SourceText("", "");

    DiagnosticsPanel(Workspace workspace) {
        this.workspace = workspace;
        setId("diagnostics");
        setAccessibleText("Diagnostics");
        Label empty = Widgets.label("No problems", "muted");
        empty.setGraphic(new FontIcon(Feather.CHECK_CIRCLE));
        setPlaceholder(empty);
        setCellFactory(list -> new Row());
        setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) jumpTo(getSelectionModel().getSelectedItem());
        });
        Widgets.currentResult(workspace).subscribe(lowered -> {
            if (lowered != null) source = lowered.outcome().source();
            getItems().setAll(lowered == null ? List.of() : lowered.outcome().diagnostics());
        });
    }

    void jumpToNext() {
        if (getItems().isEmpty()) return;
        int next = (getSelectionModel().getSelectedIndex() + 1) % getItems().size();
        getSelectionModel().select(next);
        scrollTo(next);
        jumpTo(getItems().get(next));
    }

    private void jumpTo(@Nullable Diagnostic diagnostic) {
        Document document = workspace.current().get();
        if (diagnostic != null && document != null) document.cursor().jumpTo(diagnostic.span());
    }

    private final class Row extends ListCell<Diagnostic> {
        Row() {
            setPrefWidth(0);
            setOnMouseClicked(event -> jumpTo(getItem()));
        }

        @Override
        protected void updateItem(@Nullable Diagnostic diagnostic, boolean empty) {
            super.updateItem(diagnostic, empty);
            if (empty || diagnostic == null) {
                setGraphic(null);
                setTooltip(null);
                return;
            }
            int offset = diagnostic.span().start();
            Label place = Widgets.label(
                    diagnostic.span().isKnown()
                            ? (source.lineOf(offset) + 1) + ":" + (source.columnOf(offset) + 1)
                            : "",
                    "place");
            place.setGraphic(Icons.of(diagnostic.severity()));
            VBox words = new VBox(Widgets.label(diagnostic.message()));
            if (diagnostic.remedy() != null) words.getChildren().add(Widgets.label(diagnostic.remedy(), "muted"));
            Label kind = Widgets.rigid(
                    diagnostic.kind().cause().label() + " · "
                            + diagnostic.kind().code(),
                    "muted");
            setGraphic(Widgets.styled(new HBox(place, words, Widgets.spacer(), kind), "diagnostic"));
            setTooltip(Icons.tooltip(
                    diagnostic.message() + (diagnostic.remedy() == null ? "" : "\n" + diagnostic.remedy())));
        }
    }
}
