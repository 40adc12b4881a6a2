package dev.lowerscope.ui.editor;

import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.service.Feedback;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;

/** Undo and the clipboard, moving between the panes, and the way back from a read-only stage to the source. */
public final class EditFeature {
    static final KeyCombination ESCAPE = new KeyCodeCombination(KeyCode.ESCAPE);

    private EditFeature() {}

    public static void install(WorkspaceView window) {
        Function<Consumer<CodeArea>, Consumer<Document>> reading = action -> document ->
                action.accept(window.panesOf(document).active().front().area());
        Function<Consumer<CodeArea>, Consumer<Document>> changing = action -> reading.apply(area -> {
            if (area.isEditable()) action.accept(area);
        });
        window.commands(Section.UNDO).forDocument("Undo", "Shortcut+Z", changing.apply(CodeArea::undo));
        window.commands(Section.UNDO).forDocument("Redo", "Shortcut+Shift+Z", changing.apply(CodeArea::redo));
        Commands clipboard = window.commands(Section.CLIPBOARD);
        Commands context = window.commands(Section.CONTEXT_CLIPBOARD);
        context.add(clipboard.forDocument("Cut", "Shortcut+X", changing.apply(CodeArea::cut)));
        context.add(clipboard.forDocument("Copy", "Shortcut+C", reading.apply(CodeArea::copy)));
        context.add(clipboard.forDocument("Paste", "Shortcut+V", changing.apply(CodeArea::paste)));
        clipboard.forDocument("Select All", "Shortcut+A", reading.apply(CodeArea::selectAll));
        Commands source = window.commands(Section.WHOLE_SOURCE);
        source.forDocument(
                "Edit the Whole Source", "", document -> document.panes().showWholeSource());
        Commands focus = window.commands(Section.FOCUS);
        focus.forDocument(
                "Before", "Shortcut+2", document -> window.panesOf(document).focus(PaneId.BEFORE));
        focus.forDocument(
                "After", "Shortcut+3", document -> window.panesOf(document).focus(PaneId.AFTER));
        window.onOpen(
                view -> attach(view.document(), view.panes(), window.services().feedback()));
    }

    private static void attach(Document document, PanesView panes, Feedback feedback) {
        panes.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (ESCAPE.match(event) && !event.isConsumed() && !panes.editor().isVisible())
                document.panes().showWholeSource();
        });
        panes.view(PaneId.BEFORE).body().addEventFilter(KeyEvent.KEY_TYPED, event -> {
            boolean writing =
                    !event.isShortcutDown() && event.getCharacter().chars().anyMatch(Character::isLetterOrDigit);
            if (writing && !panes.editor().isVisible() && document.hasSource())
                feedback.say("This view is read-only. Esc brings back the whole source");
        });
    }
}
