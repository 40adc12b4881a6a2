package dev.lowerscope.ui.editor;

import dev.lowerscope.inspect.Card;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.pane.PaneDecorations;
import dev.lowerscope.ui.pane.PaneView;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.widget.CardView;
import dev.lowerscope.ui.widget.FloatingCard;
import dev.lowerscope.ui.widget.Texts;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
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
        Optional<Card> problem = problemAt(view.decorations(), row, column);
        PaneContent after = panes.document().shown().after();
        Supplier<Optional<Card>> explanation =
                () -> problem.or(() -> content.explainer().at(line, text, column))
                        .or(() -> operationOfWord(content.page(), line, column, after));
        explaining.run(
                explanation,
                card -> card.ifPresent(found ->
                        floating.show(panes, new CardView(found, content.page().notation(), LONGEST_FACT), at)));
    }

    /** Only in an original: in IR the mark covers a whole instruction, whose words have cards of their own. */
    private static Optional<Card> problemAt(PaneDecorations decorations, int row, int column) {
        return decorations.problems(row).stream()
                .filter(problem -> decorations.content().page().isOriginal())
                .filter(problem -> decorations.underline(problem).from() <= column
                        && column <= decorations.underline(problem).to())
                .findFirst()
                .map(problem -> {
                    List<OpTable.Fact> facts = new ArrayList<>(
                            List.of(new OpTable.Fact(problem.severity().label(), Texts.withRemedy(problem))));
                    if (problem.fix() != null)
                        facts.add(new OpTable.Fact(
                                KeyCombination.valueOf("Shortcut+Period").getDisplayText(),
                                problem.fix().label()));
                    return new Card(problem.kind().label(), "", List.of(), List.of(), facts);
                });
    }

    /** A word of an original has the card of the operation that it became. */
    private static Optional<Card> operationOfWord(Page page, int line, int column, PaneContent after) {
        List<Integer> made = page.isOriginal() ? page.counterparts(line, column, after.page()) : List.of();
        return made.isEmpty()
                ? Optional.empty()
                : after.explainer()
                        .operation(
                                after.page().performingLine(made, after.owner().table()));
    }

    private void hide() {
        resting.stop();
        explaining.cancel();
        floating.hide();
    }
}
