package dev.lowerscope.ui.editor;

import dev.lowerscope.ui.code.CodePane;
import dev.lowerscope.ui.command.Menus;
import dev.lowerscope.ui.pane.PaneView;
import dev.lowerscope.ui.workspace.WorkspaceView;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.ContextMenuEvent;

/** What a right click on code offers. It is installed after the features that add to it. */
public final class ContextMenuFeature {
    private ContextMenuFeature() {}

    public static void install(WorkspaceView window) {
        ContextMenu menu = new ContextMenu();
        menu.getItems().setAll(Menus.itemsWithoutKeys(window.menu("", section -> section.menu.isEmpty())));
        // A filter, because a code area keeps the event to itself.
        window.onOpen(panes -> panes.addEventFilter(ContextMenuEvent.CONTEXT_MENU_REQUESTED, event -> {
            if (panes.views().stream().anyMatch(pane -> aim(pane, event)))
                menu.show(panes.getScene().getWindow(), event.getScreenX(), event.getScreenY());
        }));
    }

    /** Puts the caret where the menu was asked for, unless there is a selection. False if that is not in the pane's code. */
    private static boolean aim(PaneView pane, ContextMenuEvent event) {
        CodePane code = pane.front();
        if (event.isKeyboardTrigger() ? !code.area().isFocused() : !code.area().isHover()) return false;
        if (!event.isKeyboardTrigger() && code.area().getSelection().getLength() == 0)
            code.characterAt(event.getSceneX(), event.getSceneY())
                    .ifPresent(at -> code.placeCaret(at.getMajor(), at.getMinor(), 0));
        code.focusQuietly();
        pane.reportCaret();
        return true;
    }
}
