package dev.lowerscope.ui.files;

import dev.lowerscope.source.Bundled;
import java.util.List;

/** A source that ships with the program. */
public record Example(String file, String title) {
    /** The first is the one to show at the start. */
    public static List<Example> all() {
        return Bundled.rows("examples/index").stream()
                .map(row -> row.split("\\s+", 2))
                .map(cells -> new Example(cells[0], cells[1]))
                .toList();
    }

    public String text() {
        return Bundled.text("examples/" + file).text();
    }
}
