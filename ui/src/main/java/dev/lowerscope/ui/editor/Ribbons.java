package dev.lowerscope.ui.editor;

import dev.lowerscope.inspect.Page;
import dev.lowerscope.ui.code.CodePane;
import dev.lowerscope.ui.code.Decorations;
import dev.lowerscope.ui.code.RowGeometry;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.pane.PaneDecorations;
import dev.lowerscope.ui.pane.PaneView;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.css.PseudoClass;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Pane;
import javafx.scene.shape.ClosePath;
import javafx.scene.shape.CubicCurveTo;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;

/** The strip between two panes, where a ribbon runs from each source line on screen to what it became. */
public final class Ribbons extends Pane {
    private static final PseudoClass LINKED = PseudoClass.getPseudoClass("linked");

    /** Rows this far beyond the edges get their ribbons too. */
    private static final int MARGIN_ROWS = 8;

    /** Rows that follow each other and have the same tie, from the top of the first to the bottom of the last. */
    private record Run(int tie, Decorations.Tint band, boolean linked, double top, double bottom) {}

    private record Ribbon(Run from, Run to, double width) {
        boolean isLinked() {
            return from.linked() && to.linked();
        }

        PseudoClass colour() {
            return isLinked() ? LINKED : from.band().pseudoClass();
        }
    }

    private final PanesView panes;
    private final PaneView right;

    /** What each child shows. A new node is slow to style, so the children are reshaped and not replaced. */
    private final List<Ribbon> drawn = new ArrayList<>();

    public static void install(WorkspaceView window) {
        BooleanProperty bands = window.services().settings().of(Settings.Switch.BANDS);
        window.commands(Section.LAYOUT).toggle("Colour Bands", "", bands);
        window.onOpen(panes -> {
            panes.views().stream().skip(1).forEach(right -> new Ribbons(panes, right).attach());
            panes.document().whileOpen(bands, shown -> panes.redecorate());
        });
    }

    private Ribbons(PanesView panes, PaneView right) {
        this.panes = panes;
        this.right = right;
        getStyleClass().add("ribbons");
        Widgets.clip(this);
    }

    private void attach() {
        right.setLeft(new BorderPane(this, Widgets.header(), null, null, null));
        visibleProperty().subscribe(shown -> Widgets.showIf(right.getLeft(), shown));
        panes.views().stream()
                .flatMap(pane -> pane.codePanes().stream())
                .distinct()
                .forEach(code -> code.on(CodePane.Event.DRAW, this::draw));
        draw();
    }

    private void draw() {
        int place = panes.shownViews().indexOf(right);
        setVisible(place > 0
                && (right.id() != PaneId.AFTER
                        || right.decorations().comparison().diff() == null));
        if (!isVisible()) return;
        PaneView left = panes.shownViews().get(place - 1);
        boolean bands = left.decorations().bands();
        Map<Integer, List<Run>> targets = runs(right, left).stream().collect(Collectors.groupingBy(Run::tie));
        List<Ribbon> wanted = runs(left, right).stream()
                .flatMap(from -> targets.getOrDefault(from.tie(), List.of()).stream()
                        .map(to -> new Ribbon(from, to, getWidth())))
                .filter(ribbon -> bands || ribbon.isLinked())
                .sorted(Comparator.comparing(Ribbon::isLinked))
                .toList();
        getChildren().remove(Math.min(wanted.size(), drawn.size()), drawn.size());
        for (int i = 0; i < wanted.size(); i++) {
            if (i == getChildren().size()) getChildren().add(blank());
            else if (drawn.get(i).equals(wanted.get(i))) continue;
            else getChildren().get(i).pseudoClassStateChanged(drawn.get(i).colour(), false);
            shape((Path) getChildren().get(i), wanted.get(i));
        }
        drawn.clear();
        drawn.addAll(wanted);
    }

    private static List<Run> runs(PaneView view, PaneView neighbour) {
        PaneDecorations decorations = view.decorations();
        Page other = neighbour.content().page();
        List<Run> runs = new ArrayList<>();
        CodePane pane = view.front();
        RowGeometry rows = pane.geometry();
        int end = Math.min(pane.rowCount(), (int) (pane.top() + pane.visibleRows()) + MARGIN_ROWS);
        for (int row = Math.max(0, (int) pane.top() - MARGIN_ROWS), next; row < end; row = next) {
            int tie = decorations.tie(row, other);
            boolean linked = decorations.isLinked(row);
            next = row + 1;
            while (next < end && decorations.tie(next, other) == tie && decorations.isLinked(next) == linked) next++;
            if (tie >= 0) runs.add(new Run(tie, decorations.band(row), linked, rows.topOf(row), rows.topOf(next)));
        }
        return runs;
    }

    private static Path blank() {
        Path path = Widgets.styled(new Path(), "ribbon");
        path.setManaged(false);
        return path;
    }

    private static void shape(Path path, Ribbon ribbon) {
        Run from = ribbon.from();
        Run to = ribbon.to();
        double middle = ribbon.width() / 2;
        path.getElements()
                .setAll(
                        new MoveTo(-1, from.top()),
                        new CubicCurveTo(middle, from.top(), middle, to.top(), ribbon.width() + 1, to.top()),
                        new LineTo(ribbon.width() + 1, to.bottom()),
                        new CubicCurveTo(middle, to.bottom(), middle, from.bottom(), -1, from.bottom()),
                        new ClosePath());
        path.pseudoClassStateChanged(ribbon.colour(), true);
    }
}
