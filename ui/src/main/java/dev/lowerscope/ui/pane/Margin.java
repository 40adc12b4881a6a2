package dev.lowerscope.ui.pane;

import dev.lowerscope.inspect.Page;
import dev.lowerscope.ui.code.CodePane;
import dev.lowerscope.ui.code.Decorations;
import dev.lowerscope.ui.code.RowGeometry;
import dev.lowerscope.ui.widget.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import javafx.css.PseudoClass;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/** A column to the right of a pane, with a node beside each row in view. It scrolls with the pane, and a click goes to the line. */
public abstract class Margin<R extends Region> extends Pane {
    private static final PseudoClass LINKED = PseudoClass.getPseudoClass("linked");

    protected final PanesView panes;
    protected final PaneView pane;
    private final List<R> rows = new ArrayList<>();

    protected Margin(String name, PanesView panes, PaneView pane) {
        this.panes = panes;
        this.pane = pane;
        setId(name + "-" + pane.id().name().toLowerCase(Locale.ROOT));
        getStyleClass().add("line-values");
        Widgets.clip(this);
        Widgets.showIf(this, false);
        pane.addMargin(this);
        pane.codePanes().forEach(code -> code.on(CodePane.Event.DRAW, this::draw));
        widthProperty().subscribe((was, now) -> draw());
        setOnMouseClicked(event -> panes.document().cursor().goTo(pane.id(), lineOf(rowAt(event.getY())), true));
        setOnScroll(event -> pane.front()
                .scrollTo(pane.front().top() - event.getDeltaY() / pane.front().rowHeight()));
    }

    protected abstract void draw();

    protected final int rowAt(double y) {
        return (int) pane.front().geometry().rowAt(y);
    }

    protected final int lineOf(int row) {
        return row < pane.front().rowCount() ? pane.content().excerpt().line(row) : -1;
    }

    /** Whether what is known of a page's lines fits those on view. While one types in a line it stays, greyed; once lines have moved, it would mislead. */
    protected final boolean fits(Page page) {
        pseudoClassStateChanged(PseudoClass.getPseudoClass("stale"), !isCurrent(page));
        return isCurrent(page)
                || (pane.content().excerpt().isWhole()
                        && page.text().lineCount() == pane.front().rowCount());
    }

    protected final boolean isCurrent(Page page) {
        return page.equals(pane.content().page())
                && (!pane.content().isEditable() || panes.document().panes().isCurrent());
    }

    /** {@code fill} gets each node with the number of its row. */
    protected final void layOutRows(Supplier<R> make, ObjIntConsumer<R> fill) {
        CodePane code = pane.front();
        RowGeometry geometry = code.geometry();
        int first = (int) code.top();
        int count = Math.min(code.rowCount() - first, (int) code.visibleRows() + 2);
        while (rows.size() < count) {
            R row = Widgets.styled(make.get(), "line-value");
            row.setManaged(false);
            rows.add(row);
            getChildren().add(row);
        }
        for (int i = 0; i < rows.size(); i++) {
            R row = rows.get(i);
            row.setVisible(i < count);
            if (i >= count) continue;
            double top = Math.rint(geometry.topOf(first + i));
            row.resizeRelocate(1, top, getWidth() - 1, Math.rint(geometry.topOf(first + i + 1)) - top);
            fill.accept(row, first + i);
            Decorations.Tint tint = pane.decorations().tint(first + i);
            if (row.getUserData() instanceof PseudoClass old)
                row.pseudoClassStateChanged(old, old.equals(tint.pseudoClass()));
            row.setUserData(tint.pseudoClass());
            row.pseudoClassStateChanged(tint.pseudoClass(), true);
            row.pseudoClassStateChanged(LINKED, pane.decorations().isLinked(first + i));
        }
    }
}
