package dev.lowerscope.ui.editor;

import dev.lowerscope.edit.LineEdits;
import dev.lowerscope.edit.TextEdit;
import dev.lowerscope.ui.code.CodePane;
import dev.lowerscope.ui.command.Command;
import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.workspace.Workspace;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.scene.control.IndexRange;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;

/** Indenting and commenting the selected lines, and what Enter and Tab do in the editor. */
public final class LineEditFeature {
    private LineEditFeature() {}

    public static void install(WorkspaceView window) {
        Commands lines = window.commands(Section.LINES);
        Workspace.Attachment<PanesView> panes = window::panesOf;
        Command comment = lines.forSource("Toggle Comment", "Shortcut+Slash", panes.then(view -> {
            String mark = view.document()
                    .shown()
                    .lowered()
                    .subject()
                    .edited()
                    .notation()
                    .comment();
            view.withEditor(editor -> edit(editor, selected -> selected.toggleComment(mark)));
        }));
        window.commands(Section.CONTEXT_EDITS).add(comment);
        lines.forSource(
                "Indent",
                "Shortcut+Close Bracket",
                panes.then(view -> view.withEditor(editor -> edit(editor, LineEdits::indent))));
        lines.forSource(
                "Outdent",
                "Shortcut+Open Bracket",
                panes.then(view -> view.withEditor(editor -> edit(editor, LineEdits::outdent))));
        window.onOpen(view ->
                view.editor().area().addEventFilter(KeyEvent.KEY_PRESSED, event -> press(view.editor(), event)));
    }

    private static void press(CodePane editor, KeyEvent event) {
        CodeArea area = editor.area();
        if (!area.isEditable() || event.isShortcutDown() || event.isControlDown() || event.isAltDown()) return;
        if (event.getCode() == KeyCode.ENTER) breakLine(area);
        else if (event.getCode() != KeyCode.TAB) return;
        else if (event.isShiftDown()) edit(editor, LineEdits::outdent);
        else if (area.getSelection().getLength() > 0) edit(editor, LineEdits::indent);
        else area.replaceSelection(LineEdits.INDENT);
        area.requestFollowCaret();
        event.consume();
    }

    private static void breakLine(CodeArea area) {
        String before = area.getText(area.getCurrentParagraph()).substring(0, area.getCaretColumn());
        boolean opensBlock = before.endsWith("{") || before.endsWith(":");
        area.replaceSelection(
                "\n" + before.substring(0, LineEdits.depth(before)) + (opensBlock ? LineEdits.INDENT : ""));
    }

    /** A selection that ends at the start of a line leaves that line out. */
    private static void edit(CodePane editor, Function<LineEdits, List<TextEdit>> change) {
        CodeArea area = editor.area();
        IndexRange selection = area.getSelection();
        int first = editor.rowOf(selection.getStart());
        int last = editor.rowOf(Math.max(selection.getStart(), selection.getEnd() - 1));
        List<String> lines =
                IntStream.rangeClosed(first, last).mapToObj(area::getText).toList();
        editor.edit(change.apply(new LineEdits(lines, area.getAbsolutePosition(first, 0))));
    }
}
