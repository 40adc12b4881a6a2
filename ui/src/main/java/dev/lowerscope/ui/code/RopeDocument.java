package dev.lowerscope.ui.code;

import java.util.Collection;
import java.util.List;
import org.fxmisc.richtext.model.EditableStyledDocument;
import org.fxmisc.richtext.model.Paragraph;
import org.fxmisc.richtext.model.PlainTextChange;
import org.fxmisc.richtext.model.ReadOnlyStyledDocument;
import org.fxmisc.richtext.model.Replacement;
import org.fxmisc.richtext.model.RichTextChange;
import org.fxmisc.richtext.model.SegmentOps;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyledDocument;
import org.fxmisc.richtext.model.TwoDimensional.Bias;
import org.fxmisc.richtext.model.TwoDimensional.Position;
import org.reactfx.EventSource;
import org.reactfx.EventStream;
import org.reactfx.SuspendableNo;
import org.reactfx.value.Val;

/**
 * A {@link Rope} as RichTextFX wants to see it. The library's own document holds several objects for every row, which for a
 * million rows is seconds and gigabytes. This one makes a row, styles and all, when it comes into view.
 */
final class RopeDocument implements EditableStyledDocument<Collection<String>, String, Collection<String>> {
    static final Collection<String> PLAIN = List.of();

    /** Gives a row its look. */
    interface Painter {
        Paragraph<Collection<String>, String, Collection<String>> paint(Rope text, int row);
    }

    private final EventSource<List<PlainTextChange>> edits = new EventSource<>();
    private final SuspendableNo beingUpdated = new SuspendableNo();
    private final RowList<Paragraph<Collection<String>, String, Collection<String>>> rows;
    private final Val<String> text;
    private final Val<Integer> length;
    private Painter painter = (whole, row) -> plain(whole.row(row, Integer.MAX_VALUE));
    private Rope rope;

    RopeDocument(Rope content) {
        rope = content;
        rows = new RowList<>(() -> rope.rowCount(), row -> painter.paint(rope, row), plain(""));
        text = Val.create(this::getText, rows);
        length = Val.create(this::length, rows);
    }

    private static Paragraph<Collection<String>, String, Collection<String>> plain(String row) {
        return new Paragraph<>(PLAIN, SegmentOps.styledTextOps(), row, PLAIN);
    }

    Rope rope() {
        return rope;
    }

    void setPainter(Painter painter) {
        this.painter = painter;
    }

    /** Takes another text, or the same with other looks. It is no edit: carets do not follow, and it cannot be undone. */
    void swap(Rope fresh, List<RowList.Swap> swaps) {
        rope = fresh;
        if (!swaps.isEmpty()) beingUpdated.suspendWhile(() -> rows.report(swaps));
    }

    @Override
    public void replace(
            int start, int end, StyledDocument<Collection<String>, String, Collection<String>> replacement) {
        beingUpdated.suspendWhile(() -> announce(List.of(change(start, end, replacement.getText()))));
    }

    @Override
    public void replaceMulti(List<Replacement<Collection<String>, String, Collection<String>>> replacements) {
        beingUpdated.suspendWhile(() -> announce(replacements.stream()
                .map(each -> change(
                        each.getStart(), each.getEnd(), each.getDocument().getText()))
                .toList()));
    }

    /** Each change finds the text as the one before it has left it. */
    void edit(List<PlainTextChange> changes) {
        beingUpdated.suspendWhile(() -> announce(changes.stream()
                .map(each -> change(each.getPosition(), each.getRemovalEnd(), each.getInserted()))
                .toList()));
    }

    private PlainTextChange change(int start, int end, String inserted) {
        Rope old = rope;
        rope = old.replace(start, end, inserted);
        int first = old.rowOf(start);
        int removed = old.rowOf(end) - first + 1;
        rows.report(List.of(new RowList.Swap(first, removed, removed + rope.rowCount() - old.rowCount())));
        return new PlainTextChange(start, old.slice(start, end), inserted);
    }

    private void announce(List<PlainTextChange> changes) {
        List<PlainTextChange> real =
                changes.stream().filter(change -> !change.isIdentity()).toList();
        if (!real.isEmpty()) edits.push(real);
    }

    @Override
    public EventStream<List<PlainTextChange>> multiPlainChanges() {
        return edits;
    }

    @Override
    public EventStream<List<RichTextChange<Collection<String>, String, Collection<String>>>> multiRichChanges() {
        return edits.map(changes -> changes.stream()
                .map(change ->
                        new RichTextChange<>(change.getPosition(), of(change.getRemoved()), of(change.getInserted())))
                .toList());
    }

    static StyledDocument<Collection<String>, String, Collection<String>> of(String text) {
        return new RopeDocument(Rope.of(text));
    }

    @Override
    public SuspendableNo beingUpdatedProperty() {
        return beingUpdated;
    }

    @Override
    public boolean isBeingUpdated() {
        return beingUpdated.get();
    }

    @Override
    public RowList<Paragraph<Collection<String>, String, Collection<String>>> getParagraphs() {
        return rows;
    }

    @Override
    public int getParagraphLength(int row) {
        return rope.rowLength(row);
    }

    @Override
    public int length() {
        return rope.length();
    }

    @Override
    public int getLength() {
        return length();
    }

    @Override
    public Val<Integer> lengthProperty() {
        return length;
    }

    @Override
    public Val<String> textProperty() {
        return text;
    }

    @Override
    public String getText() {
        return rope.toString();
    }

    @Override
    public String getText(int start, int end) {
        return rope.slice(start, end);
    }

    @Override
    public String getText(int row) {
        return rope.row(row, Integer.MAX_VALUE);
    }

    @Override
    public StyledDocument<Collection<String>, String, Collection<String>> subSequence(int start, int end) {
        return of(getText(start, end));
    }

    @Override
    public StyledDocument<Collection<String>, String, Collection<String>> concat(
            StyledDocument<Collection<String>, String, Collection<String>> next) {
        return of(getText() + next.getText());
    }

    @Override
    public ReadOnlyStyledDocument<Collection<String>, String, Collection<String>> snapshot() {
        return ReadOnlyStyledDocument.from(this);
    }

    @Override
    public Position position(int row, int column) {
        return new RopePosition(this, rope, row, column);
    }

    /** A line end is a character of its own, so the bias makes no difference. */
    @Override
    public Position offsetToPosition(int offset, Bias bias) {
        return RopePosition.at(this, rope, offset);
    }

    @Override
    public void setStyle(int from, int to, Collection<String> style) {
        throw painted();
    }

    @Override
    public void setStyle(int row, Collection<String> style) {
        throw painted();
    }

    @Override
    public void setStyle(int row, int from, int to, Collection<String> style) {
        throw painted();
    }

    @Override
    public void setStyleSpans(int from, StyleSpans<? extends Collection<String>> spans) {
        throw painted();
    }

    @Override
    public void setStyleSpans(int row, int from, StyleSpans<? extends Collection<String>> spans) {
        throw painted();
    }

    @Override
    public void setParagraphStyle(int row, Collection<String> style) {
        throw painted();
    }

    private static UnsupportedOperationException painted() {
        return new UnsupportedOperationException("styles are not stored; they come from the painter");
    }
}
