package dev.lowerscope.ui.window;

import dev.lowerscope.source.Words;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.lowering.Lowered;
import dev.lowerscope.ui.lowering.Lowering;
import dev.lowerscope.ui.service.Tasks;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** The last line of the window: size and time or progress, what became of the caret's line, and where the caret is. */
final class StatusBar extends HBox {
    private static final Duration NOTICE_TIME = Duration.seconds(5);

    /** Work that ends sooner is not announced, so that the bar does not flicker while one types. */
    private static final Duration BUSY_AFTER = Duration.millis(400);

    private final Workspace workspace;
    private final Tasks tasks;
    private final Label summary = Widgets.withId("summary", Widgets.unshrunk("", "muted"));
    private final Label story = Widgets.withId("story", Widgets.label(""));
    private final Label place = Widgets.withId("place", Widgets.unshrunk("", "muted"));
    private final ProgressBar bar = new ProgressBar(0);
    private final Label step = Widgets.label("", "muted");
    private final PauseTransition patience = new PauseTransition(BUSY_AFTER);
    private final HBox busy;
    private final Hyperlink again;

    StatusBar(WorkspaceView window) {
        workspace = window.workspace();
        tasks = window.services().tasks();
        Consumer<Document> lower = document -> document.lowering().startAfresh();
        window.commands(Section.LOWERING).forDocument("Lower Again", "Shortcut+L", lower);
        window.commands(Section.LOWERING).add("Cancel", "Shift+Esc", this::cancel);
        again = Widgets.link("Cancelled. Lower again", () -> workspace.withCurrent(lower));
        busy = Widgets.styled(
                new HBox(bar, Widgets.withId("cancel", Widgets.link("Cancel", this::cancel)), step), "busy");
        StringProperty remark = window.services().feedback().notice();
        Label notice = Widgets.label("", "notice");
        notice.textProperty().bind(remark);
        // An empty label sticks out, which unclipped would have the whole window drawn again.
        Widgets.clip(this);
        getStyleClass().add("status-line");
        getChildren().addAll(busy, again, summary, story, Widgets.spacer(), notice, place);

        PauseTransition fade = new PauseTransition(NOTICE_TIME);
        fade.setOnFinished(event -> remark.set(""));
        remark.subscribe((was, now) -> fade.playFromStart());
        patience.setOnFinished(event -> show(busy));
        var state = workspace.ofCurrent(document -> document.panes().state());
        tasks.title()
                .flatMap(task -> task.isEmpty() ? state : new SimpleObjectProperty<>(Lowering.State.WORKING))
                .subscribe(this::showState);
        var progress = workspace.ofCurrent(document -> document.lowering().progress());
        Stream.of(tasks.title(), tasks.progress(), progress, busy.visibleProperty())
                .forEach(cause -> cause.subscribe((was, now) -> showProgress(progress.getValue())));
        workspace.comparison().subscribe(shown -> {
            summary.setText(shown == null || shown.isPending() ? "" : describe(shown.lowered()));
            showCursor();
        });
        workspace.position().subscribe(position -> showCursor());
    }

    private void cancel() {
        tasks.cancel();
        workspace.withCurrent(document -> document.panes().cancel());
    }

    private String describe(Lowered lowered) {
        if (workspace.lacksSource().getValue())
            return Words.count(lowered.steps().size(), "stage") + " from a log";
        if (lowered.subject().lacksIr())
            return Words.count(lowered.subject().edited().lineCount(), "line") + ", not compiled";
        String done = lowered.steps().size() < 2 ? ", checked in " : ", lowered in ";
        return Words.count(lowered.source().lineCount(), "line")
                + (lowered.subject().isCompiled() ? " of IR" : "") + done + lowered.millis() + " ms"
                + lowered.checks()
                        .report()
                        .map(report -> "; test " + report.verdict().label())
                        .orElse("");
    }

    private void showState(Lowering.@Nullable State state) {
        patience.stop();
        if (state == Lowering.State.WORKING) patience.play();
        show(state == Lowering.State.CANCELLED ? again : summary);
    }

    /** A task takes precedence over the lowering. */
    private void showProgress(Lowering.@Nullable Progress lowering) {
        if (!busy.isVisible()) return;
        String task = tasks.title().get();
        var progress = task.isEmpty()
                ? lowering
                : new Lowering.Progress(task, tasks.progress().get());
        bar.setProgress(progress == null ? 0 : progress.done());
        step.setText(progress == null ? "" : progress.step() + "…");
    }

    private void show(Node one) {
        Stream.of(busy, again, summary).forEach(node -> Widgets.showIf(node, node.equals(one)));
    }

    private void showCursor() {
        Document document = workspace.current().get();
        Cursor.Position at = document == null ? null : document.cursor().at();
        story.setText(document == null ? "" : document.cursor().link().story());
        place.setText(at == null || at.line() < 0 ? "" : (at.line() + 1) + ":" + (at.column() + 1));
    }
}
