package dev.lowerscope.ui.code;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.edit.TextEdit;
import dev.lowerscope.inspect.Search;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.ui.service.Background;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.geometry.Point2D;
import javafx.scene.layout.BorderPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.Caret;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.TwoDimensional;
import org.jspecify.annotations.Nullable;

/** A pane of code. Only the rows in view are ever built, so its cost does not grow with the text. */
public final class CodePane extends BorderPane {
    /** What happens in a pane that others may want to know of. */
    public enum Event {
        /** The user moved the caret, or came into the pane. */
        CARET,
        /** Other rows are in view, or the same ones elsewhere. */
        SCROLL,
        /** Follows every {@link #SCROLL}, for what is drawn beside the rows. */
        DRAW,
        TEXT
    }

    private final Background.Latest loading;
    private final Map<Event, List<Runnable>> listeners = new EnumMap<>(Event.class);
    private final OverviewRuler ruler =
            new OverviewRuler(() -> Math.max(rowCount(), (int) visibleRows()), this::centre);
    private final RopeArea area;
    private Supplier<String> text = () -> "";
    private @Nullable Consumer<Supplier<String>> edited;
    private Decorations decorations;
    private List<Search.Range> found = List.of();
    private boolean refreshScheduled;
    private boolean restyleWanted;
    private boolean caretMoved;

    /** Set while the program, and not the user, changes the text or moves the caret. */
    private boolean quiet;

    public CodePane(String id, String accessibleName, Decorations first, Background background) {
        decorations = first;
        loading = background.new Latest();
        getStyleClass().add("code-pane");
        setMinSize(0, 0);
        setRight(ruler);
        area = new RopeArea(() -> decorations);
        setCenter(new VirtualizedScrollPane<>(area));
        area.setId(id);
        area.setAccessibleText(accessibleName);
        area.setEditable(false);
        area.setUndoManager(null);

        area.document().setPainter((rope, row) -> RowPainter.paint(rope, row, caretIn(rope, row), decorations, found));
        area.estimatedScrollYProperty().addListener((property, was, now) -> refreshSoon());
        area.estimatedScrollXProperty().addListener((property, was, now) -> refreshSoon());
        area.totalHeightEstimateProperty().addListener((property, was, now) -> refreshSoon());
        area.layoutBoundsProperty().subscribe((was, now) -> refreshSoon());
        area.caretPositionProperty().subscribe((was, now) -> {
            caretMoved |= !quiet;
            restyleSoon();
            reportCaret();
        });
        // RichTextFX hides the caret of a read-only area, but here the caret is how one explores.
        area.focusedProperty().subscribe(isFocused -> {
            area.setShowCaret(isFocused ? Caret.CaretVisibility.ON : Caret.CaretVisibility.OFF);
            reportCaret();
        });
    }

    private int caretIn(Rope rope, int row) {
        int column = area.getCaretPosition() - rope.rowStart(row);
        return column < 0 || column > rope.rowLength(row) ? 0 : column;
    }

    /** Later, because the area must not be read while it is in the middle of a change. */
    private void reportCaret() {
        if (!quiet && area.isFocused()) Platform.runLater(() -> fire(Event.CARET));
    }

    public void on(Event event, Runnable listener) {
        listeners.computeIfAbsent(event, unused -> new ArrayList<>()).add(listener);
    }

    private void fire(Event event) {
        listeners.getOrDefault(event, List.of()).forEach(Runnable::run);
    }

    public CodeArea area() {
        return area;
    }

    public OverviewRuler ruler() {
        return ruler;
    }

    /** The text as it is now. The supplier may be called on any thread. */
    public Supplier<String> text() {
        return text;
    }

    /** Shows a text that is not for editing. Its lines must have been counted. */
    public void show(SourceText wanted) {
        if (wanted.text().equals(text.get())) return;
        text = wanted::text;
        found = List.of();
        quietly(() -> area.show(Rope.of(wanted)));
        changed();
    }

    /** Gives the editor a text. After the first, only what differs is replaced, as one step to undo. */
    public void load(String wanted, Runnable then) {
        Supplier<String> old = text;
        if (edited == null) {
            loading.run(() -> new SourceText("", wanted).indexed(), indexed -> {
                show(indexed);
                then.run();
            });
            return;
        }
        loading.run(() -> Hunk.between(old.get(), wanted), hunk -> {
            if (old.equals(text)) {
                text = () -> wanted;
                if (!hunk.isEmpty()) quietly(() -> replace(hunk));
                then.run();
                changed();
            } else {
                // The user typed meanwhile, so the hunk no longer fits.
                load(wanted, () -> {
                    then.run();
                    if (edited != null) edited.accept(text);
                });
            }
        });
    }

    /** The caret and the view keep their rows, or move with them if those come after the hunk. */
    private void replace(Hunk hunk) {
        int top = (int) Math.round(top());
        int row = area.getCurrentParagraph();
        int column = area.getCaretColumn();
        int rowsBefore = rowCount();
        int lastReplaced = area.document().rope().rowOf(hunk.end());
        found = List.of();
        asOneUndoStep(() -> area.replace(hunk.start(), hunk.end(), RopeDocument.of(hunk.text())));
        int shift = rowsBefore > 1 ? rowCount() - rowsBefore : 0;
        area.place(row >= lastReplaced ? row + shift : row, column, 0);
        area.showParagraphAtTop(Math.max(0, Math.min(rowCount() - 1, top > lastReplaced ? top + shift : top)));
    }

    public void asOneUndoStep(Runnable edit) {
        area.getUndoManager().preventMerge();
        edit.run();
        area.getUndoManager().preventMerge();
    }

    /** Makes edits as one step to undo. The selection stays with its text. */
    public void edit(List<TextEdit> edits) {
        if (edits.isEmpty()) return;
        int anchor = TextEdit.follow(edits, area.getAnchor());
        int caret = TextEdit.follow(edits, area.getCaretPosition());
        var change = area.createMultiChange(edits.size());
        // From the end, so that no edit moves another.
        for (int i = edits.size() - 1; i >= 0; i--)
            change.replaceTextAbsolutely(
                    edits.get(i).start(), edits.get(i).end(), edits.get(i).text());
        asOneUndoStep(change::commit);
        area.selectRange(anchor, caret);
    }

    private void changed() {
        ruler.draw();
        restyleSoon();
        fire(Event.TEXT);
    }

    /** Lets the user type. {@code listener} gets an unchanging snapshot after each change. */
    public void makeEditable(Consumer<Supplier<String>> listener) {
        edited = listener;
        area.keepHistory();
        area.setEditable(true);
        area.multiPlainChanges().subscribe(changes -> {
            if (quiet) return;
            text = area.document().rope()::toString;
            found = List.of();
            listener.accept(text);
            restyleSoon();
            fire(Event.TEXT);
        });
    }

    private void quietly(Runnable action) {
        boolean was = quiet;
        quiet = true;
        try {
            action.run();
        } finally {
            quiet = was;
        }
    }

    public void close() {
        loading.cancel();
        area.dispose();
    }

    /** Takes the focus without that counting as a move of the caret. */
    public void focusQuietly() {
        quietly(area::requestFocus);
    }

    public void decorate(Decorations wanted) {
        decorations = wanted;

        restyleSoon();
    }

    public void setWrapped(boolean wanted) {
        if (wanted == area.isWrapText()) return;
        double top = top();
        area.setWrapText(wanted);
        scrollTo(top);
    }

    /** Marks the matches of a search, which lie in the given rows. */
    void setFound(List<Search.Range> matches, List<Integer> rows) {
        found = matches;
        ruler.showFound(rows);
        restyleSoon();
    }

    /** Puts the caret at a place without scrolling, and selects so many characters from there. */
    public void placeCaret(int row, int column, int length) {
        quietly(() -> area.place(row, column, length));
    }

    public int caretRow() {
        return area.getCurrentParagraph();
    }

    public int rowCount() {
        return area.getParagraphs().size();
    }

    public int rowOf(int offset) {
        return area.document().rope().rowOf(offset);
    }

    /** Unless they wrap, rows are all of this height. Before the first layout it is a guess. */
    public double rowHeight() {
        Double total = area.totalHeightEstimateProperty().getValue();
        return total == null || total <= 0 ? 17 : total / rowCount();
    }

    /** Where the rows are, as they are laid out now. */
    public RowGeometry geometry() {
        return area.isWrapText()
                ? area.drawnGeometry(rowHeight())
                : RowGeometry.even(
                        requireNonNullElse(area.estimatedScrollYProperty().getValue(), 0.0), rowHeight());
    }

    /** The row at the top edge, with the fraction of it that is scrolled away. */
    public double top() {
        return geometry().rowAt(0);
    }

    public double visibleRows() {
        RowGeometry rows = geometry();
        return rows.rowAt(area.getHeight()) - rows.rowAt(0);
    }

    public boolean shows(int row) {
        return row >= top() - 0.2 && row + 1 <= top() + visibleRows();
    }

    /** Lays out what is pending, so that the measures above are those of the present text. */
    public void layOut() {
        if (getScene() == null || !getScene().getWindow().isShowing()) return;
        if (area.getHeight() <= 0) applyCss();
        layout();
    }

    public void scrollTo(double row) {
        layOut();
        double target = Math.max(0, Math.min(row, rowCount() - (area.isWrapText() ? 1 : visibleRows())));
        if (area.getHeight() <= 0) area.showParagraphAtTop((int) target);
        else if (Math.abs(target - top()) > 0.02) moveTopTo(target);
        layOut();
        refreshSoon();
    }

    /** How high a wrapped row is shows only once it is drawn. */
    private void moveTopTo(double row) {
        if (area.isWrapText()) {
            area.showParagraphAtTop((int) row);
            layOut();
            area.scrollYBy(Math.rint(geometry().topOf(row)));
        } else {
            area.scrollYToPixel(Math.rint(row * rowHeight()));
        }
    }

    /** Scrolls to a row, unless it is in view already. */
    public void reveal(int row) {
        layOut();
        if (!shows(row)) centre(row);
    }

    private void centre(int row) {
        scrollTo(Math.rint(row - visibleRows() / 3));
    }

    /** The row and column of the character at a point of the scene, if there is one. */
    public Optional<TwoDimensional.Position> characterAt(double sceneX, double sceneY) {
        Point2D point = area.sceneToLocal(sceneX, sceneY);
        if (!area.contains(point)) return Optional.empty();
        return area.hit(point.getX(), point.getY()).getCharacterIndex().stream()
                .mapToObj(offset -> area.offsetToPosition(offset, TwoDimensional.Bias.Forward))
                .findFirst();
    }

    private void restyleSoon() {
        restyleWanted = true;
        refreshSoon();
    }

    private void refreshSoon() {
        if (refreshScheduled) return;
        refreshScheduled = true;
        Platform.runLater(() -> {
            refreshScheduled = false;
            if (restyleWanted) area.repaint();
            if (caretMoved) area.showCaretColumn();
            restyleWanted = false;
            caretMoved = false;
            area.updateGutters();
            fire(Event.SCROLL);
            fire(Event.DRAW);
        });
    }
}
