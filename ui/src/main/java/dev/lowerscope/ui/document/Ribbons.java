package dev.lowerscope.ui.document;

import dev.lowerscope.ui.editor.CodePane;
import dev.lowerscope.ui.editor.Decor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.layout.Pane;
import javafx.scene.shape.ClosePath;
import javafx.scene.shape.CubicCurveTo;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Rectangle;

/** The strip between the two sides, where a ribbon runs from each source line on screen to what it became. */
final class Ribbons extends Pane {
    private static final PseudoClass LINKED = PseudoClass.getPseudoClass("linked");

    /** Rows this far beyond the edges get their ribbons too. */
    private static final int MARGIN_ROWS = 8;

    /** Rows that follow each other and have the same tie, from the top of the first to the bottom of the last. */
    private record Run(int tie, boolean linked, double top, double bottom) {}

    private final SideView left;
    private final SideView right;

    Ribbons(SideView left, SideView right) {
        this.left = left;
        this.right = right;
        getStyleClass().add("ribbons");
        Rectangle clip = new Rectangle();
        clip.widthProperty().bind(widthProperty());
        clip.heightProperty().bind(heightProperty());
        setClip(clip);
    }

    void draw() {
        setVisible(left.decor().map(decor -> decor.spread().diff()).isEmpty());
        if (!isVisible()) return;
        boolean bands = left.decor().map(HalfDecor::bands).orElse(false);
        Map<Integer, List<Run>> targets = runs(right).stream().collect(Collectors.groupingBy(Run::tie));
        List<Node> shapes = new ArrayList<>();
        for (Run from : runs(left)) {
            for (Run to : targets.getOrDefault(from.tie(), List.of())) {
                boolean linked = from.linked() && to.linked();
                if (linked || bands) shapes.add(linked ? shapes.size() : 0, ribbon(from, to, linked));
            }
        }
        getChildren().setAll(shapes);
    }

    private static List<Run> runs(SideView view) {
        HalfDecor decor = view.decor().orElse(null);
        List<Run> runs = new ArrayList<>();
        if (decor == null) return runs;
        CodePane pane = view.front();
        double top = pane.top();
        double height = pane.rowHeight();
        int end = Math.min(pane.rowCount(), (int) (top + pane.visibleRows()) + MARGIN_ROWS);
        for (int row = Math.max(0, (int) top - MARGIN_ROWS), next; row < end; row = next) {
            int tie = decor.tie(row);
            boolean linked = decor.isLinked(row);
            next = row + 1;
            while (next < end && decor.tie(next) == tie && decor.isLinked(next) == linked) next++;
            if (tie >= 0) runs.add(new Run(tie, linked, (row - top) * height, (next - top) * height));
        }
        return runs;
    }

    private Node ribbon(Run from, Run to, boolean linked) {
        double width = getWidth();
        double middle = width / 2;
        javafx.scene.shape.Path shape = new javafx.scene.shape.Path(
                new MoveTo(-1, from.top()),
                new CubicCurveTo(middle, from.top(), middle, to.top(), width + 1, to.top()),
                new LineTo(width + 1, to.bottom()),
                new CubicCurveTo(middle, to.bottom(), middle, from.bottom(), -1, from.bottom()),
                new ClosePath());
        shape.setManaged(false);
        shape.getStyleClass().add("ribbon");
        shape.pseudoClassStateChanged(
                linked ? LINKED : Decor.Tint.band(from.tie()).pseudoClass(), true);
        return shape;
    }
}
