package dev.lowerscope.target;

import dev.lowerscope.source.Span;
import java.util.List;
import java.util.Map;

/**
 * A small titled table about a module. Without column names, each row is a label and a value.
 *
 * @param places for each row the part of the source that accounts for it, or none at all
 * @param subjects further parts of the source that a row describes, each with the number of its row
 */
public record ModuleTable(
        String title, List<String> columns, List<List<String>> rows, List<Span> places, Map<Span, Integer> subjects) {
    public ModuleTable(String title, List<String> columns, List<List<String>> rows) {
        this(title, columns, rows, List.of());
    }

    public ModuleTable(String title, List<String> columns, List<List<String>> rows, List<Span> places) {
        this(title, columns, rows, places, Map.of());
    }

    public Span place(int row) {
        return row < places.size() ? places.get(row) : Span.NONE;
    }
}
