package dev.lowerscope.inspect;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.source.Bundled;
import dev.lowerscope.syntax.Notation;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What can be hidden from a page. {@code clutter.table} says how each kind looks in each notation. */
public enum Clutter {
    DEBUG_INFO("Debug Info"),
    METADATA("Metadata"),
    ATTRIBUTES("Attributes"),
    FAST_MATH("Fast-Math Flags"),
    DECLARATIONS("Declarations"),
    COMMENTS("Comments");

    /** The patterns, by the first three words of their row. */
    private static final Map<String, Pattern> TABLE = Bundled.rows("clutter.table").stream()
            .map(row -> row.split("\\s+", 4))
            .collect(Collectors.toMap(row -> String.join(" ", row[0], row[1], row[2]), row -> Pattern.compile(row[3])));

    private final String label;

    Clutter(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** How the lines of this kind start. */
    Optional<Pattern> lines(Notation notation) {
        return pattern(notation, "line");
    }

    /** What of this kind is cut out of other lines. */
    Optional<Pattern> parts(Notation notation) {
        return pattern(notation, "part");
    }

    private Optional<Pattern> pattern(Notation notation, String extent) {
        return Optional.ofNullable(TABLE.get(String.join(" ", notation.suffix(), Spelling.keyword(this), extent)));
    }
}
