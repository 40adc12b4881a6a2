package dev.lowerscope.ui.pane;

import dev.lowerscope.inspect.Diff;
import dev.lowerscope.inspect.Snippet;
import dev.lowerscope.source.Span;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.ui.code.CodePane;
import dev.lowerscope.ui.code.FindBar;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.Split;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Orientation;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.BorderPane;
import org.fxmisc.richtext.CodeArea;

/** Before and After side by side, kept in step with each other and with the cursor. */
public final class PanesView extends BorderPane {
    private final Workspace workspace;
    private final Document document;
    private final PaneView before;
    private final PaneView after;
    private final CodePane editor;
    private final Ribbons ribbons;
    private final FindBar findBar;
    private final HoverCard hover;

    /** The side that the user last touched. Only its scrolling moves the other, so the two never chase each other. */
    private PaneView leader;

    private double leadersTop;
    private boolean ledByKeys;
    private boolean editorLoaded;

    public PanesView(Workspace workspace, Document document, Consumer<OpTable.Row> showOperation) {
        this.workspace = workspace;
        this.document = document;
        before = new PaneView(PaneId.BEFORE, workspace, document, showOperation, this::stepChange);
        after = new PaneView(PaneId.AFTER, workspace, document, showOperation, this::stepChange);
        leader = before;
        editor = before.panes().get(0);
        ribbons = new Ribbons(before, after);
        findBar =
                new FindBar(editor, workspace.background(), () -> lead(active()).reportCaret());
        hover = new HoverCard(document.viewpoint(), workspace.background());

        BorderPane right = new BorderPane(after);
        right.setLeft(Widgets.titled(ribbons));
        ribbons.visibleProperty().subscribe(shown -> Widgets.showIf(right.getLeft(), shown));
        right.setMinSize(0, 0);
        setCenter(Widgets.styled(
                new Split(
                        Orientation.HORIZONTAL,
                        before,
                        right,
                        workspace.settings().of(Settings.Size.BEFORE_SHARE)),
                "sides"));
        setBottom(findBar);
        setMinSize(0, 0);
        List.of(before, after).forEach(this::listenTo);
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() != KeyCode.ESCAPE) return;
            if (findBar.isVisible()) findBar.close();
            else if (!editor.isVisible()) document.viewpoint().edit();
        });

        load(document.text().get().get());
        document.onReload(this::load);
        document.viewpoint().spread().subscribe(spread -> {
            if (spread == null) return;
            List.of(before, after).forEach(view -> view.show(spread));
            arrived();
        });
        document.cursor().position().subscribe((was, now) -> {
            redecorate();
            if ((was.side() != now.side() || was.line() != now.line()) && inStep()) align(view(now.side()), false);
        });
        document.cursor().jump().subscribe((was, now) -> jump());
    }

    private void load(String text) {
        editor.load(text, () -> {
            if (editorLoaded) {
                if (editor.isVisible() && active().equals(before)) before.reportCaret();
                return;
            }
            editorLoaded = true;
            if (!document.isLog()) editor.makeEditable(document::edit);
            if (document.equals(workspace.current().get())) focus();
            jump();
        });
    }

    private void listenTo(PaneView view) {
        hover.attach(view);
        view.addEventFilter(ScrollEvent.SCROLL, event -> {
            if (!event.isShortcutDown()) return;
            workspace.settings().zoom(Math.signum(event.getDeltaY()));
            event.consume();
        });
        Stream.of(MouseEvent.MOUSE_PRESSED, ScrollEvent.SCROLL, KeyEvent.KEY_PRESSED)
                .forEach(type -> view.addEventFilter(type, event -> {
                    lead(view);
                    ledByKeys = event instanceof KeyEvent;
                }));
        view.getCenter().addEventHandler(MouseEvent.MOUSE_CLICKED, event -> {
            if (event.isShortcutDown())
                Platform.runLater(() -> document.cursor().goToDefinition(workspace.feedback()::say));
        });
        for (CodePane pane : view.panes()) {
            pane.on(CodePane.Event.CARET, () -> {
                if (!view.equals(active())) findBar.follow(pane);
                view.reportCaret();
            });
            pane.on(CodePane.Event.TEXT, () -> findBar.follow(active().front()));
            pane.on(CodePane.Event.VIEW, () -> {
                if (view.equals(leader) && Math.abs(view.front().top() - leadersTop) > 0.01) scrolled();
                if (view.equals(leader) && diff().isPresent())
                    view(view.side().other())
                            .front()
                            .area()
                            .scrollXToPixel(pane.area().getEstimatedScrollX());
                ribbons.draw();
            });
        }
    }

    private PaneView lead(PaneView view) {
        if (!view.equals(leader)) leadersTop = view.front().top();
        leader = view;
        return view;
    }

    private PaneView view(PaneId side) {
        return side == PaneId.BEFORE ? before : after;
    }

    /** The side that the cursor is on. */
    private PaneView active() {
        return view(document.cursor().position().get().side());
    }

    /** Whether both sides show the model's spread. */
    private boolean inStep() {
        Comparison spread = document.viewpoint().spread().get();
        return before.shows(spread) && after.shows(spread);
    }

    private Optional<Diff.Layout> diff() {
        return after.decor().map(decor -> decor.spread().diff());
    }

    private void scrolled() {
        leadersTop = leader.front().top();
        PaneView follower = view(leader.side().other());
        if (!inStep()) return;
        if (diff().isPresent()) {
            follower.front().scrollTo(leadersTop);
            return;
        }
        boolean linked =
                workspace.settings().of(Settings.Switch.LINKED_SCROLLING).get()
                        && leader.decor()
                                .filter(decor -> !decor.spread().stale())
                                .isPresent();
        // When keys scroll, it is the caret that is followed. Two guides at once would pull the other side to and fro.
        if (linked && !(ledByKeys && ScrollLink.reveal(leader, follower, false))) ScrollLink.follow(leader, follower);
    }

    /** Brings the other side to the caret of one. {@code afresh} is for when the other has new rows. */
    private void align(PaneView view, boolean afresh) {
        PaneView other = view(view.side().other());
        lead(view).front().settle();
        leadersTop = view.front().top();
        if (diff().isPresent()) other.front().scrollTo(leadersTop);
        else if (document.viewpoint().isCurrent() && !ScrollLink.reveal(view, other, afresh) && afresh) scrolled();
    }

    private void arrived() {
        hover.hide();
        findBar.follow(active().front());
        redecorate();
        List<PaneView> renewed =
                Stream.of(before, after).filter(PaneView::takeHasOtherRows).toList();
        if (!renewed.isEmpty()) align(active(), true);
        else if (leader.equals(active())) align(leader, false);
        jump();
    }

    public void close() {
        List.of(before, after).forEach(view -> view.panes().forEach(CodePane::close));
    }

    public void setFontSize(double pixels) {
        List.of(before, after).forEach(view -> view.getCenter().setStyle("-fx-font-size: " + pixels + "px;"));
    }

    public void redecorate() {
        before.redecorate();
        after.redecorate();
    }

    /** A jump waits until its line is on view. */
    private void jump() {
        Cursor.Jump jump = document.cursor().jump().get();
        if (jump == null || !editorLoaded || !inStep() || !document.viewpoint().isBuilt()) return;
        PaneView view = view(jump.side());
        int row = view.half().map(half -> half.excerpt().row(jump.line())).orElse(-1);
        if (row < 0) return;
        document.cursor().jump().set(null);
        CodePane pane = view.front();
        pane.placeCaret(row, jump.column(), jump.length());
        pane.reveal(row);
        pane.area().requestFollowCaret();
        if (jump.focus()) pane.focusQuietly();
        view.reportCaret();
        findBar.follow(pane);
        align(view, false);
    }

    /** Goes to the next or the previous run of changes of a diff, round and round. */
    public void stepChange(boolean forward) {
        List<Integer> hunks = diff().map(Diff.Layout::hunks).orElse(List.of());
        if (hunks.isEmpty()) {
            workspace.feedback().say("There is no change");
            return;
        }
        int found = Collections.binarySearch(hunks, active().front().area().getCurrentParagraph());
        int index = Math.floorMod(found >= 0 ? found + (forward ? 1 : -1) : -found - (forward ? 1 : 2), hunks.size());
        int row = hunks.get(index);
        PaneView view = after.half().orElseThrow().excerpt().line(row) >= 0 ? after : before;
        document.cursor().goTo(view.side(), view.half().orElseThrow().excerpt().line(row), true);
        workspace.feedback().say("Change " + (index + 1) + " of " + hunks.size());
    }

    /** Adds an op table's example to the source, near the cursor, as one change. */
    public void insert(String example) {
        if (document.isLog()) return;
        document.viewpoint().whenSettled(spread -> {
            Cursor.Position at = document.cursor().position().get();
            int line = Math.max(0, spread.half(at.side()).page().sourceLine(at.line()));
            Supplier<String> text = editor.text();
            workspace.background().new Latest()
                    .run(() -> Snippet.place(spread.lowered().source(), line, example), insertions -> {
                        if (text.equals(editor.text())) apply(insertions);
                    });
        });
    }

    private void apply(List<Snippet.Insertion> insertions) {
        CodeArea area = editor.area();
        area.getUndoManager().preventMerge();
        var change = area.createMultiChange();
        insertions.forEach(insertion -> change.insertText(insertion.offset(), insertion.text()));
        change.commit();
        area.getUndoManager().preventMerge();
        Snippet.Insertion call = insertions.get(0);
        int start = call.offset()
                + Math.max(0, call.text().indexOf("call "))
                + insertions.stream()
                        .filter(other -> other.offset() < call.offset())
                        .mapToInt(other -> other.text().length())
                        .sum();
        document.viewpoint()
                .whenSettled(spread -> document.cursor()
                        .jumpTo(new Span(spread.lowered().source().text(), start, start)));
    }

    public void find(boolean withReplace) {
        if (withReplace && !editor.isVisible()) document.viewpoint().edit();
        if (withReplace) before.reportCaret();
        findBar.follow(active().front());
        findBar.open(withReplace);
    }

    public void findAgain(boolean forward) {
        findBar.step(forward);
    }

    /** Puts the caret where a context menu was asked for, unless there is a selection, and tells whether that is in code. */
    public boolean aimAt(ContextMenuEvent event) {
        for (PaneView view : List.of(before, after)) {
            CodePane pane = view.front();
            if (event.isKeyboardTrigger()
                    ? !pane.area().isFocused()
                    : !pane.area().isHover()) continue;
            if (!event.isKeyboardTrigger() && pane.area().getSelection().getLength() == 0)
                pane.characterAt(event.getSceneX(), event.getSceneY())
                        .ifPresent(at -> pane.placeCaret(at.getMajor(), at.getMinor(), 0));
            pane.focusQuietly();
            view.reportCaret();
            return true;
        }
        return false;
    }

    public void explainCaret() {
        hover.explainCaret(active());
    }

    /** The code area that edit commands are for. */
    public CodeArea activeArea() {
        return active().front().area();
    }

    /** Crosses to a side, and there to the counterpart of the caret's line if it has one. */
    public void focus(PaneId side) {
        List<Integer> lines = view(side).equals(active())
                ? List.of()
                : document.cursor().link().on(side);
        int line = view(side).half().map(half -> half.page().principal(lines)).orElse(-1);
        if (line < 0) view(side).front().area().requestFocus();
        else document.cursor().goTo(side, line, true);
    }

    /** Gives the focus to the side that has the cursor. This comes late, so a field that the user has gone to keeps it. */
    public void focus() {
        if (getScene() != null && !(getScene().getFocusOwner() instanceof TextInputControl))
            active().front().focusQuietly();
    }
}
