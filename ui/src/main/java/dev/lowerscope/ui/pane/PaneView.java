package dev.lowerscope.ui.pane;

import dev.lowerscope.inspect.Symbol;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.ui.code.CodePane;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.fxmisc.richtext.CodeArea;

/** One pane of a document. The editor lies in the pane that has the document's own text, if need be behind its read-only code, so undo and the caret outlast any stage. */
public final class PaneView extends BorderPane {
    private static final PseudoClass STALE = PseudoClass.getPseudoClass("stale");
    private static final SourceText NOTHING = new SourceText("", "");

    private final PaneId id;
    private final Document document;
    private final BooleanProperty bands;
    private final PaneHeader header;
    private final CodePane viewer;
    private final CodePane editor;
    private final Label placeholder = Widgets.label("", "placeholder-text");
    private final StackPane body = new StackPane();
    private final HBox margins = new HBox();
    private final BooleanProperty showsValues = new SimpleBooleanProperty();
    private final BorderPane titled;
    private CodePane front;
    private PaneDecorations decorations;
    private boolean blank = true;

    PaneView(PaneId id, Document document, Services services, CodePane editor) {
        this.editor = editor;
        this.id = id;
        this.document = document;
        bands = services.settings().of(Settings.Switch.BANDS);
        header = new PaneHeader(document, id);
        decorations = decorationsOf(document.shown());
        viewer = switch (id) {
            case SOURCE -> new CodePane("original", "Original source", decorations, services.background());
            case BEFORE -> new CodePane("before", "Earlier stage", decorations, services.background());
            case AFTER -> new CodePane("listing", "Lowered code", decorations, services.background());
        };
        front = viewer;
        body.getChildren().add(viewer);
        document.onClose(viewer::close);
        for (CodePane code : codePanes())
            code.on(CodePane.Event.CARET, () -> {
                if (code.equals(front)) reportCaret();
            });
        placeholder.setMouseTransparent(true);
        body.getChildren().add(placeholder);
        margins.styleProperty().bind(body.styleProperty());
        titled = new BorderPane(body, header, margins, null, null);
        titled.setMinSize(0, 0);
        setCenter(titled);
        setMinSize(0, 0);
        if (content().isEditable()) bringToFront(editor);
        header.show(document.shown());
    }

    public PaneId id() {
        return id;
    }

    public HBox header() {
        return header;
    }

    /** All that is under the header. */
    public Region body() {
        return body;
    }

    /** Puts a column to the right of the code, under the header. */
    void addMargin(Region column) {
        margins.getChildren().add(column);
    }

    /** All that it may ever have in front. */
    public List<CodePane> codePanes() {
        return id == PaneId.AFTER ? List.of(viewer) : List.of(editor, viewer);
    }

    public CodePane front() {
        return front;
    }

    /** Of what is on screen. The model tells others of a new comparison too, and they may come first. */
    public PaneDecorations decorations() {
        return decorations;
    }

    public PaneContent content() {
        return decorations.content();
    }

    boolean shows(Comparison comparison) {
        return content().excerpt().equals(comparison.pane(id).excerpt());
    }

    /** Whether a comparison brings another stage or filter, as opposed to a newer text. */
    boolean getsOtherRows(Comparison comparison) {
        PaneContent fresh = comparison.pane(id);
        boolean whole = content().excerpt().isWhole() && fresh.excerpt().isWhole();
        boolean sameStage = content().stage().equals(fresh.stage());
        return !blank && !(whole && sameStage && content().title().equals(fresh.title()));
    }

    void show(Comparison comparison) {
        PaneContent content = comparison.pane(id);
        int caretRow = front.caretRow();
        double caretOffset = front.shows(caretRow) ? caretRow - front.top() : front.visibleRows() / 3;
        boolean otherRows = getsOtherRows(comparison);
        blank = false;
        decorations = decorationsOf(comparison);
        bringToFront(content.isEditable() ? editor : viewer);
        front.decorate(decorations);
        viewer.show(front.equals(viewer) ? content.excerpt().rows() : NOTHING);
        header.show(comparison);
        viewer.pseudoClassStateChanged(STALE, comparison.isStale(id));
        placeholder.setText(whyEmpty(comparison));
        front.ruler().show(decorations.ruler());
        if (otherRows) followCursor(caretOffset);
    }

    private void bringToFront(CodePane wanted) {
        if (wanted.equals(front)) return;
        CodePane leaving = front;
        front = wanted;
        boolean focused = leaving.area().isFocused() || wanted.area().isFocused();
        if (!body.equals(wanted.getParent())) body.getChildren().add(0, wanted);
        wanted.setVisible(true);
        // An editor that goes to another pane takes the focus along.
        boolean stays = leaving.equals(viewer) || decorations.comparison().editorPane() == id;
        if (focused && stays) wanted.focusQuietly();
        if (stays) leaving.setVisible(false);
    }

    /** The selected instruction stays at its height on the screen. */
    private void followCursor(double caretOffset) {
        Cursor.Position at = document.cursor().at();
        if (at.pane() != id || at.line() < 0) return;
        int row = content().excerpt().nearestRow(at.line());
        front.placeCaret(row, at.column(), 0);
        front.scrollTo(row - caretOffset);
    }

    private String whyEmpty(Comparison comparison) {
        if (content().isEditable() || content().excerpt().size() > 0) return "";
        if (comparison.isPending())
            return comparison.lowered().subject().isCompiled() ? "Compiling…" : "Not lowered yet";
        if (id == PaneId.BEFORE && comparison.lowered().subject().lacksIr()) return "clang has made no IR yet.";
        if (comparison.stale()) return "Nothing can be lowered yet.\nSee the diagnostics below.";
        if (content().page().lineCount() > 0) return "The filters leave nothing of this stage.";
        return id == PaneId.AFTER ? "Type or paste LLVM IR, HLSL or OpenCL C on the left." : "";
    }

    /** Shows the cursor's link and name, and the bands, as they are now. */
    void redecorate() {
        if (blank) return;
        decorations = decorationsOf(decorations.comparison());
        front.decorate(decorations);
    }

    private PaneDecorations decorationsOf(Comparison comparison) {
        Cursor cursor = document.cursor();
        boolean current =
                comparison.pane(id).excerpt().equals(document.shown().pane(id).excerpt());
        Set<Integer> linked = Set.copyOf(current ? cursor.link().in(id) : List.of());
        Optional<Symbol> symbol = current && cursor.at().pane() == id ? cursor.symbol() : Optional.empty();
        return new PaneDecorations(comparison, comparison.pane(id), bands.get(), linked, symbol, cursor::askAbout);
    }

    /** Tells the cursor where this pane's caret is. */
    public void reportCaret() {
        CodeArea area = front.area();
        int row = area.getCurrentParagraph();
        int line = content().excerpt().line(row);
        document.cursor().moveTo(new Cursor.Position(id, line, area.getCaretColumn(), area.getText(row)));
    }

    /** Whether the values of a run stand beside it, which leaves no room for another column. */
    public BooleanProperty showsValues() {
        return showsValues;
    }
}
