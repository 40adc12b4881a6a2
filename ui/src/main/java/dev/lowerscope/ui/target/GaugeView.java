package dev.lowerscope.ui.target;

import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.Gauge;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.lowering.Lowered;
import dev.lowerscope.ui.pane.Margin;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The column beside the source that shows what each line needs of something that the target has only so much of. */
public final class GaugeView extends Margin<GaugeView.Row> {
    private static final PseudoClass PEAK = PseudoClass.getPseudoClass("peak");
    private static final PseudoClass OVER = PseudoClass.getPseudoClass("over");

    private final BooleanProperty wanted;
    private @Nullable Gauge gauge;
    private @Nullable Page source;
    private long peak;

    /** The amount, on a bar that is full at the capacity. */
    static final class Row extends StackPane {
        private final Region bar = Widgets.styled(new Region(), "bar");
        private final Label amount = Widgets.label("", "amount");

        Row(Supplier<String> explanation) {
            Widgets.tooltip(amount, explanation);
            bar.setManaged(false);
            getChildren().addAll(bar, amount);
        }
    }

    public static void install(WorkspaceView window) {
        BooleanProperty wanted = window.services().settings().of(Settings.Switch.GAUGES);
        window.commands(Section.LAYOUT).toggle("Live Registers", "", wanted);
        window.attach(panes -> new GaugeView(panes, wanted));
    }

    private GaugeView(PanesView panes, BooleanProperty wanted) {
        super("gauge", panes, panes.view(PaneId.BEFORE));
        this.wanted = wanted;
        getStyleClass().add("line-gauge");
        panes.onShown(otherRows -> take());
        pane.showsValues().subscribe((was, now) -> take());
        wanted.when(sceneProperty().isNotNull()).subscribe((was, now) -> take());
    }

    /** While the text has errors the last gauge stays, so that the code does not shift at each key. */
    private void take() {
        Comparison shown = panes.document().shown();
        Lowered owner = pane.content().owner();
        if (!shown.stale()) {
            gauge = owner.outcome().gauge();
            source = owner.source();
            peak = gauge == null ? 0 : gauge.peak();
        }
        Widgets.showIf(
                this,
                wanted.get()
                        && gauge != null
                        && !pane.showsValues().get()
                        && pane.content().page().isSource());
        draw();
    }

    @Override
    protected void draw() {
        Gauge known = gauge;
        if (known == null || source == null || !isVisible()) return;
        boolean fits = fits(source);
        layOutRows(() -> new Row(this::explanation), (row, number) -> {
            Long amount = fits ? known.amounts().get(lineOf(number)) : null;
            boolean over = amount != null && amount > known.capacity();
            boolean highest = amount != null && amount == peak;
            row.amount.setText(amount == null ? "" : (highest ? "▲" : "") + (over ? "!" : "") + " " + amount);
            row.pseudoClassStateChanged(PEAK, highest);
            row.pseudoClassStateChanged(OVER, over);
            double share = amount == null ? 0 : Math.min(1, (double) amount / known.capacity());
            row.bar.resizeRelocate(0, 1, Math.ceil(share * row.getWidth()), row.getHeight() - 2);
        });
    }

    private String explanation() {
        if (gauge == null) return "";
        return gauge.title() + ", of " + Words.count(gauge.capacity(), gauge.unit())
                + ". ▲ marks the peak, and ! what does not fit.";
    }
}
