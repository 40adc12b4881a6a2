package dev.lowerscope.ui.stages;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.driver.Stage;
import dev.lowerscope.inspect.Diff;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.diff.ChangeBar;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneChoice;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.lowering.Lowering;
import dev.lowerscope.ui.lowering.Result;
import dev.lowerscope.ui.lowering.Step;
import dev.lowerscope.ui.widget.ItemList;
import dev.lowerscope.ui.widget.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;

/** The passes, with what each changed. A click makes a stage After, a shifted click makes it Before, and a tick switches the pass. */
final class PassList extends BorderPane {
    private final Document document;
    private final BooleanProperty hideIdle;
    private final ItemList<PassRow> list =
            Widgets.styled(new ItemList<>("passes", "Passes", "No pass has run", this::row), "compact");
    private final Label hiddenCount = Widgets.label("", "muted");
    private final ToggleButton all =
            Widgets.toggle("all-passes", "All", "Also list the passes that changed nothing, or are off");
    private final Hyperlink reset;
    private boolean updating;

    PassList(Document document, BooleanProperty hideIdle) {
        this.document = document;
        this.hideIdle = hideIdle;

        all.setOnAction(event -> hideIdle.set(!all.isSelected()));
        Lowering lowering = document.lowering();
        reset = Widgets.link("Reset", () -> lowering.choose(lowering.setup().withPasses(null)));
        Widgets.tooltip(reset, "Run the whole pipeline again");
        Widgets.showIf(reset, false);
        setTop(Widgets.header(Widgets.unshrunk("Passes", "pane-title"), hiddenCount, Widgets.spacer(), reset, all));
        setCenter(list);
        setMinSize(0, 0);
        list.onKey(list, KeyCode.SPACE, row -> toggle(row, !row.on()));
        list.getSelectionModel().selectedItemProperty().subscribe((was, now) -> {
            if (!updating && now != null && (now.step() != null || now.pass().isEmpty()))
                document.panes().choose(PaneId.AFTER, now.choice());
        });
        document.panes().comparison().subscribe((was, now) -> update());
        document.whileOpen(hideIdle, hide -> update());
    }

    private void update() {
        all.setSelected(!hideIdle.get());
        Comparison comparison = document.shown();
        if (!(comparison.result() instanceof Result.Done result)) return;
        list.setDisable(comparison.stale());
        // Until all stages are in, it is not known which changed nothing.
        if (comparison.stale() || (result.provisional() && !list.getItems().isEmpty())) return;
        PaneChoice chosen = document.panes().choice(PaneId.AFTER);
        List<PassRow> rows = new ArrayList<>(PassRow.of(
                comparison.lowered(),
                step -> !hideIdle.get() || !step.isIdle() || PaneChoice.of(step).equals(chosen)));
        long hidden = comparison.lowered().steps().size()
                - rows.stream().filter(row -> row.step() != null).count();
        // A lit test runs one pass of many, and the switches of the others would bury it.
        List<PassRow> off = rows.stream().filter(row -> !row.on()).toList();
        boolean buried =
                hideIdle.get() && off.size() > comparison.lowered().steps().size();
        if (buried) rows.removeAll(off);
        hiddenCount.setText(buried ? hidden + off.size() + " hidden" : hidden == 0 ? "" : hidden + " idle");
        Widgets.showIf(reset, comparison.lowered().setup().passes() != null);
        updating = true;
        list.getItems().setAll(rows);
        for (PassRow row : rows)
            if (row.choice().equals(chosen)) list.getSelectionModel().select(row);
        updating = false;
    }

    private void toggle(PassRow row, boolean on) {
        if (!row.pass().isEmpty()) document.lowering().switchPass(row.pass(), on);
    }

    private Node row(PassRow row) {
        Comparison shown = document.shown();
        String title = row.choice().title();
        CheckBox on = new CheckBox();
        on.setSelected(row.on());
        on.setVisible(!row.pass().isEmpty());
        on.setManaged(document.hasSource());
        on.setFocusTraversable(false);
        on.setAccessibleText("Run " + title);
        on.setOnAction(event -> toggle(row, on.isSelected()));
        Step step = row.step();
        Label name =
                Widgets.label(title, (step == null ? !row.pass().isEmpty() : step.isIdle()) ? "muted" : "pass-name");
        name.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        name.setEllipsisString("…");
        HBox cells = Widgets.row(on, name, Widgets.spacer());
        if (step == null) return cells;

        if (shown.before().stage().equals(title)
                && shown.before().owner().setup().equals(shown.lowered().setup()))
            cells.getChildren().add(2, Widgets.unshrunk("Before", "tag"));
        Stage stage = step.stage();
        Diff.Tally instructions = new Diff.Tally(stage.added(), isEmitted(step) ? 0 : stage.removed(), 0);
        Diff.Tally tally = requireNonNullElse(step.tally(), instructions);
        count(cells, "+", tally.added(), "added");
        count(cells, "~", tally.changed(), "changed");
        count(cells, "−", tally.removed(), "removed");
        Widgets.tooltip(name, () -> describe(step));
        cells.setOnMousePressed(event -> {
            if (!event.isShiftDown()) return;
            event.consume();
            document.panes().choose(PaneId.BEFORE, row.choice());
        });
        return cells;
    }

    private static boolean isEmitted(Step step) {
        return step.page() != null && !step.page().isIr();
    }

    private static void count(HBox cells, String sign, int number, String styleClass) {
        String text = sign + (number < 10_000 ? number : number / 1000 + "k");
        if (number > 0) cells.getChildren().add(Widgets.unshrunk(text, "count", styleClass));
    }

    private static String describe(Step step) {
        Stage stage = step.stage();
        String counts = isEmitted(step)
                ? "Wrote " + Words.count(stage.added(), "line") + " for " + Words.count(stage.removed(), "instruction")
                : "Made " + Words.count(stage.added(), "instruction") + " and removed " + stage.removed();
        String text =
                step.name() + ": " + stage.summary() + (stage.added() + stage.removed() == 0 ? "" : "\n" + counts);
        if (step.tally() != null)
            text += "\nLines: " + ChangeBar.describe(step.tally()).toLowerCase(Locale.ROOT);
        return text + "\nClick to show it as After, Shift+click as Before";
    }
}
