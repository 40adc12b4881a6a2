package dev.lowerscope.ui.editor;

import dev.lowerscope.edit.Completion;
import dev.lowerscope.edit.Completions;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.target.Target;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.lowering.Lowered;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.TargetRegistry;
import dev.lowerscope.ui.widget.FloatingCard;
import dev.lowerscope.ui.widget.ItemList;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.VBox;
import org.fxmisc.richtext.CodeArea;

/**
 * Offers what can complete the word at the caret. It opens on request, and by itself after a sigil. Then Enter still breaks the line,
 * unless an arrow key has chosen a row.
 */
public final class CompletionList {
    private static final double ROW_HEIGHT = 22;
    private static final int MOST_ROWS = 9;

    private final PanesView panes;
    private final CodeArea area;
    private final Background.Latest finding;
    private final FloatingCard floating = new FloatingCard();
    private final ItemList<Completion> list =
            Widgets.styled(new ItemList<>("completions", "Completions", "", CompletionList::row), "compact");
    private final Label signature = Widgets.withId("signature", Widgets.label("", "signature"));
    private final VBox card = Widgets.styled(new VBox(list, signature), "completions");
    private boolean open;
    private boolean deliberate;

    public static void install(WorkspaceView window) {
        var lists = window.attach(CompletionList::new);
        window.commands(Section.NAMES).forSource("Complete", "Shortcut+Space", lists.then(CompletionList::request));
    }

    private CompletionList(PanesView panes) {
        this.panes = panes;
        area = panes.editor().area();
        finding = panes.services().background().new Latest();
        list.setFocusTraversable(false);
        list.onChoose(list, this::accept);
        // A click must leave the focus in the editor.
        list.addEventFilter(MouseEvent.MOUSE_PRESSED, MouseEvent::consume);
        signature.setWrapText(true);
        list.getSelectionModel()
                .selectedItemProperty()
                .subscribe(chosen -> signature.setText(chosen == null ? "" : chosen.detail()));
        panes.editor().addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        panes.editor()
                .addEventFilter(KeyEvent.KEY_TYPED, event -> Platform.runLater(() -> typed(event.getCharacter())));
        Stream.of(MouseEvent.MOUSE_PRESSED, ScrollEvent.SCROLL)
                .forEach(type -> panes.addEventFilter(type, event -> close()));
        area.focusedProperty().subscribe((was, now) -> close());
        panes.document().onClose(this::close);
    }

    private static Node row(Completion completion) {
        return Widgets.row(
                Widgets.unshrunk(completion.word(), "word"),
                Widgets.spacer(),
                Widgets.label(completion.detail(), "muted"));
    }

    private Page page() {
        return panes.document().shown().lowered().subject().edited();
    }

    private String beforeCaret() {
        return area.getText(area.getCurrentParagraph()).substring(0, area.getCaretColumn());
    }

    private void request() {
        panes.withEditor(editor -> {
            deliberate = true;
            refresh();
        });
    }

    /** A name at the start of a line is being defined, so there is nothing to offer. */
    private void typed(String character) {
        boolean sigil = (character.equals("%") || character.equals("@"))
                && !page().isOriginal()
                && beforeCaret().strip().length() > 1;
        boolean inWord = character.matches("[-\\w.$]")
                && !Completions.typed(page(), beforeCaret()).isEmpty();
        if (sigil || (open && inWord)) refresh();
        else if (!character.isBlank() && !Character.isISOControl(character.charAt(0))) close();
    }

    private void refresh() {
        open = true;
        Lowered lowered = panes.document().shown().lowered();
        Optional<Target> target = panes.document().lowering().target();
        TargetRegistry targets = panes.services().targets();
        List<String> foreign = targets.all().stream()
                .filter(each ->
                        target.isPresent() && !each.id().equals(target.get().id()))
                .map(Target::intrinsicPrefix)
                .toList();
        Completions completions = new Completions(
                lowered.subject().edited(), targets.tables().get().table(target.orElse(null)), foreign);
        int line = area.getCurrentParagraph();
        String before = beforeCaret();
        finding.run(() -> completions.at(line, before), this::show);
    }

    private void show(List<Completion> found) {
        Optional<Bounds> caret = area.getCaretBounds();
        if (found.isEmpty() || caret.isEmpty()) {
            if (deliberate && !floating.isShown()) panes.services().say("Nothing completes this");
            close();
            return;
        }
        list.getItems().setAll(found);
        list.setPrefHeight(ROW_HEIGHT * Math.min(MOST_ROWS, found.size()) + 2);
        list.getSelectionModel().selectFirst();
        list.scrollTo(0);
        floating.show(
                panes,
                card,
                area.localToScene(
                        area.screenToLocal(caret.get().getMinX(), caret.get().getCenterY())));
        card.setMouseTransparent(false);
    }

    private void press(KeyEvent event) {
        KeyCode key = event.getCode();
        if (!open || key.isModifierKey()) return;
        if (key == KeyCode.BACK_SPACE
                && Completions.typed(page(), beforeCaret()).length() > 1) {
            Platform.runLater(this::refresh);
        } else if (floating.isShown() && (key == KeyCode.DOWN || key == KeyCode.UP)) {
            int index = Math.floorMod(
                    list.getSelectionModel().getSelectedIndex() + (key == KeyCode.DOWN ? 1 : -1),
                    list.getItems().size());
            list.getSelectionModel().select(index);
            list.scrollTo(Math.max(0, index - MOST_ROWS / 2));
            deliberate = true;
            event.consume();
        } else if (floating.isShown() && (key == KeyCode.TAB || (key == KeyCode.ENTER && deliberate))) {
            list.selected().ifPresent(this::accept);
            event.consume();
        } else if (key.isNavigationKey()
                || key.isWhitespaceKey()
                || key == KeyCode.ESCAPE
                || key == KeyCode.BACK_SPACE
                || event.isShortcutDown()) {
            if (key == KeyCode.ESCAPE) event.consume();
            close();
        }
    }

    private void accept(Completion completion) {
        int caret = area.getCaretPosition();
        int start = caret - Completions.typed(page(), beforeCaret()).length();
        close();
        panes.editor().asOneUndoStep(() -> area.replaceText(start, caret, completion.word()));
        if (completion.word().startsWith("@")) panes.services().say(completion.word() + ": " + completion.detail());
    }

    private void close() {
        finding.cancel();
        floating.hide();
        open = false;
        deliberate = false;
    }
}
