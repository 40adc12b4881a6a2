package dev.lowerscope.pass;

import dev.lowerscope.source.Span;
import java.util.List;

/**
 * A small titled table about a module. Without column names, each row is a label and a value.
 *
 * @param places for each row the part of the source that accounts for it, or none at all
 */
public record Sheet(String title, List<String> columns, List<List<String>> rows, List<Span> places) {
    public Sheet(String title, List<String> columns, List<List<String>> rows) {
        this(title, columns, rows, List.of());
    }
}
