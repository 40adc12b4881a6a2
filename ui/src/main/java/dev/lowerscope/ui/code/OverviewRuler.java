package dev.lowerscope.ui.code;

import dev.lowerscope.ui.widget.Widgets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/** A strip beside the scroll bar that marks rows all over the text. A click goes to the nearest mark. */
public final class OverviewRuler extends Pane {
    private static final double MARK_HEIGHT = 3;

    /** Rows that get the same look. Later layers lie on top. */
    public record Layer(String styleClass, List<Integer> rows) {}

    private final IntSupplier rowCount;
    private final IntConsumer clicked;
    private List<Layer> layers = List.of();
    private List<Integer> found = List.of();

    OverviewRuler(IntSupplier rowCount, IntConsumer clicked) {
        this.rowCount = rowCount;
        this.clicked = clicked;
        getStyleClass().add("ruler");
        heightProperty().subscribe((was, now) -> draw());
    }

    public void show(List<Layer> wanted) {
        layers = wanted;
        draw();
    }

    void showFound(List<Integer> rows) {
        found = rows;
        draw();
    }

    /** One node for each height at most, however many rows are marked. */
    void draw() {
        int slots = (int) (getHeight() / MARK_HEIGHT);
        long rows = Math.max(1, rowCount.getAsInt());
        Map<Integer, Node> marks = new HashMap<>();
        for (Layer layer : Stream.concat(layers.stream(), Stream.of(new Layer("found", found)))
                .toList()) {
            int last = -1;
            for (int row : layer.rows()) {
                int slot = (int) Math.min(slots - 1, (row * 2L + 1) * slots / (2 * rows));
                if (slot != last) marks.put(slot, mark(slot, row, layer.styleClass()));
                last = slot;
            }
        }
        getChildren().setAll(marks.values());
    }

    private Node mark(int slot, int row, String styleClass) {
        Region mark = Widgets.styled(new Region(), "ruler-mark", styleClass);
        mark.setManaged(false);
        mark.resizeRelocate(0, slot * MARK_HEIGHT, getWidth(), MARK_HEIGHT);
        mark.setOnMousePressed(event -> clicked.accept(row));
        return mark;
    }
}
