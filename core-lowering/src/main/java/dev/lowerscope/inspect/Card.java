package dev.lowerscope.inspect;

import dev.lowerscope.table.OpTable;
import java.util.Comparator;
import java.util.List;

/**
 * What there is to say about one thing.
 *
 * @param code lines that show it, in the notation of the page that it is on
 * @param here what holds at this very place
 * @param always what holds wherever it is
 */
public record Card(
        String title, String subtitle, List<String> code, List<OpTable.Fact> here, List<OpTable.Fact> always) {
    /** The card of a row, with what the table's own columns don't show first. */
    public static Card of(OpTable table, OpTable.Row row, List<OpTable.Fact> here) {
        List<OpTable.Fact> always = table.columns().stream()
                .sorted(Comparator.comparing(OpTable.Column::brief))
                .map(column -> new OpTable.Fact(column.label(), listed(row.items(column))))
                .filter(fact -> !fact.value().isEmpty())
                .toList();
        return new Card(row.name(), row.opcode() < 0 ? "" : "opcode " + row.opcode(), List.of(), here, always);
    }

    /** Items that are phrases of their own get a line each. */
    private static String listed(List<String> items) {
        return String.join(
                items.stream().anyMatch(item -> item.contains(": ") || item.contains(", ")) ? "\n" : ", ", items);
    }
}
