package dev.lowerscope.ui.graph;

import dev.lowerscope.inspect.FlowGraph;
import dev.lowerscope.inspect.Outline;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.command.Command;
import dev.lowerscope.ui.command.Menus;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.export.Exports;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Feedback;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.transform.Scale;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The control-flow graph of the function at the cursor. The cursor's block is lit, and a click on a block goes there. */
public final class GraphView extends BorderPane {
    private static final double ZOOM_STEP = 1.2;
    private static final double LEAST_ZOOM = 0.05;
    private static final double MOST_ZOOM = 3;

    /** A graph opens no smaller than this, so that it can be read. */
    private static final double LEGIBLE_ZOOM = 0.7;

    private static final double LARGEST_PICTURE = 8000;

    private record Subject(Page page, Outline.Entry function) {}

    /** {@code excuse} says why there is no layout. */
    private record Plan(@Nullable GraphLayout layout, String excuse) {}

    private final Feedback feedback;
    private final Exports exports;
    private final Document document;
    private final Background.Latest planning;
    private final Label title = Widgets.label("", "muted");
    private final Scale zoom = new Scale();
    private final StackPane canvas = new StackPane();
    private final ScrollPane scroll = Widgets.withId("graph", Widgets.scrolling(canvas));
    private @Nullable Subject subject;
    private @Nullable BlocksView drawing;

    public static void install(WorkspaceView window) {
        BooleanProperty shown = window.services().settings().of(Settings.Switch.GRAPH);
        var graphs = window.workspace().attach(document -> new GraphView(window.workspace(), document));
        window.workspace().onOpen(document -> window.addBesidePanes(document, graphs.of(document), shown));
        Command toggle = window.commands(Section.MODES).toggle("Control-Flow Graph", "Shortcut+Shift+G", shown);
        window.toolBar().addMode(Menus.toggle("show-graph", "Graph", Feather.GIT_MERGE, toggle));
        window.commands(Section.EXPORT)
                .forDocument("Export Graph…", "", graphs.then(GraphView::export))
                .enabledIf(shown);
    }

    private GraphView(Workspace workspace, Document document) {
        this.document = document;
        feedback = workspace.services().feedback();
        exports = new Exports(workspace);
        planning = workspace.services().background().new Latest();
        zoom.yProperty().bind(zoom.xProperty());
        scroll.setFitToHeight(true);
        scroll.setPannable(true);
        scroll.addEventFilter(ScrollEvent.SCROLL, event -> {
            if (!event.isShortcutDown() || event.getDeltaY() == 0) return;
            zoomBy(event.getDeltaY() > 0 ? ZOOM_STEP : 1 / ZOOM_STEP);
            event.consume();
        });
        scroll.setOnKeyTyped(event -> zoomBy(
                switch (event.getCharacter()) {
                    case "+", "=" -> ZOOM_STEP;
                    case "-" -> 1 / ZOOM_STEP;
                    default -> 1;
                }));
        Node out = Widgets.iconButton(Feather.ZOOM_OUT, "Zoom out", () -> zoomBy(1 / ZOOM_STEP));
        Node in = Widgets.iconButton(Feather.ZOOM_IN, "Zoom in", () -> zoomBy(ZOOM_STEP));
        Node fit = Widgets.iconButton(Feather.MAXIMIZE, "Fit the whole graph", () -> fit(LEAST_ZOOM));
        Node export = Widgets.iconButton(Feather.IMAGE, "Export as a PNG picture", this::export);
        Node buttons =
                Widgets.row(out, Widgets.withId("graph-zoom-in", in), fit, Widgets.withId("graph-export", export));
        setTop(Widgets.header(Widgets.unshrunk("Graph", "pane-title"), title, Widgets.spacer(), buttons));
        setCenter(scroll);
        setMinSize(0, 0);
        document.panes().comparison().subscribe((was, now) -> follow());
        document.cursor().position().subscribe((was, now) -> follow());
        sceneProperty().subscribe((was, now) -> follow());
    }

    /** A cursor in a notation without blocks is carried over to the source. */
    private void follow() {
        Comparison comparison = document.shown();
        if (getScene() == null
                || (comparison.lowered().subject().lacksIr() && drawing != null)
                || (comparison.isPending() && !document.panes().isBuilt())) return;
        Cursor.Position at = document.cursor().at();
        Page own = comparison.pane(at.pane()).page();
        Page page = own.notation().hasBlocks() ? own : comparison.source();
        int line = own.counterpart(at.line(), page);
        Subject wanted = page.outline()
                .at(line)
                .or(() -> Optional.ofNullable(subject)
                        .flatMap(last -> page.outline().named(last.function().name())))
                .or(() -> page.outline().entries().stream().findFirst())
                .map(function -> new Subject(page, function))
                .orElse(null);
        if (wanted == null) {
            subject = null;
            planning.cancel();
            title.setText("");
            show(new Plan(null, document.hasSource() ? "No function is defined" : "Only LLVM IR has a graph"));
        } else if (wanted.equals(subject)) {
            light(line);
        } else {
            subject = wanted;
            String stage = page.isSource()
                    ? PaneContent.ofSource(comparison.lowered()).title()
                    : comparison.pane(at.pane()).title();
            title.setText("@" + wanted.function().name() + ", " + stage);
            planning.run(() -> plan(wanted), plan -> {
                show(plan);
                follow();
            });
        }
    }

    private static Plan plan(Subject subject) {
        FlowGraph graph =
                FlowGraph.at(subject.page(), subject.function().first()).orElse(null);
        if (graph == null || graph.nodes().isEmpty()) return new Plan(null, "This function has errors");
        if (graph.nodes().size() <= GraphLayout.MOST_BLOCKS) return new Plan(GraphLayout.of(graph), "");
        String blocks = Words.count(graph.nodes().size(), "block");
        return new Plan(
                null, "This function has " + blocks + ".\nThe graph shows up to " + GraphLayout.MOST_BLOCKS + ".");
    }

    private void show(Plan plan) {
        GraphLayout layout = plan.layout();
        boolean sameFunction = layout != null
                && drawing != null
                && drawing.graph().function().equals(layout.graph().function());
        drawing = layout == null ? null : new BlocksView(layout, document.cursor());
        if (drawing != null) drawing.getTransforms().add(zoom);
        canvas.getChildren()
                .setAll(drawing == null ? Widgets.label(plan.excuse(), "placeholder-text") : new Group(drawing));
        if (!sameFunction) fit(LEGIBLE_ZOOM);
    }

    private void light(int line) {
        BlocksView shown = drawing;
        if (shown == null || subject == null || !shown.graph().page().equals(subject.page())) return;
        shown.light(line).ifPresent(box -> {
            scroll.applyCss();
            scroll.layout();
            Bounds block =
                    shown.localToScene(new BoundingBox(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight()));
            if (scroll.localToScene(scroll.getLayoutBounds()).contains(block)) return;
            Bounds inCanvas = canvas.sceneToLocal(block);
            Bounds port = scroll.getViewportBounds();
            scroll.setHvalue(position(inCanvas.getCenterX(), port.getWidth(), canvas.getWidth()));
            scroll.setVvalue(position(inCanvas.getCenterY(), port.getHeight(), canvas.getHeight()));
        });
    }

    /** The scroll value that puts a point in the middle of the viewport. */
    private static double position(double centre, double viewport, double content) {
        return Math.max(0, Math.min(1, (centre - viewport / 2) / Math.max(1, content - viewport)));
    }

    private void zoomBy(double factor) {
        zoom.setX(Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, zoom.getX() * factor)));
    }

    private void fit(double least) {
        if (drawing == null) return;
        double whole = Math.min(
                (scroll.getWidth() - 4) / drawing.getPrefWidth(), (scroll.getHeight() - 4) / drawing.getPrefHeight());
        zoom.setX(Math.max(least, Math.min(1, whole)));
        scroll.setHvalue(0.5);
        scroll.setVvalue(0);
    }

    /** At twice the size, whatever the zoom. */
    private void export() {
        if (drawing == null) {
            feedback.say("There is no graph to export");
            return;
        }
        double scale =
                Math.min(2, LARGEST_PICTURE / Math.max(drawing.getPrefWidth(), drawing.getPrefHeight())) / zoom.getX();
        SnapshotParameters parameters = new SnapshotParameters();
        parameters.setTransform(new Scale(scale, scale));
        WritableImage image = drawing.snapshot(parameters, null);
        int width = (int) image.getWidth();
        int height = (int) image.getHeight();
        int[] pixels = new int[width * height];
        image.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        exports.picture(document, width, height, pixels);
    }
}
