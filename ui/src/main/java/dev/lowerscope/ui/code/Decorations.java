package dev.lowerscope.ui.code;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.syntax.Notation;
import java.util.List;
import java.util.Optional;
import javafx.css.PseudoClass;

/** What a pane shows about its rows besides their text. It is asked only about the rows in and near the viewport. */
public interface Decorations {
    Decorations PLAIN = new Decorations() {};

    /** A stretch of a row that gets a style class. */
    record Mark(int from, int to, String styleClass) {}

    /** A name in the gutter that can be clicked. */
    record Chip(String text, String purpose, Runnable action) {}

    /** The background of a row. Each is a pseudo-class of its box, and has a sign, so that colour alone carries nothing. */
    enum Tint {
        NONE(" "),
        BAND0(" "),
        BAND1(" "),
        BAND2(" "),
        BAND3(" "),
        BAND4(" "),
        ADDED("+"),
        REMOVED("−"),
        CHANGED("~"),
        FILLER(" "),
        FOLDED("»");

        private static final List<Tint> BANDS = List.of(BAND0, BAND1, BAND2, BAND3, BAND4);

        final String sign;

        Tint(String sign) {
            this.sign = sign;
        }

        /** The colour that ties a source line to what it became. */
        public static Tint band(int sourceLine) {
            return BANDS.get(sourceLine % BANDS.size());
        }

        public PseudoClass pseudoClass() {
            return PseudoClass.getPseudoClass(Spelling.keyword(this));
        }
    }

    default Notation notation() {
        return Notation.IR;
    }

    /** The line in a row; -1 for none. */
    default int line(int row) {
        return row;
    }

    /** The number of lines that the rows are taken from, if that is more than there are rows. */
    default int lineCount() {
        return 0;
    }

    default Tint tint(int row) {
        return Tint.NONE;
    }

    default boolean isLinked(int row) {
        return false;
    }

    default List<Mark> marks(int row, String text) {
        return List.of();
    }

    /** The gravest first. */
    default List<Diagnostic> problems(int row) {
        return List.of();
    }

    /** Whether the gutter has room for chips. */
    default boolean hasChips() {
        return false;
    }

    default Optional<Chip> chip(String text) {
        return Optional.empty();
    }
}
