package dev.lowerscope.ui.editor;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.source.Span;
import dev.lowerscope.ui.model.Background;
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
import org.fxmisc.richtext.util.UndoUtils;
import org.jspecify.annotations.Nullable;

/** A pane of code. Only the rows in and near the viewport are ever styled, so its cost does not grow with the text. */
public final class CodePane extends BorderPane {
    private static final int MARGIN_ROWS = 60;

    /** What happens in a pane that others may want to know of. */
    public enum Event {
        /** The user moved the caret, or came into the pane. */
        CARET,
        /** Other rows are in view, or the same ones elsewhere. */
        VIEW,
        TEXT
    }

    private final String areaId;
    private final String accessibleName;
    private final Background.Latest loading;
    private final Map<Event, List<Runnable>> listeners = new EnumMap<>(Event.class);
    private final Ruler ruler = new Ruler(() -> Math.max(rowCount(), (int) visibleRows()), this::centre);
    private CodeArea area = new CodeArea();
    private Supplier<String> text = () -> "";
    private @Nullable Consumer<Supplier<String>> edited;
    private Decor decor = Decor.PLAIN;
    private List<Span> found = List.of();
    private boolean restyleScheduled;

    /** Set while the program, and not the user, changes the text or moves the caret. */
    private boolean quiet;

    public CodePane(String id, String accessibleName, Background background) {
        this.areaId = id;
        this.accessibleName = accessibleName;
        loading = background.new Latest();
        getStyleClass().add("code-pane");
        setMinSize(0, 0);
        setRight(ruler);
        install(area);
    }

    private void install(CodeArea fresh) {
        boolean focused = area.isFocused();
        CodeArea old = area;
        area = fresh;
        fresh.setId(areaId);
        fresh.setAccessibleText(accessibleName);
        fresh.setEditable(false);
        fresh.setUndoManager(null);
        fresh.setParagraphGraphicFactory(row -> new Gutter(fresh, () -> decor, row));
        fresh.estimatedScrollYProperty().addListener((property, was, now) -> restyleSoon());
        fresh.estimatedScrollXProperty().addListener((property, was, now) -> restyleSoon());
        fresh.totalHeightEstimateProperty().addListener((property, was, now) -> restyleSoon());
        fresh.heightProperty().subscribe((was, now) -> restyleSoon());
        fresh.caretPositionProperty().subscribe((was, now) -> reportCaret());
        // RichTextFX hides the caret of a read-only area, but here the caret is how one explores.
        fresh.focusedProperty().subscribe(isFocused -> {
            fresh.setShowCaret(isFocused ? Caret.CaretVisibility.ON : Caret.CaretVisibility.OFF);
            reportCaret();
        });
        setCenter(new VirtualizedScrollPane<>(fresh));
        if (focused) quietly(fresh::requestFocus);
        // Its caret's timer would keep it alive.
        if (!old.equals(fresh)) old.dispose();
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

    /** Not to be kept: a large text comes with an area of its own. */
    public CodeArea area() {
        return area;
    }

    public Ruler ruler() {
        return ruler;
    }

    /** The text as it is now. The supplier is slow for a large text, and may be called on any thread. */
    public Supplier<String> text() {
        return text;
    }

    /** Shows a text. Only the part that differs from the last one is replaced, so the view stays where it is. */
    public void show(String wanted, Runnable then) {
        Supplier<String> old = text;
        boolean undoable = edited != null;
        loading.run(() -> Splice.between(old.get(), wanted, !undoable), splice -> {
            if (!old.equals(text)) {
                // The user typed meanwhile, so the splice no longer fits.
                show(wanted, () -> {
                    then.run();
                    if (edited != null) edited.accept(text);
                });
                return;
            }
            text = () -> wanted;
            if (!splice.isEmpty()) quietly(() -> apply(splice));
            then.run();
            if (!splice.isEmpty()) fire(Event.TEXT);
        });
    }

    private void apply(Splice splice) {
        int top = (int) Math.round(top());
        int row = area.getCurrentParagraph();
        int column = area.getCaretColumn();
        double visibleBefore = visibleRows();
        found = List.of();
        for (Splice.Cut cut : splice.cuts()) {
            int rowsBefore = rowCount();
            int lastReplaced = area.offsetToPosition(cut.end(), TwoDimensional.Bias.Forward)
                    .getMajor();
            if (splice.whole() != null) install(new CodeArea(splice.whole()));
            else area.replace(cut.start(), cut.end(), cut.replacement());
            int shift = rowsBefore > 1 ? rowCount() - rowsBefore : 0;
            if (row >= lastReplaced) row += shift;
            if (top > lastReplaced) top += shift;
        }
        area.getUndoManager().preventMerge();
        placeCaret(row, column, 0);
        // Before the layout, since rows that came into view unstyled would have to be built a second time.
        restyle(top, visibleBefore);
        area.showParagraphAtTop(Math.max(0, Math.min(rowCount() - 1, top)));
        ruler.draw();
        restyleSoon();
    }

    /** Lets the user type. {@code listener} gets an unchanging snapshot after each change. */
    public void makeEditable(Consumer<Supplier<String>> listener) {
        edited = listener;
        area.setUndoManager(UndoUtils.plainTextUndoManager(area));
        area.setEditable(true);
        area.multiPlainChanges().subscribe(changes -> {
            if (quiet) return;
            text = area.getContent().snapshot()::getText;
            found = List.of();
            listener.accept(text);
            restyleSoon();
            fire(Event.TEXT);
        });
        Typing.attach(area);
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

    public void decorate(Decor wanted) {
        decor = wanted;
        restyleSoon();
    }

    /** Marks the matches of a search, which lie in the given rows. */
    public void setFound(List<Span> matches, List<Integer> rows) {
        found = matches;
        ruler.showFound(rows);
        restyleSoon();
    }

    /** Puts the caret at a place without scrolling, and selects so many characters from there. */
    public void placeCaret(int row, int column, int length) {
        int within = Math.max(0, Math.min(row, rowCount() - 1));
        int start = area.getAbsolutePosition(within, Math.min(column, area.getParagraphLength(within)));
        quietly(() -> area.selectRange(Math.min(start + length, area.getLength()), start));
    }

    public int rowCount() {
        return area.getParagraphs().size();
    }

    /** Rows are all of one height. Before the first layout this is a guess. */
    public double rowHeight() {
        Double total = area.totalHeightEstimateProperty().getValue();
        return total == null || total <= 0 ? 17 : total / rowCount();
    }

    /** The row at the top edge, with the fraction of it that is scrolled away. */
    public double top() {
        return requireNonNullElse(area.estimatedScrollYProperty().getValue(), 0.0) / rowHeight();
    }

    public double visibleRows() {
        return area.getHeight() / rowHeight();
    }

    public boolean shows(int row) {
        return row >= top() - 0.2 && row + 1 <= top() + visibleRows();
    }

    /** Lays out what is pending, so that the measures above are those of the present text. */
    public void settle() {
        if (getScene() == null || !getScene().getWindow().isShowing()) return;
        if (area.getHeight() <= 0) applyCss();
        layout();
    }

    public void scrollTo(double row) {
        settle();
        double target = Math.max(0, Math.min(row, rowCount() - visibleRows()));
        // Rows that came into view unstyled would have to be built a second time.
        if (Math.abs(target - top()) > MARGIN_ROWS / 2.0) restyle(target, visibleRows());
        if (area.getHeight() <= 0) area.showParagraphAtTop((int) target);
        else if (Math.abs(target - top()) > 0.02) area.scrollYToPixel(Math.rint(target * rowHeight()));
        settle();
        restyleSoon();
    }

    /** Scrolls to a row, unless it is in view already. */
    public void reveal(int row) {
        settle();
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
        if (restyleScheduled) return;
        restyleScheduled = true;
        Platform.runLater(() -> {
            restyleScheduled = false;
            restyle(top(), visibleRows());
            area.lookupAll("." + Gutter.STYLE_CLASS).forEach(gutter -> ((Gutter) gutter).update());
            fire(Event.VIEW);
        });
    }

    private void restyle(double top, double visible) {
        int last = Math.min(rowCount() - 1, (int) (top + visible) + MARGIN_ROWS);
        quietly(() -> Styler.restyle(area, decor, found, Math.min(last, Math.max(0, (int) top - MARGIN_ROWS)), last));
    }
}
