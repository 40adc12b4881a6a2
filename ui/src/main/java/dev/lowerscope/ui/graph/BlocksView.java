package dev.lowerscope.ui.graph;

import dev.lowerscope.inspect.FlowGraph;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.widget.CodeText;
import dev.lowerscope.ui.widget.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import javafx.css.PseudoClass;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.Polyline;

/** The shapes of a control-flow graph. */
final class BlocksView extends Pane {
    private static final PseudoClass LINKED = PseudoClass.getPseudoClass("linked");
    private static final double HEAD_LENGTH = 7;

    /** With more blocks the code is not coloured, since every coloured word is a node. */
    private static final int MOST_HIGHLIGHTED = 60;

    private final GraphLayout layout;
    private final List<Region> blocks = new ArrayList<>();

    BlocksView(GraphLayout layout, Cursor cursor) {
        this.layout = layout;
        getStyleClass().add("graph");
        setPrefSize(layout.width(), layout.height());
        layout.arrows().forEach(this::draw);
        for (GraphLayout.Box box : layout.boxes()) {
            Region block = draw(box);
            block.setOnMouseClicked(event -> {
                if (event.isStillSincePress())
                    cursor.goTo(graph().page(), box.block().first(), true);
            });
            blocks.add(block);
        }
        getChildren().addAll(blocks);
    }

    FlowGraph graph() {
        return layout.graph();
    }

    /** Lights up the block that holds a line, and returns where that is. */
    Optional<Rectangle2D> light(int line) {
        Rectangle2D lit = null;
        for (int i = 0; i < blocks.size(); i++) {
            GraphLayout.Box box = layout.boxes().get(i);
            boolean holds = box.block().start() <= line && line <= box.block().last();
            blocks.get(i).pseudoClassStateChanged(LINKED, holds);
            if (holds) lit = box.bounds();
        }
        return Optional.ofNullable(lit);
    }

    private Region draw(GraphLayout.Box box) {
        VBox block = Widgets.styled(new VBox(Widgets.label(box.block().label() + ":", "block-label")), "block");
        if (layout.boxes().size() > MOST_HIGHLIGHTED)
            block.getChildren().add(Widgets.label(String.join("\n", box.code())));
        else
            box.code()
                    .forEach(line -> block.getChildren()
                            .add(new CodeText(line, graph().page().notation()).unwrapped()));
        Rectangle2D bounds = box.bounds();
        block.relocate(bounds.getMinX(), bounds.getMinY());
        block.setMinSize(bounds.getWidth(), bounds.getHeight());
        block.setMaxSize(bounds.getWidth(), bounds.getHeight());
        return block;
    }

    private void draw(GraphLayout.Arrow arrow) {
        List<Point2D> points = arrow.points().stream()
                .map(point -> new Point2D(Math.rint(point.getX()) + 0.5, Math.rint(point.getY()) + 0.5))
                .toList();
        Point2D tip = points.get(points.size() - 1);
        Point2D back = points.get(points.size() - 2).subtract(tip).normalize().multiply(HEAD_LENGTH);
        Point2D across = new Point2D(-back.getY(), back.getX()).multiply(0.5);
        Polyline line = Widgets.styled(new Polyline(coordinates(points)), "edge");
        List<Point2D> corners =
                List.of(tip, tip.add(back).add(across), tip.add(back).subtract(across));
        Polygon head = Widgets.styled(new Polygon(coordinates(corners)), "edge-head");
        if (arrow.back())
            List.of(line, head).forEach(shape -> shape.getStyleClass().add("back"));
        getChildren().addAll(line, head);
        if (arrow.label().isEmpty()) return;
        Label label = Widgets.label(arrow.label(), "muted");
        label.relocate(arrow.labelAt().getX(), arrow.labelAt().getY());
        getChildren().add(label);
    }

    private static double[] coordinates(List<Point2D> points) {
        return points.stream()
                .flatMapToDouble(point -> DoubleStream.of(point.getX(), point.getY()))
                .toArray();
    }
}
