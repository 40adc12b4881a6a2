package dev.lowerscope.ui.code;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.Codec;
import org.fxmisc.richtext.model.PlainTextChange;
import org.fxmisc.richtext.model.StyledSegment;
import org.fxmisc.richtext.util.UndoUtils;
import org.fxmisc.undo.UndoManagerFactory;
import org.reactfx.util.Tuple2;

/** A code area on a {@link RopeDocument}, without the commands that would read the whole text or trust a row as it is drawn. */
final class RopeArea extends CodeArea {
    private static final Pattern CARRIAGE_RETURN = Pattern.compile("\r\n?");

    /** In columns. */
    private static final int NEAR_THE_EDGE = 20;

    private final GutterCache gutters;

    RopeArea(Supplier<Decorations> decorations) {
        super(new RopeDocument(Rope.EMPTY));
        gutters = new GutterCache(row -> new Gutter(this, decorations, row));
        setParagraphGraphicFactory(gutters::of);
        document().getParagraphs().forewarn(gutters::follow);
    }

    RopeDocument document() {
        return (RopeDocument) getContent();
    }

    /** The library's own way to undo would build every row that it puts back, and turn a carriage return into a line end. */
    void keepHistory() {
        Consumer<List<PlainTextChange>> apply = changes -> {
            document().edit(changes);
            moveTo(Math.min(getLength(), changes.get(changes.size() - 1).getInsertionEnd()));
        };
        UndoManagerFactory factory = UndoManagerFactory.unlimitedHistoryFactory();
        setUndoManager(factory.createMultiChangeUM(
                multiPlainChanges(),
                PlainTextChange::invert,
                apply,
                PlainTextChange::mergeWith,
                PlainTextChange::isIdentity,
                UndoUtils.DEFAULT_PREVENT_MERGE_DELAY));
    }

    /** Shows another text. The rows in view that it has too stay as and where they are. */
    void show(Rope fresh) {
        Rope old = document().rope();
        KeptRows kept = new KeptRows(old, fresh, gutters.rows());
        int row = kept.follow(getCurrentParagraph());
        int column = getCaretColumn();
        selectRange(0, 0);
        document().swap(fresh, kept.swaps());
        place(row, column, 0);
        repaint();
    }

    /** Builds anew those rows in view whose look has changed. */
    void repaint() {
        List<Integer> drawn = gutters.rows();
        List<RowList.Swap> changed = IntStream.range(0, drawn.size())
                .filter(i -> !getVisibleParagraphs().get(i).equals(getParagraph(drawn.get(i))))
                .mapToObj(i -> new RowList.Swap(drawn.get(i), 1, 1))
                .toList();
        document().swap(document().rope(), changed);
    }

    /** The area itself scrolls back only as far as the caret, and cannot follow it into a row that was drawn in part. */
    void showCaretColumn() {
        if (getCaretColumn() < NEAR_THE_EDGE && getEstimatedScrollX() > 0) scrollXToPixel(0);
        if (getCaretColumn() >= RowPainter.DRAWN_LENGTH) requestFollowCaret();
    }

    RowGeometry drawnGeometry(double usualHeight) {
        List<Integer> drawn = gutters.rows();
        if (drawn.isEmpty()) return RowGeometry.even(0, usualHeight);
        double[] edges = new double[drawn.size() + 1];
        edges[0] = sceneToLocal(gutters.boxOf(drawn.get(0)).localToScene(0, 0)).getY();
        for (int i = 0; i < drawn.size(); i++)
            edges[i + 1] = edges[i]
                    + Math.max(1, gutters.boxOf(drawn.get(i)).getLayoutBounds().getHeight());
        return new RowGeometry(drawn.get(0), edges, usualHeight);
    }

    void updateGutters() {
        gutters.update();
    }

    /** Puts the caret at a place, or as near as there is one, and selects so many characters from there. */
    void place(int row, int column, int length) {
        int within = Math.max(0, Math.min(row, getParagraphs().size() - 1));
        int start = getAbsolutePosition(within, Math.min(column, getParagraphLength(within)));
        selectRange(Math.min(start + length, getLength()), start);
    }

    @Override
    public void replaceText(int start, int end, String text) {
        replace(start, end, RopeDocument.of(CARRIAGE_RETURN.matcher(text).replaceAll("\n")));
    }

    @Override
    public int getParagraphLength(int row) {
        return document().getParagraphLength(row);
    }

    @Override
    public int getCurrentLineEndInParargraph() {
        return getParagraphLength(getCurrentParagraph());
    }

    @Override
    public void previousChar(SelectionPolicy policy) {
        moveTo(beforeCaret(), policy);
    }

    @Override
    public void nextChar(SelectionPolicy policy) {
        moveTo(afterCaret(), policy);
    }

    @Override
    public void deletePreviousChar() {
        deleteText(beforeCaret(), getCaretPosition());
    }

    @Override
    public void deleteNextChar() {
        deleteText(getCaretPosition(), afterCaret());
    }

    private int beforeCaret() {
        int caret = getCaretPosition();
        return Math.max(0, caret - (isPair(caret - 2) ? 2 : 1));
    }

    private int afterCaret() {
        int caret = getCaretPosition();
        return Math.min(getLength(), caret + (isPair(caret) ? 2 : 1));
    }

    private boolean isPair(int offset) {
        if (offset < 0 || offset + 2 > getLength()) return false;
        return Character.isSupplementaryCodePoint(getText(offset, offset + 2).codePointAt(0));
    }

    /** The clipboard gets plain text only. */
    @Override
    public Optional<Tuple2<Codec<Collection<String>>, Codec<StyledSegment<String, Collection<String>>>>>
            getStyleCodecs() {
        return Optional.empty();
    }
}
