package dev.lowerscope.ui.window;

import dev.lowerscope.source.Words;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.Lowering;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** The last line of the window: size and time or progress, what became of the caret's line, and where the caret is. */
final class StatusBar extends HBox {
    private static final javafx.util.Duration NOTICE_TIME = javafx.util.Duration.seconds(5);

    /** A lowering that ends sooner is not announced, so that the bar does not flicker while one types. */
    private static final javafx.util.Duration BUSY_AFTER = javafx.util.Duration.millis(400);

    private final Workspace workspace;
    private final Label summary = Widgets.named("summary", Widgets.rigid("", "muted"));
    private final Label story = Widgets.named("story", Widgets.label(""));
    private final Label place = Widgets.named("place", Widgets.rigid("", "muted"));
    private final PauseTransition patience = new PauseTransition(BUSY_AFTER);
    private final HBox busy;
    private final Hyperlink again;

    StatusBar(Workspace workspace) {
        this.workspace = workspace;
        busy = busy(workspace);
        again = Widgets.link(
                "Cancelled. Lower again",
                () -> workspace.withCurrent(document -> document.lowering().refresh(0)));
        StringProperty remark = workspace.feedback().notice();
        Label notice = Widgets.label("", "notice");
        notice.textProperty().bind(remark);
        // An empty label sticks out. Unclipped, that would change the bounds of the window, and have all of it drawn
        // again.
        Widgets.clip(this);
        getStyleClass().add("status-line");
        getChildren().addAll(busy, again, summary, story, Widgets.spacer(), notice, place);

        PauseTransition fade = new PauseTransition(NOTICE_TIME);
        fade.setOnFinished(event -> remark.set(""));
        remark.subscribe((was, now) -> fade.playFromStart());
        patience.setOnFinished(event -> show(busy));
        ObservableValue<Lowering.@Nullable State> lowering =
                workspace.ofCurrent(document -> document.viewpoint().state());
        workspace
                .errands()
                .title()
                .flatMap(errand -> errand.isEmpty() ? lowering : new SimpleObjectProperty<>(Lowering.State.WORKING))
                .subscribe(state -> {
                    patience.stop();
                    if (state == Lowering.State.WORKING) patience.play();
                    show(state == Lowering.State.CANCELLED ? again : summary);
                });
        workspace.spread().subscribe(spread -> {
            summary.setText(
                    spread == null || spread.lowered().isPending()
                            ? ""
                            : !workspace.hasSource().getValue()
                                    ? Words.count(spread.lowered().steps().size(), "stage") + " from a log"
                                    : Words.count(spread.lowered().source().lineCount(), "line")
                                            + (spread.lowered().steps().size() < 2 ? ", checked in " : ", lowered in ")
                                            + spread.lowered().millis() + " ms");
            showCursor();
        });
        workspace.ofCurrent(document -> document.cursor().position()).subscribe(position -> showCursor());
    }

    private static HBox busy(Workspace workspace) {
        ProgressBar bar = new ProgressBar(0);
        Label step = Widgets.label("", "muted");
        Hyperlink cancel = Widgets.named("cancel", Widgets.link("Cancel", workspace::cancel));
        HBox busy = Widgets.styled(new HBox(bar, cancel, step), "busy");
        ObservableValue<Lowering.@Nullable Progress> lowering =
                workspace.ofCurrent(document -> document.lowering().progress());
        workspace
                .errands()
                .title()
                .flatMap(errand -> errand.isEmpty()
                        ? lowering
                        : new SimpleObjectProperty<>(new Lowering.Progress(errand, ProgressBar.INDETERMINATE_PROGRESS)))
                .when(busy.visibleProperty())
                .subscribe(progress -> {
                    bar.setProgress(progress == null ? 0 : progress.done());
                    step.setText(progress == null ? "" : progress.step() + "…");
                });
        return busy;
    }

    private void show(Node one) {
        Stream.of(busy, again, summary).forEach(node -> Widgets.showIf(node, node.equals(one)));
    }

    private void showCursor() {
        Document document = workspace.current().get();
        Cursor.Position at =
                document == null ? null : document.cursor().position().get();
        story.setText(document == null ? "" : document.cursor().link().story());
        place.setText(at == null || at.line() < 0 ? "" : (at.line() + 1) + ":" + (at.column() + 1));
    }
}
