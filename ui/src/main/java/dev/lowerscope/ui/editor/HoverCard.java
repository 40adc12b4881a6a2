package dev.lowerscope.ui.editor;

import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.pane.PaneView;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.widget.CardView;
import dev.lowerscope.ui.widget.FloatingCard;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.util.Duration;
import org.fxmisc.richtext.CodeArea;

/** Shows the card of what the pointer rests on, or of what is at the caret when asked. */
public final class HoverCard {
    private static final Duration REST = Duration.millis(380);

    private static final int LONGEST_FACT = 220;

    private final PanesView panes;
    private final Background.Latest explaining;
    private final PauseTransition resting = new PauseTransition(REST);
    private final FloatingCard floating = new FloatingCard();

    public static void install(WorkspaceView window) {
        Consumer<Document> explain = window.attach(HoverCard::new).then(HoverCard::explainCaret);
        Commands places = window.commands(Section.PLACES);
        window.commands(Section.CONTEXT).add(places.forDocument("Explain What Is at the Caret", "Shortcut+I", explain));
    }

    private HoverCard(PanesView panes) {
        this.panes = panes;
        explaining = panes.services().background().new Latest();
        panes.views().forEach(this::attach);
        panes.onShown(otherRows -> hide());
    }

    private void attach(PaneView view) {
        view.body().addEventFilter(MouseEvent.MOUSE_MOVED, event -> {
            hide();
            Point2D pointer = new Point2D(event.getSceneX(), event.getSceneY());
            boolean overGutter = Stream.iterate((Node) event.getTarget(), Objects::nonNull, Node::getParent)
                    .anyMatch(node -> node.getStyleClass().contains("gutter"));
            resting.setOnFinished(rested -> view.front()
                    .characterAt(pointer.getX(), pointer.getY())
                    .ifPresent(at -> explain(view, at.getMajor(), at.getMinor(), pointer)));
            if (!overGutter) resting.playFromStart();
        });
        view.setOnMouseExited(event -> hide());
        Stream.of(MouseEvent.MOUSE_PRESSED, ScrollEvent.SCROLL, KeyEvent.KEY_PRESSED)
                .forEach(type -> view.addEventFilter(type, event -> {
                    if (floating.isShown() && event instanceof KeyEvent key && key.getCode() == KeyCode.ESCAPE)
                        event.consume();
                    hide();
                }));
    }

    private void explainCaret() {
        CodeArea area = panes.active().front().area();
        area.getCaretBounds().ifPresent(caret -> {
            Point2D at = area.localToScene(area.screenToLocal(caret.getMinX(), caret.getCenterY()));
            explain(panes.active(), area.getCurrentParagraph(), area.getCaretColumn(), at);
        });
    }

    private void explain(PaneView view, int row, int column, Point2D at) {
        PaneContent content = view.content();
        int line = content.excerpt().line(row);
        if (line < 0 || (content.isEditable() && !panes.document().panes().isCurrent())) return;
        String text = view.front().area().getText(row);
        explaining.run(() -> content.explainer().at(line, text, column), card -> {
            card.ifPresent(found ->
                    floating.show(panes, new CardView(found, content.page().notation(), LONGEST_FACT), at));
        });
    }

    private void hide() {
        resting.stop();
        explaining.cancel();
        floating.hide();
    }
}
