package dev.lowerscope.ui.optable;

import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.target.Target;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The op table of the document in front, narrowed by a query, by facets and by use. */
public final class OpTableModel {
    private final Workspace workspace;
    private final Background.Latest counting;
    private final ObjectProperty<OpTable> table = new SimpleObjectProperty<>();
    private final StringProperty query = new SimpleStringProperty("");
    private final BooleanProperty usedOnly = new SimpleBooleanProperty();
    private final BooleanProperty watched = new SimpleBooleanProperty();
    private final Map<OpTable.Facet, Set<String>> picks = new HashMap<>();
    private final ObjectProperty<Map<OpTable.Row, List<Integer>>> uses = new SimpleObjectProperty<>(Map.of());
    private final ObjectProperty<List<OpTable.Row>> rows = new SimpleObjectProperty<>(List.of());

    public OpTableModel(Workspace workspace) {
        this.workspace = workspace;
        Services services = workspace.services();
        counting = services.background().new Latest();
        table.subscribe((was, now) -> {
            picks.clear();
            narrow();
        });
        query.subscribe((was, now) -> narrow());
        usedOnly.subscribe((was, now) -> narrow());
        watched.subscribe((was, now) -> follow());
        services.targets().tables().subscribe((was, now) -> follow());
        workspace.comparison().subscribe(comparison -> follow());
    }

    public ReadOnlyObjectProperty<OpTable> table() {
        return table;
    }

    public StringProperty query() {
        return query;
    }

    public BooleanProperty usedOnly() {
        return usedOnly;
    }

    /** The document is followed only while this is set, since counting the uses reads the whole listing. */
    public BooleanProperty watched() {
        return watched;
    }

    /** For each row that is used, the lines of After that use it. */
    public ReadOnlyObjectProperty<Map<OpTable.Row, List<Integer>>> uses() {
        return uses;
    }

    public List<Integer> usesOf(OpTable.Row row) {
        return uses.get().getOrDefault(row, List.of());
    }

    public ReadOnlyObjectProperty<List<OpTable.Row>> rows() {
        return rows;
    }

    /** A row must be admitted by one pick of every facet that has any. */
    public void pick(OpTable.Facet facet, Set<String> choices) {
        if (choices.isEmpty()) picks.remove(facet);
        else picks.put(facet, choices);
        narrow();
    }

    /** Drops the query, and whatever else narrows the table. */
    public void showAll() {
        query.set("");
        usedOnly.set(false);
        picks.clear();
        narrow();
    }

    public boolean hasPicks() {
        return !picks.isEmpty();
    }

    /** Goes to the use after the one that the caret is at, or round to the first. */
    public void goToNextUse(OpTable.Row row) {
        List<Integer> lines = usesOf(row);
        if (lines.isEmpty()) return;
        workspace.withCurrent(document -> {
            Cursor.Position at = document.cursor().at();
            int passed = at.pane() == PaneId.AFTER ? at.line() : -1;
            int next = lines.stream().filter(line -> line > passed).findFirst().orElse(lines.get(0));
            document.cursor().goTo(PaneId.AFTER, next, false);
        });
    }

    private void follow() {
        if (!watched.get() && table.get() != null) return;
        Document document = workspace.current().get();
        Target target = document == null ? null : document.lowering().target().orElse(null);
        OpTable current = workspace.services().targets().tables().get().table(target);
        table.set(current);
        if (!watched.get()) return;
        Page page = document == null ? null : document.shown().after().page();
        counting.run(() -> page == null ? Map.<OpTable.Row, List<Integer>>of() : count(current, page), counted -> {
            uses.set(counted);
            if (usedOnly.get()) narrow();
        });
    }

    private static Map<OpTable.Row, List<Integer>> count(OpTable table, Page page) {
        Map<OpTable.Row, List<Integer>> found = new HashMap<>();
        page.statements().forEach(statement -> {
            Cancellation.check();
            Optional<OpTable.Row> row = table.rowUsedBy(statement);
            if (row.isPresent())
                found.computeIfAbsent(row.get(), unused -> new ArrayList<>()).add(page.firstLine(statement));
        });
        return found;
    }

    private void narrow() {
        rows.set(table.get().search(query.get()).stream()
                .filter(row -> !usedOnly.get() || uses.get().containsKey(row))
                .filter(row -> picks.entrySet().stream()
                        .allMatch(pick -> pick.getValue().stream()
                                .anyMatch(choice -> pick.getKey().admits().test(row, choice))))
                .toList());
    }
}
