package dev.lowerscope.ui.diff;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.inspect.Diff;
import dev.lowerscope.ui.command.Command;
import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Menus;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.document.PanesModel;
import dev.lowerscope.ui.pane.PaneView;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The diff's part of After's header: how much has changed, and the way from change to change. */
public final class ChangeBar extends HBox {
    private final Document document;
    private final PanesView panes;

    public static void install(WorkspaceView window) {
        var bars = window.attach(ChangeBar::new);
        BiConsumer<Document, Boolean> set =
                (document, on) -> document.panes().diff().set(on);
        Command toggle = window.commands(Section.MODES).toggle("Diff", "Shortcut+D", PanesModel::diff, set);
        window.toolBar().addMode(Menus.toggle("diff", "Diff", Feather.COLUMNS, toggle));
        Commands steps = window.commands(Section.NEXT_AND_PREVIOUS);
        ObservableValue<Boolean> inDiff = requireNonNull(toggle.checked());
        steps.forDocument("Next Change", "F7", bars.then(bar -> bar.step(true))).enabledIf(inDiff);
        steps.forDocument("Previous Change", "Shift+F7", bars.then(bar -> bar.step(false)))
                .enabledIf(inDiff);
    }

    private ChangeBar(PanesView panes) {
        this.panes = panes;
        document = panes.document();
        Label tally = Widgets.withId("tally", Widgets.label("", "muted"));

        getStyleClass().add("row");
        getChildren().add(tally);
        getChildren().addAll(Widgets.stepButtons("change", "F7", this::step));
        panes.view(PaneId.AFTER).header().getChildren().add(this);
        document.panes().comparison().subscribe(shown -> {
            Diff.Layout rows = shown.diff();
            Widgets.showIf(this, rows != null);
            if (rows != null) tally.setText(describe(rows.diff().tally()));
        });
        for (PaneView pane : panes.views()) {
            pane.body().addEventHandler(MouseEvent.MOUSE_CLICKED, event -> unfoldAtCaret(pane));
            pane.body().addEventFilter(KeyEvent.KEY_PRESSED, event -> {
                if (event.getCode() == KeyCode.ENTER) unfoldAtCaret(pane);
            });
        }
    }

    public static String describe(Diff.Tally tally) {
        if (tally.isEmpty()) return "No change";
        return String.format(
                Locale.ROOT, "%,d added, %,d changed, %,d removed", tally.added(), tally.changed(), tally.removed());
    }

    private void unfoldAtCaret(PaneView pane) {
        Diff.Pair pair = pane.decorations().pair(pane.front().caretRow());
        if (pair != null && pair.change() == Diff.Change.FOLDED)
            document.panes().unfold(pair);
    }

    /** Goes to the next or the previous run of changes, round and round. */
    private void step(boolean forward) {
        Comparison shown = document.shown();
        List<Integer> hunks = shown.diff() == null ? List.of() : shown.diff().hunks();
        if (hunks.isEmpty()) {
            panes.services().say("There is no change");
            return;
        }
        int found = Collections.binarySearch(hunks, panes.active().front().caretRow());
        int index = Math.floorMod(found >= 0 ? found + (forward ? 1 : -1) : -found - (forward ? 1 : 2), hunks.size());
        int row = hunks.get(index);
        PaneContent content = shown.after().excerpt().line(row) >= 0 ? shown.after() : shown.before();
        document.cursor().goTo(content.id(), content.excerpt().line(row), true);
        panes.services().say("Change " + (index + 1) + " of " + hunks.size());
    }
}
