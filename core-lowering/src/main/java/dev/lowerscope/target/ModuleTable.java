package dev.lowerscope.target;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.pass.Omissions;
import dev.lowerscope.source.Span;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A small titled table about a module. Without column names, each row is a label and a value.
 *
 * @param places for each row the part of the source that accounts for it, or none at all
 * @param subjects further parts of the source that a row describes, each with the number of its row
 * @param gauge the figures for each line, of which the table is a summary
 */
public record ModuleTable(
        String title,
        List<String> columns,
        List<List<String>> rows,
        List<Span> places,
        Map<Span, Integer> subjects,
        @Nullable Gauge gauge) {
    public ModuleTable(
            String title,
            List<String> columns,
            List<List<String>> rows,
            List<Span> places,
            Map<Span, Integer> subjects) {
        this(title, columns, rows, places, subjects, null);
    }

    public ModuleTable(String title, List<String> columns, List<List<String>> rows) {
        this(title, columns, rows, List.of());
    }

    public ModuleTable(String title, List<String> columns, List<List<String>> rows, List<Span> places) {
        this(title, columns, rows, places, Map.of());
    }

    /** Empty if nothing was left out. */
    public static Optional<ModuleTable> of(Omissions omissions) {
        List<Omissions.Omission> all = omissions.list();
        return Optional.of(new ModuleTable(
                        "Dropped",
                        List.of("What", "Times", "Why"),
                        all.stream()
                                .map(each -> List.of(
                                        Spelling.readable(each.what()), Integer.toString(each.count()), each.why()))
                                .toList(),
                        all.stream().map(Omissions.Omission::first).toList()))
                .filter(table -> !all.isEmpty());
    }

    public Span place(int row) {
        return row < places.size() ? places.get(row) : Span.NONE;
    }
}
