package dev.lowerscope.table;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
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

        public List<String> items(Column column) {
            Object field = fields.getOrDefault(column.key(), "");
            Collection<?> items = field instanceof Collection<?> several ? several : List.of(field);
            return items.stream()
                    .map(Object::toString)
                    .filter(item -> !item.isEmpty())
                    .toList();
        }
    }

    /** The columns after opcode and name. */
    List<Column> columns();

    List<Row> rows();

    /** The operation that a statement performs, declares or quotes, or that the intrinsic there maps to. */
    Optional<Row> rowOf(Statement statement);

    /** The same, but only an instruction uses anything. */
    default Optional<Row> rowUsedBy(Statement statement) {
        return statement.isInstruction() ? rowOf(statement) : Optional.empty();
    }

    /** The operation that a call uses without naming it, which is then worth showing beside it. */
    default Optional<Row> rowImpliedBy(Statement statement) {
        return rowUsedBy(statement).filter(row -> !statement.callee().startsWith(row.name()));
    }

    /** One labelled thing to know about a statement. */
    record Fact(String label, String value) {}

    /** What holds for the operation in this very statement, such as its operands by name, under the target's options. */
    default List<Fact> factsOf(Statement statement, Map<String, String> options) {
        return List.of();
    }

    /**
     * A line of LLVM IR that lowers to the operation, for the user to start from. Any declarations and types that it needs
     * stand on lines of their own.
     */
    default Optional<String> example(Row row) {
        return Optional.empty();
    }

    /** A way to narrow the table: the rows that one of the choices admits. */
    record Facet(String label, List<String> choices, BiPredicate<Row, String> admits) {
        public static Facet of(Column column, List<Row> rows) {
            List<String> choices = rows.stream()
                    .flatMap(row -> row.items(column).stream())
                    .distinct()
                    .sorted(String.CASE_INSENSITIVE_ORDER)
                    .toList();
            return new Facet(
                    column.label(), choices, (row, choice) -> row.items(column).contains(choice));
        }
    }

    /** Unless a table knows better, one for each column in which the same few values come again and again. */
    default List<Facet> facets() {
        List<Row> rows = rows();
        List<Facet> facets = new ArrayList<>();
        for (Column column : columns()) {
            Facet facet = Facet.of(column, rows);
            int cells = rows.stream().mapToInt(row -> row.items(column).size()).sum();
            boolean wordy = facet.choices().stream().anyMatch(choice -> choice.length() > 64);
            if (!facet.choices().isEmpty() && facet.choices().size() * 2 <= cells && !wordy) facets.add(facet);
        }
        return facets;
    }

    /** The table in formats of this target's own, by name. */
    default Map<String, Supplier<String>> exports() {
        return Map.of();
    }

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
        if ("name".startsWith(key) && contains(row.name(), text)) return true;
        return columns().stream()
                .filter(column -> column.key().toLowerCase(Locale.ROOT).startsWith(key))
                .anyMatch(column -> contains(row.text(column), text));
    }

    private static boolean contains(String text, String lowerCase) {
        return text.toLowerCase(Locale.ROOT).contains(lowerCase);
    }
}
