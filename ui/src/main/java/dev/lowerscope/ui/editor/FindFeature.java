package dev.lowerscope.ui.editor;

import dev.lowerscope.ui.code.CodePane;
import dev.lowerscope.ui.code.FindBar;
import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.workspace.WorkspaceView;
import javafx.scene.input.KeyEvent;

/** Puts a find bar under the panes, which searches the one that has the cursor. */
public final class FindFeature {
    private FindFeature() {}

    public static void install(WorkspaceView window) {
        var bars = window.attach(FindFeature::attach);
        Commands find = window.commands(Section.FIND);
        find.forDocument("Find…", "Shortcut+F", bars.then(bar -> bar.open(false)));
        find.forDocument("Find Next", "F3", bars.then(bar -> bar.step(true)));
        find.forDocument("Find Previous", "Shift+F3", bars.then(bar -> bar.step(false)));
        find.forDocument("Replace…", "Shortcut+R", document -> {
            PanesView panes = window.panesOf(document);
            if (!panes.editor().isVisible()) document.panes().showWholeSource();
            panes.view(document.shown().editorPane()).reportCaret();
            bars.of(document).open(true);
        });
    }

    private static FindBar attach(PanesView panes) {
        Background background = panes.services().background();
        FindBar bar = new FindBar(panes.editor(), background, () -> panes.caretPlaced(panes.active()));
        Runnable follow = () -> bar.follow(
                panes.active().front(),
                panes.shownViews().stream()
                        .filter(view -> !view.equals(panes.active()))
                        .map(view -> new FindBar.Neighbour(view.id().title, view.front(), view::reportCaret))
                        .toList());
        panes.setBottom(bar);
        panes.onShown(otherRows -> follow.run());
        panes.views().forEach(view -> view.codePanes().forEach(code -> code.on(CodePane.Event.TEXT, follow)));
        panes.document().cursor().position().subscribe((was, now) -> {
            if (was.pane() != now.pane()) follow.run();
        });
        panes.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (!bar.isVisible() || !EditFeature.ESCAPE.match(event)) return;
            bar.close();
            event.consume();
        });
        return bar;
    }
}
