package dev.lowerscope.ui.window;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.source.Severity;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.ui.diagnostics.DiagnosticsPanel;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.optable.OpTablePanel;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.stages.HistoryPanel;
import dev.lowerscope.ui.target.CommandLineBar;
import dev.lowerscope.ui.target.ModulePanel;
import dev.lowerscope.ui.tools.ToolsPanel;
import dev.lowerscope.ui.widget.Icons;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.AnchorPane;
import org.jspecify.annotations.Nullable;

/** The tabs under the code, and beside them the command line for what is shown. */
public final class BottomPanel extends AnchorPane {
    public enum Part {
        DIAGNOSTICS,
        HISTORY,
        OP_TABLE,
        MODULE,
        TOOLS
    }

    /** The room that the tabs take, which the command line leaves free. */
    private static final double TABS_WIDTH = 500;

    private final BooleanProperty shown;
    private final TabPane tabs = Widgets.styled(new TabPane(), "bottom-panel");
    private final Map<Part, Tab> parts = new EnumMap<>(Part.class);
    private final DiagnosticsPanel diagnostics;
    private final OpTablePanel operations;

    /** {@code insert} puts an example into the source in front. */
    public BottomPanel(Workspace workspace, Consumer<String> insert) {
        shown = workspace.settings().of(Settings.Switch.BOTTOM_PANEL);
        diagnostics = new DiagnosticsPanel(workspace);
        operations = new OpTablePanel(workspace, onView(add(Part.OP_TABLE, "Op table")), insert);
        fill(tab(Part.OP_TABLE), operations);
        fill(add(Part.DIAGNOSTICS, "Diagnostics"), diagnostics);
        Tab history = add(Part.HISTORY, "History");
        fill(history, new HistoryPanel(workspace, onView(history), this::showOperation));
        fill(add(Part.MODULE, "Module"), new ModulePanel(workspace));
        Tab tools = add(Part.TOOLS, "Tools");
        fill(tools, new ToolsPanel(workspace, onView(tools)));
        tabs.getTabs().addAll(parts.values());
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);

        Node command = new CommandLineBar(workspace);
        getChildren().addAll(tabs, command);
        Stream.<BiConsumer<Node, Double>>of(
                        AnchorPane::setTopAnchor,
                        AnchorPane::setRightAnchor,
                        AnchorPane::setBottomAnchor,
                        AnchorPane::setLeftAnchor)
                .forEach(edge -> edge.accept(tabs, 0.0));
        setLeftAnchor(command, TABS_WIDTH);
        setRightAnchor(command, 0.0);
        setMinSize(0, 0);

        workspace.spread().subscribe(this::countDiagnostics);
        workspace.feedback().onFindings(() -> select(Part.DIAGNOSTICS));
        workspace.toolset().state().subscribe(state -> {
            tab(Part.OP_TABLE).setGraphic(state.problems().isEmpty() ? null : Icons.of(Severity.ERROR));
            if (!state.problems().isEmpty()) select(Part.OP_TABLE);
        });
    }

    private Tab add(Part part, String title) {
        return parts.computeIfAbsent(part, unused -> new Tab(title));
    }

    /** JavaFX would style and lay out a panel behind another tab too, at every change. */
    private static void fill(Tab tab, Node panel) {
        tab.selectedProperty().subscribe(selected -> tab.setContent(selected ? panel : null));
    }

    private Tab tab(Part part) {
        return requireNonNull(parts.get(part));
    }

    private BooleanBinding onView(Tab tab) {
        return tab.selectedProperty().and(shown);
    }

    private void countDiagnostics(@Nullable Comparison spread) {
        int count = spread == null ? 0 : spread.lowered().problems().all().size();
        Tab tab = tab(Part.DIAGNOSTICS);
        tab.setText(count == 0 ? "Diagnostics" : String.format(Locale.ROOT, "Diagnostics (%,d)", count));
        tab.setGraphic(Stream.of(Severity.values())
                .filter(severity ->
                        spread != null && spread.lowered().problems().count(severity) > 0)
                .findFirst()
                .map(Icons::of)
                .orElse(null));
    }

    private void select(Part part) {
        shown.set(true);
        tabs.getSelectionModel().select(tab(part));
    }

    /** Brings a part to the front, and gives it the focus. */
    public void show(Part part) {
        select(part);
        if (getScene() != null) getScene().getRoot().applyCss();
        tab(part).getContent().requestFocus();
    }

    public void stepDiagnostic(boolean forward) {
        select(Part.DIAGNOSTICS);
        diagnostics.step(forward);
    }

    public void applyFix() {
        diagnostics.applyFix();
    }

    public void showOperation(OpTable.Row row) {
        select(Part.OP_TABLE);
        operations.select(row);
    }
}
