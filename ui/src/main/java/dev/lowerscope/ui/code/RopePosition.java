package dev.lowerscope.ui.code;

import org.fxmisc.richtext.model.TwoDimensional;
import org.fxmisc.richtext.model.TwoDimensional.Bias;
import org.fxmisc.richtext.model.TwoDimensional.Position;

/** A row and a column in a rope, in RichTextFX's terms. */
record RopePosition(TwoDimensional document, Rope rope, int row, int column) implements Position {
    static RopePosition at(TwoDimensional document, Rope rope, int offset) {
        int within = Math.max(0, Math.min(offset, rope.length()));
        int row = rope.rowOf(within);
        return new RopePosition(document, rope, row, within - rope.rowStart(row));
    }

    @Override
    public TwoDimensional getTargetObject() {
        return document;
    }

    @Override
    public int getMajor() {
        return row;
    }

    @Override
    public int getMinor() {
        return column;
    }

    @Override
    public boolean sameAs(Position other) {
        return document.equals(other.getTargetObject()) && row == other.getMajor() && column == other.getMinor();
    }

    @Override
    public Position clamp() {
        return at(document, rope, toOffset());
    }

    @Override
    public Position offsetBy(int amount, Bias bias) {
        return at(document, rope, toOffset() + amount);
    }

    @Override
    public int toOffset() {
        return row < rope.rowCount() ? rope.rowStart(row) + column : rope.length();
    }
}
