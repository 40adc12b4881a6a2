package dev.lowerscope.ui.window;

import dev.lowerscope.table.OpTable;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.graph.GraphView;
import dev.lowerscope.ui.navigation.FunctionList;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.stages.PassList;
import dev.lowerscope.ui.stages.UnitList;
import dev.lowerscope.ui.widget.Split;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Orientation;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.util.Subscription;

/** One tab: the side bar, the two sides, and the graph. */
public final class DocumentView extends StackPane {
    private final PassList passes;
    private final Region functions;
    private final PanesView sides;
    private final GraphView graph;

    /** The settings outlive the tab, and would keep it alive. */
    private final List<Subscription> subscriptions = new ArrayList<>();

    public DocumentView(Workspace workspace, Document document, Consumer<OpTable.Row> showOperation) {
        Settings settings = workspace.settings();
        passes = new PassList(document, settings.of(Settings.Switch.HIDE_IDLE_PASSES));
        functions = document.isLog() ? new UnitList(document.lowering()) : new FunctionList(document);
        sides = new PanesView(workspace, document, showOperation);
        graph = new GraphView(workspace, document);

        Split sideBar = new Split(Orientation.VERTICAL, passes, functions, settings.of(Settings.Size.PASSES_SHARE));
        Split code = new Split(Orientation.HORIZONTAL, sides, graph, settings.of(Settings.Size.TEXT_SHARE));
        Split all = new Split(Orientation.HORIZONTAL, sideBar, code, settings.of(Settings.Size.SIDE_BAR_WIDTH));
        getChildren().add(all);
        subscriptions.add(settings.of(Settings.Switch.GRAPH).subscribe(shown -> code.show(graph, shown)));
        subscriptions.add(settings.of(Settings.Switch.SIDE_BAR).subscribe(shown -> all.show(sideBar, shown)));
        subscriptions.add(settings.of(Settings.Switch.HIDE_IDLE_PASSES).subscribe(hide -> passes.update()));
        subscriptions.add(settings.of(Settings.Switch.BANDS).subscribe(shown -> sides.redecorate()));
        subscriptions.add(settings.of(Settings.Size.FONT).subscribe(size -> sides.setFontSize(size.doubleValue())));
    }

    public PanesView sides() {
        return sides;
    }

    public GraphView graph() {
        return graph;
    }

    public void focusPasses() {
        passes.focus();
    }

    public void focusFunctions() {
        functions.requestFocus();
    }

    public void close() {
        subscriptions.forEach(Subscription::unsubscribe);
        sides.close();
    }
}
