package dev.lowerscope.ui.files;

import dev.lowerscope.source.Bundled;
import dev.lowerscope.syntax.Language;
import java.util.List;

/**
 * A source that ships with the program.
 *
 * @param target the id of the one that it is a first example for, or ""
 */
public record Example(String file, String title, String target) {
    public Example(String file) {
        this(file, file, "");
    }

    /** The first is the one to show at the start. */
    public static List<Example> all() {
        return Bundled.rows("examples/index").stream()
                .map(row -> row.split("\\s+", 3))
                .map(cells -> new Example(cells[0], cells[2], cells[1].replace("-", "")))
                .toList();
    }

    /** What a new file in a language starts as. */
    static Example templateOf(Language language) {
        return new Example("new" + language.suffixes().get(0));
    }

    public String text() {
        return Bundled.text("examples/" + file).text();
    }
}
