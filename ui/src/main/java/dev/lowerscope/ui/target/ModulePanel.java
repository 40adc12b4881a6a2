package dev.lowerscope.ui.target;

import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.ModuleTable;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** What the target has to say about the lowered module, a card for each table. */
public final class ModulePanel extends ScrollPane {
    /** Each cell is a node, so a table of thousands of rows would stall the window. */
    private static final int FIRST_ROWS = 100;

    private final Workspace workspace;
    private final FlowPane cards = Widgets.styled(new FlowPane(), "sheets");
    private @Nullable List<ModuleTable> shown;

    public static void install(WorkspaceView window) {
        var tab = window.bottom().add("Module", new ModulePanel(window.workspace()));
        window.commands(Section.FOCUS).add("Module", "Shortcut+7", tab::focus);
    }

    private ModulePanel(Workspace workspace) {
        this.workspace = workspace;
        setId("module");
        setContent(cards);
        setFitToWidth(true);
        cards.setRowValignment(VPos.TOP);
        workspace.comparison().subscribe(this::show);
    }

    private void show(@Nullable Comparison comparison) {
        List<ModuleTable> tables =
                comparison == null ? List.of() : comparison.lowered().outcome().moduleTables();
        if (tables.equals(shown)) return;
        shown = tables;
        cards.getChildren().clear();
        if (tables.isEmpty()) cards.getChildren().add(Widgets.label("No module has been lowered", "muted"));
        for (ModuleTable table : tables)
            if (!table.rows().isEmpty()) cards.getChildren().add(card(table));
    }

    private Node card(ModuleTable table) {
        GridPane grid = Widgets.styled(new GridPane(), "facts");
        List<Integer> used = IntStream.range(0, table.rows().get(0).size())
                .filter(i -> table.rows().stream().anyMatch(row -> !row.get(i).isEmpty()))
                .boxed()
                .toList();
        if (!table.columns().isEmpty())
            used.forEach(i -> grid.addRow(0, Widgets.unshrunk(table.columns().get(i), "muted")));
        VBox card = Widgets.styled(new VBox(Widgets.label(table.title(), "pane-title"), grid), "sheet");
        addRows(card, grid, 0, table.rows().size(), row -> {
            Stream<Node> cells = used.stream()
                    .map(i -> Widgets.unshrunk(
                            table.rows().get(row).get(i), table.columns().isEmpty() && i == 0 ? "muted" : "value"));
            return Stream.concat(cells, link(table.place(row))).toArray(Node[]::new);
        });
        return card;
    }

    private static void addRows(VBox card, GridPane grid, int from, int count, IntFunction<Node[]> row) {
        int to = Math.min(count, from + FIRST_ROWS);
        int first = grid.getRowCount() - from;
        for (int i = from; i < to; i++) grid.addRow(first + i, row.apply(i));
        card.getChildren().removeIf(Hyperlink.class::isInstance);
        Runnable more = () -> addRows(card, grid, to, count, row);
        if (to < count) card.getChildren().add(Widgets.link(Words.count(count - to, "more row"), more));
    }

    private Stream<Node> link(Span inSource) {
        Comparison comparison = workspace.comparison().getValue();
        if (!inSource.isKnown() || comparison == null) return Stream.empty();
        Span place = comparison.lowered().subject().locate(inSource);
        Runnable visit =
                () -> workspace.withCurrent(document -> document.cursor().jumpTo(place));
        return Stream.of(Widgets.link(
                comparison.lowered().subject().prefixOf(place) + "line "
                        + (place.file().lineOf(place.start()) + 1),
                visit));
    }
}
