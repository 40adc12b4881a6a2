package dev.lowerscope.ui.code;

import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;

/** What Enter and Tab do in the editor: keep the indentation, and indent as LLVM does. */
final class AutoIndent {
    private static final String INDENT = "  ";

    private AutoIndent() {}

    static void attach(CodeArea area) {
        area.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.isShortcutDown() || event.isControlDown() || event.isAltDown() || event.isShiftDown()) return;
            if (event.getCode() == KeyCode.ENTER) {
                String before = area.getText(area.getCurrentParagraph()).substring(0, area.getCaretColumn());
                boolean opensBlock = before.endsWith("{") || before.endsWith(":");
                int depth = before.length() - before.stripLeading().length();
                area.replaceSelection("\n" + (opensBlock ? INDENT : before.substring(0, depth)));
            } else if (event.getCode() == KeyCode.TAB) {
                int column = area.getSelection().getLength() == 0 ? area.getCaretColumn() : 0;
                int firstLine = area.getCaretSelectionBind().getStartParagraphIndex();
                int lastLine = area.getCaretSelectionBind().getEndParagraphIndex();
                var change = area.createMultiChange();
                for (int line = firstLine; line <= lastLine; line++)
                    change.insertText(area.getAbsolutePosition(line, column), INDENT);
                change.commit();
            } else {
                return;
            }
            area.requestFollowCaret();
            event.consume();
        });
    }
}
