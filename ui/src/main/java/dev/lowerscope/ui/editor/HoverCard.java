package dev.lowerscope.ui.editor;

import dev.lowerscope.ui.command.Command;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.document.PanesModel;
import dev.lowerscope.ui.pane.PaneView;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.widget.CardView;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.DocumentView;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import org.fxmisc.richtext.CodeArea;
import org.jspecify.annotations.Nullable;

/** Shows the card of what the pointer rests on, or of what is at the caret when asked. */
public final class HoverCard {
    private static final Duration REST = Duration.millis(380);
    private static final double WIDEST = 560;
    private static final double GAP = 12;
    private static final int LONGEST_FACT = 220;

    private final PanesModel panes;
    private final Background.Latest explaining;
    private final PauseTransition resting = new PauseTransition(REST);
    private @Nullable Node shown;

    public static void install(WorkspaceView window) {
        var cards = window.attach(view -> new HoverCard(view, window.services().background()));
        Consumer<Document> explain = document ->
                cards.of(document).explainCaret(window.panesOf(document).active());
        Command command =
                window.commands(Section.PLACES).forDocument("Explain What Is at the Caret", "Shortcut+I", explain);
        window.commands(Section.CONTEXT).add(command);
    }

    private HoverCard(DocumentView view, Background background) {
        panes = view.document().panes();
        explaining = background.new Latest();
        view.panes().views().forEach(this::attach);
        view.panes().onShown(otherRows -> hide());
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
                    if (shown != null && event instanceof KeyEvent key && key.getCode() == KeyCode.ESCAPE)
                        event.consume();
                    hide();
                }));
    }

    private void explainCaret(PaneView view) {
        CodeArea area = view.front().area();
        area.getCaretBounds().ifPresent(caret -> {
            Point2D at = area.localToScene(area.screenToLocal(caret.getMinX(), caret.getCenterY()));
            explain(view, area.getCurrentParagraph(), area.getCaretColumn(), at);
        });
    }

    private void explain(PaneView view, int row, int column, Point2D at) {
        PaneContent content = view.content();
        if (content.excerpt().line(row) < 0 || (content.isEditable() && !panes.isCurrent())) return;
        String text = view.front().area().getText(row);
        explaining.run(
                () -> content.explainer().at(content.excerpt().line(row), text, column),
                card -> card.ifPresent(found ->
                        show(view.getScene(), new CardView(found, content.page().notation(), LONGEST_FACT), at)));
    }

    /** In the scene and not in a popup, which would take keys from the editor. */
    private void show(Scene scene, Region card, Point2D at) {
        hide();
        shown = Widgets.withId("hover", Widgets.styled(card, "hover-card"));
        card.setManaged(false);
        card.setMouseTransparent(true);
        ((Pane) scene.getRoot()).getChildren().add(card);
        card.applyCss();
        double width = Math.ceil(Math.min(WIDEST, card.prefWidth(-1) + 2));
        double height = Math.ceil(card.prefHeight(width));
        double y = at.getY() + GAP + height < scene.getHeight() || at.getY() - GAP < height
                ? at.getY() + GAP
                : at.getY() - GAP - height;
        double x = Math.max(0, Math.min(at.getX(), scene.getWidth() - width - GAP));
        card.resizeRelocate(
                Math.rint(x), Math.rint(Math.max(0, Math.min(y, scene.getHeight() - height))), width, height);
        card.layout();
    }

    private void hide() {
        resting.stop();
        explaining.cancel();
        if (shown != null) ((Pane) shown.getParent()).getChildren().remove(shown);
        shown = null;
    }
}
