package dev.lowerscope.table;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A table with one row for each of a target's operations, which are of type {@code T}. */
public abstract class ListedTable<T> implements OpTable {
    private final List<Column> columns = new ArrayList<>();

    /** What each column shows of an operation: a collection as a list of strings, anything else as one string. */
    private final Map<String, Function<T, ?>> getters = new HashMap<>();

    private final List<Row> rows = new ArrayList<>();
    private final IdentityHashMap<T, Row> rowsByOp = new IdentityHashMap<>();

    /** Adds a column of the table. All columns come before the first row. */
    protected final void column(String key, String label, Function<T, ?> value) {
        columns.add(new Column(key, label, true));
        getters.put(key, value);
    }

    /** Adds a column that only an operation's card and the exports show. */
    protected final void detail(String key, String label, Function<T, ?> value) {
        columns.add(new Column(key, label, false));
        getters.put(key, value);
    }

    protected final void add(T op, long opcode, String name, boolean fromUser) {
        Map<String, Object> fields = new HashMap<>();
        getters.forEach((key, getter) -> {
            Object value = getter.apply(op);
            fields.put(key, value instanceof Collection<?> items ? strings(items) : value.toString());
        });
        Row row = new Row(opcode, name, Map.copyOf(fields), fromUser);
        rows.add(row);
        rowsByOp.put(op, row);
    }

    protected static List<String> strings(Collection<?> items) {
        return items.stream().map(Object::toString).toList();
    }

    protected final Row row(T op) {
        return requireNonNull(rowsByOp.get(op));
    }

    @Override
    public final List<Column> columns() {
        return Collections.unmodifiableList(columns);
    }

    @Override
    public final List<Row> rows() {
        return Collections.unmodifiableList(rows);
    }
}
