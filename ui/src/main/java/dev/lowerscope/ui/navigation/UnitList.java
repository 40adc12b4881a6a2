package dev.lowerscope.ui.navigation;

import dev.lowerscope.source.Words;
import dev.lowerscope.toolchain.PassLog;
import dev.lowerscope.ui.lowering.LogUnit;
import dev.lowerscope.ui.lowering.Lowering;
import dev.lowerscope.ui.widget.ItemList;
import dev.lowerscope.ui.widget.Widgets;
import java.util.Locale;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;

/** What a log of passes has dumps of. The selected one's stages are on view. */
final class UnitList extends BorderPane {
    private final ItemList<PassLog.Unit> list =
            Widgets.styled(new ItemList<>("units", "Functions", "No function matches", UnitList::row), "compact");

    UnitList(Lowering lowering) {
        TextField query = Widgets.searchField("unit-search", "Function");
        setTop(Widgets.searchBar(query));
        setCenter(list);
        setMinSize(0, 0);

        Widgets.forwardArrows(query, list.getSelectionModel(), list::scrollTo);
        list.getSelectionModel().selectedItemProperty().subscribe((was, unit) -> {
            if (unit != null) lowering.showUnit(unit);
        });
        Runnable fill = () -> {
            if (!(lowering.input().get() instanceof LogUnit logged)) return;
            String wanted = query.getText().toLowerCase(Locale.ROOT);
            list.setItems(FXCollections.observableList(logged.log().units().stream()
                    .filter(unit -> unit.name().toLowerCase(Locale.ROOT).contains(wanted))
                    .toList()));
            list.getSelectionModel().select(list.getItems().indexOf(logged.unit()));
        };
        query.textProperty().subscribe((was, now) -> fill.run());
        lowering.input()
                .map(input -> input instanceof LogUnit logged ? logged.log() : input)
                .subscribe(log -> fill.run());
    }

    private static Node row(PassLog.Unit unit) {
        long changes =
                unit.dumps().stream().skip(1).filter(PassLog.Dump::changed).count();
        Label name = Widgets.label(unit.name(), "function-name");
        String stages = Words.count(unit.dumps().size(), "stage");
        Widgets.tooltip(name, () -> unit.name() + "\n" + stages + ", " + changes + " with a change");
        return Widgets.row(name, Widgets.spacer(), Widgets.unshrunk(Long.toString(changes), "count", "muted"));
    }
}
