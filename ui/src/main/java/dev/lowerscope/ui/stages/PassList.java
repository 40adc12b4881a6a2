package dev.lowerscope.ui.stages;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.lowerscope.driver.Stage;
import dev.lowerscope.inspect.Diff;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.Step;
import dev.lowerscope.ui.pane.PaneHeader;
import dev.lowerscope.ui.widget.Icons;
import dev.lowerscope.ui.widget.Widgets;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;

/** The passes, with what each changed. A click makes a stage After, a shifted click makes it Before, and a tick switches the pass. */
public final class PassList extends BorderPane {
    private final Document document;
    private final BooleanProperty hideIdle;
    private final ListView<PassRow> list = Widgets.named("passes", Widgets.styled(new ListView<>(), "compact"));
    private final Label hiddenCount = Widgets.label("", "muted");
    private final ToggleButton all =
            Widgets.named("all-passes", Widgets.toggle("All", "Also list the passes that changed nothing"));
    private final Hyperlink reset;
    private boolean updating;

    public PassList(Document document, BooleanProperty hideIdle) {
        this.document = document;
        this.hideIdle = hideIdle;

        all.setOnAction(event -> hideIdle.set(!all.isSelected()));
        reset = Widgets.link(
                "Reset",
                () -> document.lowering().choose(document.lowering().setup().withPasses(null)));
        Icons.explain(reset, "Run the whole pipeline again");
        Widgets.showIf(reset, false);
        setTop(Widgets.header(Widgets.rigid("Passes", "pane-title"), hiddenCount, Widgets.spacer(), reset, all));
        setCenter(list);
        setMinSize(0, 0);

        list.setAccessibleText("Passes");
        list.setPlaceholder(Widgets.label("No pass has run", "muted"));
        Widgets.rows(list, this::row, (row, click) -> {});
        Widgets.onKey(list, KeyCode.SPACE, list, row -> toggle(row, !row.on()));
        list.getSelectionModel().selectedItemProperty().subscribe((was, now) -> {
            if (!updating && now != null && (now.step() != null || now.pass().isEmpty()))
                document.viewpoint().showAfter(now.step() == null ? null : now.name());
        });
        document.viewpoint().spread().subscribe(spread -> update());
    }

    public void focus() {
        list.requestFocus();
    }

    public void update() {
        all.setSelected(!hideIdle.get());
        Comparison spread = document.viewpoint().spread().get();
        if (spread == null || spread.lowered().isPending()) return;
        list.setDisable(spread.stale());
        // Until all stages are in, it is not known which changed nothing.
        if (spread.stale() || (spread.result().provisional() && !list.getItems().isEmpty())) return;
        String chosen = document.viewpoint().after();
        List<PassRow> rows = PassRow.of(
                spread.lowered(),
                step -> !hideIdle.get() || !step.isIdle() || step.name().equals(chosen));
        long hidden = spread.lowered().steps().size()
                - rows.stream().filter(row -> row.step() != null).count();
        hiddenCount.setText(hidden == 0 ? "" : hidden + " idle");
        Widgets.showIf(reset, spread.lowered().setup().passes() != null);
        updating = true;
        list.getItems().setAll(rows);
        rows.stream().filter(row -> row.name().equals(chosen)).findFirst().ifPresent(list.getSelectionModel()::select);
        updating = false;
    }

    private void toggle(PassRow row, boolean on) {
        if (!row.pass().isEmpty()) document.lowering().switchPass(row.pass(), on);
    }

    private Node row(PassRow row) {
        CheckBox on = new CheckBox();
        on.setSelected(row.on());
        on.setVisible(!row.pass().isEmpty());
        on.setManaged(!document.isLog());
        on.setFocusTraversable(false);
        on.setAccessibleText("Run " + row.name());
        on.setOnAction(event -> toggle(row, on.isSelected()));
        Step step = row.step();
        Label name = Widgets.label(
                row.name(), (step == null ? !row.pass().isEmpty() : step.isIdle()) ? "muted" : "pass-name");
        name.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        name.setEllipsisString("…");
        HBox cells = Widgets.styled(new HBox(on, name, Widgets.spacer()), "row");
        if (step == null) return cells;

        Comparison spread = document.viewpoint().spread().get();
        if (spread != null
                && spread.before().stage().equals(row.name())
                && spread.before().owner().setup().equals(spread.lowered().setup()))
            cells.getChildren().add(2, Widgets.rigid("Before", "tag"));
        Diff.Tally tally = requireNonNullElse(
                step.tally(),
                new Diff.Tally(
                        step.stage().added(), isEmitted(step) ? 0 : step.stage().removed(), 0));
        count(cells, "+", tally.added(), "added");
        count(cells, "~", tally.changed(), "changed");
        count(cells, "−", tally.removed(), "removed");
        Icons.explain(name, () -> describe(step));
        cells.setOnMousePressed(event -> {
            if (!event.isShiftDown()) return;
            event.consume();
            document.viewpoint().showBefore(row.name());
        });
        return cells;
    }

    private static boolean isEmitted(Step step) {
        return step.page() != null && !step.page().isIr();
    }

    private static void count(HBox cells, String sign, int number, String styleClass) {
        if (number > 0)
            cells.getChildren()
                    .add(Widgets.rigid(sign + (number < 10_000 ? number : number / 1000 + "k"), "count", styleClass));
    }

    private static String describe(Step step) {
        Stage stage = step.stage();
        String counts = isEmitted(step)
                ? "Wrote " + Words.count(stage.added(), "line") + " for " + Words.count(stage.removed(), "instruction")
                : "Made " + Words.count(stage.added(), "instruction") + " and removed " + stage.removed();
        return Stream.of(
                        step.name() + ": " + stage.summary(),
                        stage.added() + stage.removed() == 0 ? "" : counts,
                        step.tally() == null
                                ? ""
                                : "Lines: " + PaneHeader.describe(step.tally()).toLowerCase(Locale.ROOT),
                        "Click to show it as After, Shift+click as Before")
                .filter(line -> !line.isEmpty())
                .collect(joining("\n"));
    }
}
