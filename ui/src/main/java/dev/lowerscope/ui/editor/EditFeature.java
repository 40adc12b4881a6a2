package dev.lowerscope.ui.editor;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.workspace.Workspace;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.function.Consumer;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;

/** Undo and the clipboard, moving between the panes, and the way back from a read-only stage to the source. */
public final class EditFeature {
    static final KeyCombination ESCAPE = KeyCombination.valueOf("Esc");

    private EditFeature() {}

    public static void install(WorkspaceView window) {
        Workspace.Attachment<PanesView> panes = window::panesOf;
        Workspace.Attachment<CodeArea> area =
                document -> panes.of(document).active().front().area();
        window.commands(Section.UNDO).forDocument("Undo", "Shortcut+Z", area.then(ifEditable(CodeArea::undo)));
        window.commands(Section.UNDO).forDocument("Redo", "Shortcut+Shift+Z", area.then(ifEditable(CodeArea::redo)));
        Commands clipboard = window.commands(Section.CLIPBOARD);
        Commands context = window.commands(Section.CONTEXT_CLIPBOARD);
        context.add(clipboard.forDocument("Cut", "Shortcut+X", area.then(ifEditable(CodeArea::cut))));
        context.add(clipboard.forDocument("Copy", "Shortcut+C", area.then(CodeArea::copy)));
        context.add(clipboard.forDocument("Paste", "Shortcut+V", area.then(ifEditable(CodeArea::paste))));
        clipboard.forDocument("Select All", "Shortcut+A", area.then(CodeArea::selectAll));
        Consumer<Document> edit = document -> document.panes().showWholeSource();
        window.commands(Section.WHOLE_SOURCE).forDocument("Edit the Whole Source", "", edit);
        Commands focus = window.commands(Section.FOCUS);
        focus.forDocument("Source", "Shortcut+Shift+0", panes.then(view -> view.focus(PaneId.SOURCE)))
                .enabledIf(window.workspace()
                        .comparison()
                        .map(shown -> requireNonNull(shown).has(PaneId.SOURCE)));
        focus.forDocument("Before", "Shortcut+2", panes.then(view -> view.focus(PaneId.BEFORE)));
        focus.forDocument("After", "Shortcut+3", panes.then(view -> view.focus(PaneId.AFTER)));
        window.onOpen(EditFeature::attach);
    }

    private static Consumer<CodeArea> ifEditable(Consumer<CodeArea> edit) {
        return area -> {
            if (area.isEditable()) edit.accept(area);
        };
    }

    private static void attach(PanesView panes) {
        panes.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (ESCAPE.match(event)
                    && !event.isConsumed()
                    && !panes.document().shown().before().showsWholeSource())
                panes.document().panes().showWholeSource();
        });
        panes.view(PaneId.BEFORE).body().addEventFilter(KeyEvent.KEY_TYPED, event -> {
            boolean letter = event.getCharacter().chars().anyMatch(Character::isLetterOrDigit);
            if (!letter
                    || event.isShortcutDown()
                    || !panes.document().hasSource()
                    || panes.view(PaneId.BEFORE).content().isEditable()) return;
            boolean compiled = panes.document().lowering().isCompiled();
            panes.services()
                    .say(
                            compiled
                                    ? "clang's IR is read-only. Edit the source, or export the IR and open that"
                                    : "This view is read-only. Esc brings back the whole source");
        });
    }
}
