package dev.lowerscope.ui.pane;

import dev.lowerscope.inspect.Diff;
import dev.lowerscope.inspect.History;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.document.PanesModel;
import dev.lowerscope.ui.document.Step;
import dev.lowerscope.ui.widget.Icons;
import dev.lowerscope.ui.widget.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The bar over one side: which stage it shows, a menu of the others, and what to bear in mind about it. */
public final class PaneHeader extends HBox {
    private final PanesModel viewpoint;
    private final PaneId side;
    private final MenuButton stage;
    private final Label caveat = Widgets.label("", "caveat");
    private final Hyperlink edit;
    private final Label tally = Widgets.named("tally", Widgets.label("", "muted"));
    private final HBox changes;

    PaneHeader(PanesModel viewpoint, PaneId side, Consumer<Boolean> stepChange) {
        this.viewpoint = viewpoint;
        this.side = side;
        stage = Widgets.named(
                Spelling.keyword(side) + "-stage", Widgets.styled(Widgets.menu("", this::choices), "quiet"));
        Icons.explain(
                stage,
                "Choose a stage (" + (side == PaneId.BEFORE ? "Alt+Page Up, Alt+Page Down)" : "Alt+Up, Alt+Down)"));
        edit = Widgets.link("Edit source", viewpoint::edit);
        Icons.explain(edit, "This view is read-only. Go back to the whole source (Esc)");
        changes = Widgets.styled(
                new HBox(
                        tally,
                        Icons.button(Feather.ARROW_UP, "Previous change (Shift+F7)", () -> stepChange.accept(false)),
                        Icons.button(Feather.ARROW_DOWN, "Next change (F7)", () -> stepChange.accept(true))),
                "row");
        getStyleClass().add("pane-header");
        setMinWidth(0);
        getChildren()
                .addAll(
                        Widgets.rigid(side == PaneId.BEFORE ? "Before" : "After", "pane-title"),
                        stage,
                        Widgets.spacer(),
                        caveat,
                        edit,
                        changes);
        Stream.of(edit, changes).forEach(node -> Widgets.showIf(node, false));
    }

    void show(Comparison spread) {
        PaneContent half = spread.half(side);
        Diff.Layout diff = spread.diff();
        stage.setText(half.title());
        caveat.setText(caveat(spread));
        caveat.setGraphic(caveat.getText().isEmpty() ? null : Icons.of(Severity.WARNING));
        Widgets.showIf(edit, side == PaneId.BEFORE && !half.isEditable() && !viewpoint.isLog());
        Widgets.showIf(changes, side == PaneId.AFTER && diff != null);
        if (diff != null) tally.setText(describe(diff.diff().tally()));
    }

    public static String describe(Diff.Tally tally) {
        return tally.isEmpty()
                ? "No change"
                : String.format(
                        Locale.ROOT,
                        "%,d added, %,d changed, %,d removed",
                        tally.added(),
                        tally.changed(),
                        tally.removed());
    }

    private String caveat(Comparison spread) {
        PaneContent half = spread.half(side);
        if (half.page().isSource() || half.page().lineCount() == 0) return "";
        if (spread.stale()) return "Out of date: the source has errors";
        long errors = half.owner().problems().ownErrors();
        boolean repeated = side == PaneId.BEFORE
                && half.owner().setup().equals(spread.lowered().setup());
        return errors == 0 || repeated ? "" : "Incomplete: " + Words.count(errors, "error");
    }

    private List<MenuItem> choices() {
        Comparison spread = viewpoint.spread().get();
        List<MenuItem> items = new ArrayList<>();
        if (side == PaneId.AFTER) {
            items.add(Widgets.item(PanesModel.RESULT, () -> viewpoint.showAfter(null)));
        } else {
            if (!viewpoint.isLog())
                items.add(Widgets.item(
                        History.SOURCE,
                        () -> viewpoint.showBefore(viewpoint.diff().get() ? History.SOURCE : null)));
            items.add(Widgets.item(PanesModel.PREVIOUS, () -> viewpoint.showBefore(PanesModel.PREVIOUS)));
            if (viewpoint.comparing().get())
                items.add(Widgets.item(PanesModel.PINNED, () -> viewpoint.showBefore(PanesModel.PINNED)));
        }
        items.add(new SeparatorMenuItem());
        for (Step step : spread == null ? List.<Step>of() : spread.lowered().steps()) {
            items.add(Widgets.item(step.name() + (step.isIdle() ? "  (no change)" : ""), () -> {
                if (side == PaneId.AFTER) viewpoint.showAfter(step.name());
                else viewpoint.showBefore(step.name());
            }));
        }
        return items;
    }
}
