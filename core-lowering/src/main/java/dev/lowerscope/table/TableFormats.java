package dev.lowerscope.table;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import dev.lowerscope.source.Words;
import dev.lowerscope.table.OpTable.Column;
import dev.lowerscope.table.OpTable.Row;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rows of an op table as text, CSV and JSON. */
public record TableFormats(List<Column> columns, List<Row> rows) {
    /** So few rows are shown with all their fields. */
    private static final int MOST_CARDS = 3;

    private static final Pattern FORMULA = Pattern.compile("[=+@]|-(?!\\d*$)");

    public String text() {
        if (rows.size() <= MOST_CARDS) return rows.stream().map(this::card).collect(joining("\n"));
        List<Column> brief = columns.stream().filter(Column::brief).toList();
        List<List<String>> lines = cells(brief, List.of("Opcode", "Name"), Column::label);
        int[] widths = new int[lines.get(0).size()];
        for (List<String> line : lines)
            Arrays.setAll(widths, i -> Math.max(widths[i], line.get(i).length()));
        StringBuilder text = new StringBuilder();
        for (List<String> line : lines) {
            StringJoiner cells = new StringJoiner("  ");
            for (int i = 0; i < widths.length; i++) cells.add(Words.pad(line.get(i), -widths[i]));
            text.append(cells.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }

    private String card(Row row) {
        return columns.stream()
                .filter(column -> !row.text(column).isEmpty())
                .map(column -> "  " + Words.pad(column.label(), -13) + row.text(column) + "\n")
                .collect(joining("", row.opcode() + " " + row.name() + "\n", ""));
    }

    public String csv() {
        return cells(columns, List.of("opcode", "name"), Column::key).stream()
                .map(line -> line.stream().map(TableFormats::quoted).collect(joining(",", "", "\n")))
                .collect(joining());
    }

    /** A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first. */
    private static String quoted(String cell) {
        String text = FORMULA.matcher(cell).lookingAt() ? "'" + cell : cell;
        return text.contains(",") || text.contains("\"") || text.contains("\n")
                ? '"' + text.replace("\"", "\"\"") + '"'
                : text;
    }

    private List<List<String>> cells(List<Column> shown, List<String> firstHeadings, Function<Column, String> heading) {
        List<List<String>> lines = new ArrayList<>();
        lines.add(Stream.concat(firstHeadings.stream(), shown.stream().map(heading))
                .toList());
        rows.forEach(row -> lines.add(Stream.concat(
                        Stream.of(Long.toString(row.opcode()), row.name()),
                        shown.stream().map(row::text))
                .toList()));
        return lines;
    }

    public String json() {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            json.setPrettyPrinter(new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")));
            json.writeStartArray();
            for (Row row : rows) {
                json.writeStartObject();
                json.writeNumberField("opcode", row.opcode());
                json.writeStringField("name", row.name());
                for (Column column : columns) {
                    json.writeFieldName(column.key());
                    if (row.fields().get(column.key()) instanceof List<?> items)
                        json.writeArray(items.stream().map(Object::toString).toArray(String[]::new), 0, items.size());
                    else json.writeString(row.text(column));
                }
                json.writeEndObject();
            }
            json.writeEndArray();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text + "\n";
    }
}
