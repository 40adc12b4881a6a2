package dev.lowerscope.ui.run;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.inspect.Watch;
import dev.lowerscope.run.machine.Site;
import dev.lowerscope.run.machine.ThreadId;
import dev.lowerscope.run.machine.Trace;
import dev.lowerscope.ui.code.CodePane;
import dev.lowerscope.ui.pane.Margin;
import dev.lowerscope.ui.pane.PaneView;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.widget.FloatingCard;
import dev.lowerscope.ui.widget.Widgets;
import java.util.List;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Point2D;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;

/** The column beside a pane that shows what each line gave in the chosen thread. A card shows a line in all lanes. */
final class ValuesView extends Margin<ValuesView.Row> {
    private static final PseudoClass POISON = PseudoClass.getPseudoClass("poison");

    /** In characters. */
    private static final int NARROWEST = 12;

    private static final int WIDEST = 44;
    private static final double MOST_OF_PANE = 0.33;
    private static final double PADDING = 14;

    private final RunModel model;
    private final FloatingCard card = new FloatingCard();

    /** Tells how wide a character is. */
    private final Text gauge = Widgets.styled(new Text("0"), "gauge");

    private @Nullable Watch watch;
    private int wishedColumns;

    static final class Row extends HBox {
        private final Label value = Widgets.label("", "value");
        private final Label visit = Widgets.unshrunk("", "visit");

        Row() {
            getChildren().addAll(value, Widgets.spacer(), visit);
        }
    }

    ValuesView(PanesView panes, PaneView pane, RunModel model) {
        super("values", panes, pane);
        this.model = model;
        gauge.setVisible(false);
        getChildren().add(gauge);
        model.result().subscribe((was, now) -> take(now));
        model.moment().subscribe((was, now) -> draw());
        gauge.layoutBoundsProperty().subscribe((was, now) -> fit());
        pane.widthProperty().subscribe((was, now) -> fit());

        setOnMouseMoved(event -> showLanes(rowAt(event.getY()), new Point2D(event.getSceneX(), event.getSceneY())));
        setOnMouseExited(event -> card.hide());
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
        pane.showsValues().set(fresh != null);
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

    @Override
    protected void draw() {
        RunResult result = model.result().get();
        Watch shown = watch;
        if (shown == null || result == null) return;
        boolean fits = fits(shown.page());
        Moment moment = model.moment().get().in(pane.id(), result);
        layOutRows(Row::new, (row, number) -> {
            int line = fits ? lineOf(number) : -1;
            fill(row, shown.visits(line, result.thread()).orElse(null), moment.visitOf(line, shown, result.thread()));
        });
    }

    private void fill(Row row, Trace.@Nullable Visits visits, int visit) {
        String tally = visits == null ? "" : tally(visits, visit);
        int room = (int) ((getWidth() - PADDING) / characterWidth()) - tally.length();
        String label = visits != null && visits.site.role() == Site.Role.MASK ? "mask " : "";
        row.value.setText(visits == null ? "" : label + visits.kept().get(visit).fitting(room));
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
                || !isCurrent(watch.page())
                || !watch.lines().contains(line)) card.hide();
        else card.show(this, new LanesView(watch, line, model.visitOf(pane.id(), line), result.thread()), at);
    }
}
