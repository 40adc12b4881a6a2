package dev.lowerscope.table;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import dev.lowerscope.source.Words;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of an op table as text, CSV and JSON. */
public record TableFormats(List<OpTable.Column> columns, List<OpTable.Row> rows) {
    /** So few rows are shown with all their fields. */
    private static final int MOST_CARDS = 3;

    private static final Pattern FORMULA = Pattern.compile("[=+@]|-(?!\\d*$)");

    public String text() {
        if (rows.size() <= MOST_CARDS) return rows.stream().map(this::card).collect(joining("\n"));
        List<List<String>> lines = cells(
                columns.stream().filter(OpTable.Column::brief).toList(),
                List.of("Opcode", "Name"),
                OpTable.Column::label);
        int[] widths = IntStream.range(0, lines.get(0).size())
                .map(i -> lines.stream()
                        .mapToInt(line -> line.get(i).length())
                        .max()
                        .orElse(0))
                .toArray();
        return lines.stream()
                .map(line -> IntStream.range(0, widths.length)
                                .mapToObj(i -> Words.pad(line.get(i), -widths[i]))
                                .collect(joining("  "))
                                .stripTrailing()
                        + "\n")
                .collect(joining());
    }

    private String card(OpTable.Row row) {
        return columns.stream()
                .filter(column -> !row.text(column).isEmpty())
                .map(column -> "  " + Words.pad(column.label(), -13) + row.text(column) + "\n")
                .collect(joining("", row.opcode() + " " + row.name() + "\n", ""));
    }

    public String csv() {
        return cells(columns, List.of("opcode", "name"), OpTable.Column::key).stream()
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

    private List<List<String>> cells(
            List<OpTable.Column> shown,
            List<String> firstHeadings,
            java.util.function.Function<OpTable.Column, String> heading) {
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
            for (OpTable.Row row : rows) {
                json.writeStartObject();
                json.writeNumberField("opcode", row.opcode());
                json.writeStringField("name", row.name());
                for (OpTable.Column column : columns) {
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
