package dev.lowerscope.ui.run;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.inspect.Watch;
import dev.lowerscope.run.machine.ThreadId;
import dev.lowerscope.run.machine.Trace;
import dev.lowerscope.ui.code.CodePane;
import dev.lowerscope.ui.code.Decorations;
import dev.lowerscope.ui.code.RowGeometry;
import dev.lowerscope.ui.pane.PaneView;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.widget.FloatingCard;
import dev.lowerscope.ui.widget.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Point2D;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;

/** The column beside a pane that shows what each line gave in the chosen thread. A card shows a line in all lanes. */
final class ValuesView extends Pane {
    private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");
    private static final PseudoClass LINKED = PseudoClass.getPseudoClass("linked");
    private static final PseudoClass POISON = PseudoClass.getPseudoClass("poison");

    /** In characters. */
    private static final int NARROWEST = 12;

    private static final int WIDEST = 44;
    private static final double MOST_OF_PANE = 0.33;
    private static final double PADDING = 14;

    private final PanesView panes;
    private final PaneView pane;
    private final RunModel model;
    private final FloatingCard card = new FloatingCard();
    private final List<Row> rows = new ArrayList<>();

    /** Tells how wide a character is. */
    private final Text gauge = Widgets.styled(new Text("0"), "gauge");

    private @Nullable Watch watch;
    private int wishedColumns;

    private static final class Row extends HBox {
        private final Label value = Widgets.label("", "value");
        private final Label visit = Widgets.unshrunk("", "visit");
        private PseudoClass tint = Decorations.Tint.NONE.pseudoClass();

        Row() {
            getStyleClass().add("line-value");
            getChildren().addAll(value, Widgets.spacer(), visit);
            setManaged(false);
        }

        void tint(PseudoClass other) {
            pseudoClassStateChanged(tint, tint.equals(other));
            pseudoClassStateChanged(other, true);
            tint = other;
        }
    }

    ValuesView(PanesView panes, PaneView pane, RunModel model) {
        this.panes = panes;
        this.pane = pane;
        this.model = model;
        setId("values-" + pane.id().name().toLowerCase(Locale.ROOT));
        getStyleClass().add("line-values");
        gauge.setVisible(false);
        getChildren().add(gauge);
        Widgets.clip(this);
        Widgets.showIf(this, false);
        pane.setMargin(this);

        pane.codePanes().forEach(code -> code.on(CodePane.Event.DRAW, this::draw));
        model.result().subscribe((was, now) -> take(now));
        model.moment().subscribe((was, now) -> draw());
        widthProperty().subscribe((was, now) -> draw());
        gauge.layoutBoundsProperty().subscribe((was, now) -> fit());
        pane.widthProperty().subscribe((was, now) -> fit());

        setOnMouseMoved(event -> showLanes(rowAt(event.getY()), new Point2D(event.getSceneX(), event.getSceneY())));
        setOnMouseExited(event -> card.hide());
        setOnMouseClicked(event -> panes.document().cursor().goTo(pane.id(), lineOf(rowAt(event.getY())), true));
        setOnScroll(event -> pane.front()
                .scrollTo(pane.front().top() - event.getDeltaY() / pane.front().rowHeight()));
        Stream.of(MouseEvent.MOUSE_PRESSED, ScrollEvent.SCROLL, KeyEvent.KEY_PRESSED)
                .forEach(type -> panes.addEventFilter(type, event -> card.hide()));
    }

    private void take(@Nullable RunResult result) {
        Watch fresh = result == null ? null : result.watches().get(pane.id());
        // It never narrows while it is on view, or the code would shift from thread to thread.
        wishedColumns = fresh == null
                ? 0
                : Math.max(
                        wishedColumns, usualLength(fresh, requireNonNull(result).thread()));
        watch = fresh;
        card.hide();
        Widgets.showIf(this, fresh != null);
        fit();
        draw();
    }

    /** That of most values, so that a few long ones do not take the room of the code. */
    private static int usualLength(Watch watch, ThreadId thread) {
        List<Trace.Visits> sample = watch.lines().stream()
                .limit(2000)
                .flatMap(line -> watch.visits(line, thread).stream())
                .toList();
        int[] lengths = sample.stream()
                .mapToInt(visits -> visits.kept().get(0).toString().length())
                .sorted()
                .toArray();
        int tally = sample.stream()
                .mapToInt(visits -> tally(visits, visits.kept().size() - 1).length())
                .reduce(0, Math::max);
        return Math.max(NARROWEST, lengths.length == 0 ? 0 : lengths[lengths.length * 8 / 10]) + tally;
    }

    private double characterWidth() {
        return Math.max(1, gauge.getLayoutBounds().getWidth());
    }

    private void fit() {
        double wished = Math.min(WIDEST, wishedColumns + 1) * characterWidth() + PADDING;
        setPrefWidth(Math.ceil(Math.min(wished, MOST_OF_PANE * pane.getWidth())));
    }

    private int rowAt(double y) {
        return (int) pane.front().geometry().rowAt(y);
    }

    private int lineOf(int row) {
        return row < pane.front().rowCount() ? pane.content().excerpt().line(row) : -1;
    }

    private boolean isCurrent(Watch shown) {
        return shown.page().equals(pane.content().page())
                && (!pane.content().isEditable() || panes.document().panes().isCurrent());
    }

    private void draw() {
        RunResult result = model.result().get();
        if (watch == null || result == null) return;
        CodePane code = pane.front();
        pseudoClassStateChanged(STALE, !isCurrent(watch));
        // While one types in a line, the old values stay, greyed. Once lines have moved, they would mislead.
        boolean inPlace = isCurrent(watch)
                || (pane.content().excerpt().isWhole() && watch.page().text().lineCount() == code.rowCount());
        Moment moment = model.moment().get().in(pane.id(), result);
        RowGeometry geometry = code.geometry();
        int first = (int) code.top();
        int count = Math.min(code.rowCount() - first, (int) code.visibleRows() + 2);
        while (rows.size() < count) {
            rows.add(new Row());
            getChildren().add(rows.get(rows.size() - 1));
        }
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            row.setVisible(i < count);
            if (i >= count) continue;
            int line = inPlace ? lineOf(first + i) : -1;
            fill(row, watch.visits(line, result.thread()).orElse(null), moment.visitOf(line, watch, result.thread()));
            row.tint(pane.decorations().tint(first + i).pseudoClass());
            row.pseudoClassStateChanged(LINKED, pane.decorations().isLinked(first + i));
            double top = Math.rint(geometry.topOf(first + i));
            row.resizeRelocate(1, top, getWidth() - 1, Math.rint(geometry.topOf(first + i + 1)) - top);
        }
    }

    private void fill(Row row, Trace.@Nullable Visits visits, int visit) {
        String tally = visits == null ? "" : tally(visits, visit);
        int room = (int) ((getWidth() - PADDING) / characterWidth()) - tally.length();
        row.value.setText(visits == null ? "" : visits.kept().get(visit).fitting(room));
        row.value.pseudoClassStateChanged(POISON, row.value.getText().equals("poison"));
        row.visit.setText(tally);
    }

    private static String tally(Trace.Visits visits, int visit) {
        return visits.count() < 2 ? "" : " " + (visit + 1) + "/" + visits.count();
    }

    void showLanesAtCaret() {
        CodePane code = pane.front();
        showLanes(code.caretRow(), localToScene(0, code.geometry().topOf(code.caretRow() + 0.5)));
        if (!card.isShown()) panes.services().say("This line gave no value in this wave");
    }

    private void showLanes(int row, Point2D at) {
        RunResult result = model.result().get();
        int line = lineOf(row);
        if (watch == null
                || result == null
                || !isCurrent(watch)
                || !watch.lines().contains(line)) card.hide();
        else card.show(this, new LanesView(watch, line, model.visitOf(pane.id(), line), result.thread()), at);
    }
}
