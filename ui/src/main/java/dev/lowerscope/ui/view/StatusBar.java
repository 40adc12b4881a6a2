package dev.lowerscope.ui.view;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.source.Words;
import dev.lowerscope.ui.model.Cursor;
import dev.lowerscope.ui.model.Document;
import dev.lowerscope.ui.model.Workspace;
import javafx.animation.PauseTransition;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** The last line of the window: size and time, what became of the caret's line, and where the caret is. */
final class StatusBar extends HBox {
    private static final javafx.util.Duration NOTICE_TIME = javafx.util.Duration.seconds(5);
    /** A lowering that ends sooner is not announced, so that the bar does not flicker while one types. */
    private static final javafx.util.Duration BUSY_AFTER = javafx.util.Duration.millis(400);

    private final Workspace workspace;
    private final Label summary = Widgets.rigid("", "muted");
    private final Label story = Widgets.label("");
    private final Label place = Widgets.rigid("", "muted");

    StatusBar(Workspace workspace) {
        this.workspace = workspace;
        getStyleClass().add("status-line");
        story.setId("story");
        Label notice = Widgets.label("", "notice");
        notice.textProperty().bind(workspace.notice());
        getChildren().addAll(summary, story, Widgets.spacer(), notice, place);

        PauseTransition fade = new PauseTransition(NOTICE_TIME);
        fade.setOnFinished(event -> workspace.notice().set(""));
        workspace.notice().subscribe((was, now) -> fade.playFromStart());
        PauseTransition busy = new PauseTransition(BUSY_AFTER);
        busy.setOnFinished(event -> summary.setText("Lowering…"));
        workspace
                .current()
                .flatMap(document -> requireNonNull(document).upToDate())
                .subscribe(upToDate -> {
                    busy.stop();
                    if (Boolean.FALSE.equals(upToDate)) busy.play();
                });
        Widgets.currentResult(workspace).subscribe(lowered -> {
            summary.setText(
                    lowered == null
                            ? ""
                            : Words.count(lowered.sourceLines(), "line")
                                    + (lowered.outcome().stages().isEmpty() ? ", checked in " : ", lowered in ")
                                    + lowered.millis() + " ms");
            showCursor();
        });
        workspace
                .current()
                .flatMap(document -> requireNonNull(document).cursor().position())
                .subscribe(position -> showCursor());
    }

    private void showCursor() {
        Document document = workspace.current().get();
        Cursor.Position at =
                document == null ? null : document.cursor().position().get();
        story.setText(document == null ? "" : document.cursor().link().story());
        place.setText(at == null ? "" : (at.line() + 1) + ":" + (at.column() + 1));
    }
}
