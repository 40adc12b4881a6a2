package dev.lowerscope.ui.view;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.pass.OpTable;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Severity;
import dev.lowerscope.ui.model.Workspace;
import dev.lowerscope.ui.style.Icons;
import java.util.Comparator;
import java.util.List;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;

/** The tabs under the code: diagnostics, op table and module. */
final class BottomPanel extends TabPane {
    private final DiagnosticsPanel diagnostics;
    private final OpTablePanel operations;
    private final Tab diagnosticsTab;
    private final Tab operationsTab;
    private final Tab moduleTab;

    BottomPanel(Workspace workspace) {
        diagnostics = new DiagnosticsPanel(workspace);
        operations = new OpTablePanel(workspace);
        diagnosticsTab = new Tab("Diagnostics", diagnostics);
        operationsTab = new Tab("Op table", operations);
        moduleTab = new Tab("Module", new ModulePanel(workspace));
        getTabs().addAll(diagnosticsTab, operationsTab, moduleTab);
        setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
        getStyleClass().add("bottom-panel");
        Widgets.currentResult(workspace).subscribe(lowered -> {
            List<Diagnostic> all =
                    lowered == null ? List.of() : lowered.outcome().diagnostics();
            diagnosticsTab.setText(all.isEmpty() ? "Diagnostics" : "Diagnostics (" + all.size() + ")");
            diagnosticsTab.setGraphic(all.stream()
                    .map(Diagnostic::severity)
                    .min(Comparator.naturalOrder())
                    .map(Icons::of)
                    .orElse(null));
        });
        workspace.toolset().state().subscribe(state -> {
            operationsTab.setGraphic(state.problems().isEmpty() ? null : Icons.of(Severity.ERROR));
            if (!state.problems().isEmpty()) getSelectionModel().select(operationsTab);
        });
        workspace
                .current()
                .flatMap(document -> requireNonNull(document).cursor().position())
                .subscribe(position -> {
                    if (position != null) operations.follow(position.text());
                });
    }

    void showDiagnostics() {
        getSelectionModel().select(diagnosticsTab);
        diagnostics.requestFocus();
    }

    void nextDiagnostic() {
        getSelectionModel().select(diagnosticsTab);
        diagnostics.jumpToNext();
    }

    void searchOperations() {
        getSelectionModel().select(operationsTab);
        operations.focusSearch();
    }

    void showOperation(OpTable.Row row) {
        getSelectionModel().select(operationsTab);
        operations.select(row);
    }

    void showModule() {
        getSelectionModel().select(moduleTab);
        moduleTab.getContent().requestFocus();
    }
}
