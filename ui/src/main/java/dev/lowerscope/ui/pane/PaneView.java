package dev.lowerscope.ui.pane;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.inspect.Diff;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.ui.code.CodePane;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import org.fxmisc.richtext.CodeArea;
import org.jspecify.annotations.Nullable;

/** One side of a document. Before has the editor behind its read-only pane, so undo and the caret outlast any stage. */
final class PaneView extends BorderPane {
    private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");
    private static final SourceText NOTHING = new SourceText("", "");

    private final PaneId side;
    private final Document document;
    private final Settings settings;
    private final Consumer<OpTable.Row> showOperation;
    private final PaneHeader header;
    private final CodePane viewer;
    private final @Nullable CodePane editor;
    private final Label placeholder = Widgets.label("", "placeholder-text");
    private CodePane front;
    private boolean hasOtherRows;
    private @Nullable PaneDecorations decor;

    PaneView(
            PaneId side,
            Workspace workspace,
            Document document,
            Consumer<OpTable.Row> showOperation,
            Consumer<Boolean> stepChange) {
        this.side = side;
        this.document = document;
        this.settings = workspace.settings();
        this.showOperation = showOperation;
        header = new PaneHeader(document.viewpoint(), side, stepChange);
        viewer = side == PaneId.BEFORE
                ? new CodePane("before", "Earlier stage", workspace.background())
                : new CodePane("listing", "Lowered code", workspace.background());
        editor = side == PaneId.BEFORE ? new CodePane("source", "Source", workspace.background()) : null;
        front = requireNonNullElse(editor, viewer);
        viewer.setVisible(editor == null);
        placeholder.setMouseTransparent(true);
        StackPane stack = new StackPane(panes().toArray(Node[]::new));
        stack.getChildren().add(placeholder);
        setTop(header);
        setCenter(stack);
        setMinSize(0, 0);
        viewer.addEventFilter(KeyEvent.KEY_TYPED, event -> {
            if (editor != null
                    && !document.isLog()
                    && !event.isShortcutDown()
                    && event.getCharacter().chars().anyMatch(Character::isLetterOrDigit))
                workspace.feedback().say("This view is read-only. Esc brings back the whole source");
        });
        viewer.addEventHandler(MouseEvent.MOUSE_CLICKED, event -> unfoldAtCaret());
        viewer.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER) unfoldAtCaret();
        });
    }

    PaneId side() {
        return side;
    }

    /** The editor first, if there is one. */
    List<CodePane> panes() {
        return editor == null ? List.of(viewer) : List.of(editor, viewer);
    }

    CodePane front() {
        return front;
    }

    /** What is on screen. The model tells others of a new spread too, and they may come first. */
    Optional<PaneDecorations> decor() {
        return Optional.ofNullable(decor);
    }

    Optional<PaneContent> half() {
        return decor().map(shown -> shown.spread().half(side));
    }

    boolean shows(@Nullable Comparison spread) {
        return half().filter(half -> spread != null
                        && half.excerpt().equals(spread.half(side).excerpt()))
                .isPresent();
    }

    void show(Comparison spread) {
        PaneContent half = spread.half(side);
        CodePane wanted = editor != null && half.isEditable() ? editor : viewer;
        double caretOffset = front.shows(front.area().getCurrentParagraph())
                ? front.area().getCurrentParagraph() - front.top()
                : front.visibleRows() / 3;
        boolean otherRows = half().map(old -> !old.stage().equals(half.stage())
                        || !(old.excerpt().isWhole() && half.excerpt().isWhole())
                        || !old.title().equals(half.title()))
                .orElse(false);
        decor = new PaneDecorations(spread, side, false, Set.of(), Optional.empty(), showOperation);
        bringToFront(wanted);
        redecorate();
        viewer.show(wanted.equals(viewer) ? half.excerpt().rows() : NOTHING);
        header.show(spread);
        viewer.pseudoClassStateChanged(STALE, spread.stale());
        placeholder.setText(emptiness(spread));
        wanted.ruler().show(decor.ruler());
        hasOtherRows |= otherRows;
        if (otherRows) followCursor(half, caretOffset);
    }

    /** Whether another stage or filter has come into view since this was last asked. */
    boolean takeHasOtherRows() {
        boolean had = hasOtherRows;
        hasOtherRows = false;
        return had;
    }

    private void bringToFront(CodePane wanted) {
        if (wanted.equals(front)) return;
        CodePane leaving = front;
        front = wanted;
        wanted.setVisible(true);
        if (leaving.area().isFocused()) wanted.focusQuietly();
        leaving.setVisible(false);
    }

    /** The selected instruction stays at its height on the screen. */
    private void followCursor(PaneContent half, double caretOffset) {
        Cursor.Position at = document.cursor().position().get();
        if (at.side() != side || at.line() < 0) return;
        int row = half.excerpt().nearestRow(at.line());
        front.placeCaret(row, at.column(), 0);
        front.scrollTo(row - caretOffset);
    }

    private String emptiness(Comparison spread) {
        PaneContent half = spread.half(side);
        if (half.isEditable() || half.excerpt().size() > 0) return "";
        if (spread.lowered().isPending()) return "Not lowered yet";
        if (spread.stale()) return "Nothing can be lowered yet.\nSee the diagnostics below.";
        return half.page().lineCount() > 0
                ? "The filters leave nothing of this stage."
                : side == PaneId.AFTER ? "Type or paste LLVM IR on the left." : "";
    }

    /** Shows the cursor's link and name, and the bands, as they are now. */
    void redecorate() {
        if (decor == null) return;
        Cursor cursor = document.cursor();
        boolean current = shows(document.viewpoint().spread().get());
        decor = new PaneDecorations(
                decor.spread(),
                side,
                settings.of(Settings.Switch.BANDS).get(),
                Set.copyOf(current ? cursor.link().on(side) : List.of()),
                current && cursor.position().get().side() == side ? cursor.symbol() : Optional.empty(),
                showOperation);
        front.decorate(decor);
    }

    /** Tells the cursor where this side's caret is. */
    void reportCaret() {
        CodeArea area = front.area();
        int row = area.getCurrentParagraph();
        int line = half().map(half -> half.excerpt().line(row)).orElse(row);
        document.cursor().moveTo(new Cursor.Position(side, line, area.getCaretColumn(), area.getText(row)));
    }

    private void unfoldAtCaret() {
        decor().flatMap(shown -> shown.pair(viewer.area().getCurrentParagraph()))
                .filter(pair -> pair.change() == Diff.Change.FOLDED)
                .ifPresent(document.viewpoint()::unfold);
    }
}
