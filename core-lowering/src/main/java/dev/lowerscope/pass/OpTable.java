package dev.lowerscope.pass;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.source.Words;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A target's operations, as the browser and the exports see them. */
public interface OpTable {
    /** {@code key} names the field in JSON and CSV. The short ones make up the table; all are on an op's card. */
    record Column(String key, String label, boolean brief) {}

    /** An operation. A field is a string or a list of strings. */
    record Row(long opcode, String name, Map<String, Object> fields, boolean fromUser) {
        public String text(Column column) {
            Object field = fields.getOrDefault(column.key(), "");
            return field instanceof Collection<?> items ? Spelling.list(items) : field.toString();
        }
    }

    /** The columns after opcode and name. */
    List<Column> columns();

    List<Row> rows();

    /** The operation that a line of code performs, or that the intrinsic called there maps to. */
    Optional<Row> rowOnLine(String line);

    /** One labelled thing to know about a line. */
    record Fact(String label, String value) {}

    /** What holds for the operation on this very line, such as its operands by name, under the target's options. */
    default List<Fact> factsOnLine(String line, Map<String, String> options) {
        return List.of();
    }

    /** A line of LLVM IR that lowers to the operation, for the user to start from. */
    default Optional<String> example(Row row) {
        return Optional.empty();
    }

    /** The table in formats of this target's own, by name. */
    Map<String, Supplier<String>> exports();

    /**
     * The rows that match every word of the query. A number matches the opcode, {@code key:text} one column, and any other
     * word any column. Those whose name matches come first.
     */
    default List<Row> search(String query) {
        String wanted = query.strip().toLowerCase(Locale.ROOT);
        List<String> words = Words.split(wanted, "\\s+");
        return rows().stream()
                .filter(row -> words.stream().allMatch(word -> matches(row, word)))
                .sorted(Comparator.comparing((Row row) -> !row.name().equalsIgnoreCase(wanted))
                        .thenComparing(row -> !contains(row.name(), wanted)))
                .toList();
    }

    private boolean matches(Row row, String word) {
        if (word.chars().allMatch(Character::isDigit))
            return Long.toString(row.opcode()).equals(word);
        int colon = word.indexOf(':');
        String key = word.substring(0, Math.max(0, colon));
        String text = word.substring(colon + 1);
        return ("name".startsWith(key) && contains(row.name(), text))
                || columns().stream()
                        .anyMatch(
                                column -> column.key().toLowerCase(Locale.ROOT).startsWith(key)
                                        && contains(row.text(column), text));
    }

    private static boolean contains(String text, String lowerCase) {
        return text.toLowerCase(Locale.ROOT).contains(lowerCase);
    }
}
