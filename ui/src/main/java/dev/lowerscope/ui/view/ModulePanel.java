package dev.lowerscope.ui.view;

import dev.lowerscope.pass.Sheet;
import dev.lowerscope.ui.model.Workspace;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** What the target has to say about the lowered module, a card for each sheet. */
final class ModulePanel extends ScrollPane {
    private final FlowPane cards = Widgets.styled(new FlowPane(), "sheets");
    private @Nullable List<Sheet> shown;

    ModulePanel(Workspace workspace) {
        setId("module");
        setContent(cards);
        setFitToWidth(true);
        cards.setRowValignment(VPos.TOP);
        Widgets.currentResult(workspace)
                .subscribe(lowered ->
                        show(lowered == null ? List.of() : lowered.outcome().sheets()));
    }

    private void show(List<Sheet> sheets) {
        if (sheets.equals(shown)) return;
        shown = sheets;
        cards.getChildren().setAll(sheets.stream().map(ModulePanel::card).toList());
        if (sheets.isEmpty()) cards.getChildren().add(Widgets.label("No module has been lowered", "muted"));
    }

    private static Node card(Sheet sheet) {
        GridPane grid = Widgets.styled(new GridPane(), "facts");
        List<Integer> used = IntStream.range(0, sheet.rows().get(0).size())
                .filter(i -> sheet.rows().stream().anyMatch(row -> !row.get(i).isEmpty()))
                .boxed()
                .toList();
        boolean headed = !sheet.columns().isEmpty();
        if (headed)
            grid.addRow(
                    0,
                    used.stream()
                            .map(i -> Widgets.rigid(sheet.columns().get(i), "muted"))
                            .toArray(Node[]::new));
        for (List<String> row : sheet.rows()) {
            grid.addRow(
                    grid.getRowCount(),
                    used.stream()
                            .map(i -> Widgets.rigid(row.get(i), !headed && i == 0 ? "muted" : "value"))
                            .toArray(Node[]::new));
        }
        return Widgets.styled(new VBox(Widgets.label(sheet.title(), "pane-title"), grid), "sheet");
    }
}
