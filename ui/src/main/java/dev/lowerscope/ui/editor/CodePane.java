package dev.lowerscope.ui.editor;

import dev.lowerscope.pass.OpTable;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.ui.model.Background;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.Caret;
import org.fxmisc.richtext.CodeArea;
import org.reactfx.collection.LiveList;

/** A pane of IR. Only the lines in and near the viewport are ever styled, so its cost does not grow with the text. */
public final class CodePane extends StackPane {
    private static final int MARGIN_LINES = 40;

    private final CodeArea area = new CodeArea();
    private final Marks marks = new Marks();
    private final Gutter gutter = new Gutter(area, marks);
    private final Background.Latest loading;
    private String shown = "";
    private boolean restyleScheduled;

    public CodePane(String id, String accessibleName, Background background) {
        loading = background.new Latest();
        area.setId(id);
        area.setAccessibleText(accessibleName);
        area.setEditable(false);
        area.setShowCaret(Caret.CaretVisibility.AUTO);
        area.setUndoManager(null);
        area.setParagraphGraphicFactory(gutter::cell);
        getStyleClass().add("code-pane");
        getChildren().add(new VirtualizedScrollPane<>(area));
        area.estimatedScrollYProperty().addListener((property, was, now) -> restyleSoon());
        area.heightProperty().subscribe((was, now) -> restyleSoon());
        area.plainTextChanges().subscribe(change -> restyleSoon());
        LiveList.sizeOf(area.getParagraphs()).addListener((property, was, now) -> gutter.fit(now));
        // RichTextFX hides the caret of a read-only area, but here the caret is how one explores.
        area.focusedProperty()
                .subscribe(
                        focused -> area.setShowCaret(focused ? Caret.CaretVisibility.ON : Caret.CaretVisibility.OFF));
    }

    public CodeArea area() {
        return area;
    }

    /** Shows a text. Only the part that differs from the last one is replaced, so the view stays where it is. */
    public void show(String text, Runnable then) {
        String old = shown;
        loading.run(0, () -> Splice.between(old, text), splice -> {
            int caret = area.getCaretPosition();
            int top = firstVisibleLine();
            if (!splice.isEmpty()) {
                area.replace(splice.start(), splice.oldEnd(), splice.replacement());
                area.moveTo(Math.min(caret, area.getLength()));
                area.showParagraphAtTop(Math.min(top, area.getParagraphs().size() - 1));
            }
            shown = text;
            then.run();
        });
    }

    /** Lets the user type. {@code edited} gets an unchanging snapshot after each change. */
    public void makeEditable(Consumer<Supplier<String>> edited) {
        area.setUndoManager(org.fxmisc.richtext.util.UndoUtils.plainTextUndoManager(area));
        area.setEditable(true);
        area.multiPlainChanges()
                .subscribe(changes -> edited.accept(area.getContent().snapshot()::getText));
        Typing.attach(area);
    }

    public void setProblems(SourceText source, List<Diagnostic> diagnostics) {
        marks.setProblems(source, diagnostics);
        gutter.refresh();
        restyleSoon();
    }

    /** Names the operation of each line in the gutter. */
    public void setOperations(OpTable table, Consumer<OpTable.Row> clicked) {
        gutter.setOperations(table, clicked);
    }

    public void setLinked(List<Integer> lines) {
        marks.setLinked(lines);
        restyleSoon();
    }

    public Set<Integer> linked() {
        return marks.linked();
    }

    /** Scrolls to the lines, unless one of them is in view already. */
    public void reveal(List<Integer> lines) {
        int first = firstVisibleLine();
        int last = lastVisibleLine();
        if (lines.isEmpty() || lines.stream().anyMatch(line -> line >= first && line < last)) return;
        area.showParagraphAtTop(
                Math.max(0, Math.min(lines.get(0), area.getParagraphs().size() - 1) - (last - first) / 3));
    }

    public void select(Span span) {
        int start = Math.min(span.start(), area.getLength());
        area.selectRange(Math.min(span.end(), area.getLength()), start);
        reveal(List.of(area.getCurrentParagraph()));
        area.requestFollowCaret();
        area.requestFocus();
    }

    private int firstVisibleLine() {
        return area.getVisibleParagraphs().isEmpty() ? 0 : area.firstVisibleParToAllParIndex();
    }

    private int lastVisibleLine() {
        return firstVisibleLine() + Math.max(0, area.getVisibleParagraphs().size() - 1);
    }

    private void restyleSoon() {
        if (restyleScheduled) return;
        restyleScheduled = true;
        Platform.runLater(() -> {
            restyleScheduled = false;
            Styler.restyle(
                    area,
                    marks,
                    Math.max(0, firstVisibleLine() - MARGIN_LINES),
                    Math.min(area.getParagraphs().size() - 1, lastVisibleLine() + MARGIN_LINES));
        });
    }
}
