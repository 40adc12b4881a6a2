package dev.lowerscope.ui.code;

import dev.lowerscope.inspect.Excerpt;
import dev.lowerscope.lit.TestReport;
import dev.lowerscope.source.Diagnostic;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.css.PseudoClass;

/** What a code pane shows about its rows besides their text. It is asked only about the rows in and near the viewport. */
public interface Decorations {
    /** A stretch of a row that gets a style class. */
    record Mark(int from, int to, String styleClass) {}

    /** A name beside a row that can be clicked. */
    record Chip(String text, String purpose, Runnable action) {}

    /** The background of a row: a pseudo-class of its box, and a sign, so that colour alone carries nothing. */
    record Tint(PseudoClass pseudoClass, String sign) {
        public static final Tint NONE = new Tint("none", " ");
        public static final Tint ADDED = new Tint("added", "+");
        public static final Tint REMOVED = new Tint("removed", "−");
        public static final Tint CHANGED = new Tint("changed", "~");
        public static final Tint FILLER = new Tint("filler", " ");
        public static final Tint FOLDED = new Tint("folded", "»");
        private static final List<Tint> BANDS =
                IntStream.range(0, 5).mapToObj(i -> new Tint("band" + i, " ")).toList();

        private Tint(String name, String sign) {
            this(PseudoClass.getPseudoClass(name), sign);
        }

        /** The colour that ties a source line to what it became. */
        public static Tint band(int sourceLine) {
            return BANDS.get(sourceLine % BANDS.size());
        }
    }

    /** Which line of which page each row shows. */
    Excerpt excerpt();

    Tint tint(int row);

    boolean isLinked(int row);

    List<Mark> marks(int row, String text);

    /** The gravest first. */
    List<Diagnostic> problems(int row);

    /** How the row has fared as a check or a RUN line, the gravest first. */
    List<TestReport.Mark> checks(int row);

    boolean hasChips();

    Optional<Chip> chip(int row);
}
