package dev.lowerscope.ui.stages;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.source.Words;
import dev.lowerscope.toolchain.PassLog;
import dev.lowerscope.ui.document.Lowering;
import dev.lowerscope.ui.widget.Icons;
import dev.lowerscope.ui.widget.Widgets;
import java.util.Locale;
import java.util.Optional;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;

/** What a log of passes has dumps of. The selected one's stages are on view. */
public final class UnitList extends BorderPane {
    private final ListView<PassLog.Unit> list = Widgets.named("units", Widgets.styled(new ListView<>(), "compact"));

    public UnitList(Lowering lowering) {
        TextField query = Widgets.searchField("unit-search", "Function");
        setTop(Widgets.styled(new HBox(query), "search-bar"));
        setCenter(list);
        setMinSize(0, 0);
        list.setAccessibleText("Functions");
        list.setPlaceholder(Widgets.label("No function matches", "muted"));
        Widgets.rows(list, UnitList::row, (unit, click) -> {});
        Widgets.steer(query, list.getSelectionModel(), list::scrollTo);
        list.getSelectionModel().selectedItemProperty().subscribe((was, unit) -> {
            if (unit != null) lowering.showUnit(unit);
        });
        Runnable fill = () -> Optional.ofNullable(lowering.logged().get()).ifPresent(logged -> {
            String wanted = query.getText().toLowerCase(Locale.ROOT);
            list.setItems(FXCollections.observableList(logged.log().units().stream()
                    .filter(unit -> unit.name().toLowerCase(Locale.ROOT).contains(wanted))
                    .toList()));
            list.getSelectionModel().select(list.getItems().indexOf(logged.unit()));
        });
        query.textProperty().subscribe((was, now) -> fill.run());
        lowering.logged().map(logged -> requireNonNull(logged).log()).subscribe(log -> fill.run());
    }

    @Override
    public void requestFocus() {
        list.requestFocus();
    }

    private static Node row(PassLog.Unit unit) {
        long changes =
                unit.dumps().stream().skip(1).filter(PassLog.Dump::changed).count();
        Label name = Widgets.label(unit.name(), "function-name");
        Icons.explain(
                name,
                () -> unit.name() + "\n" + Words.count(unit.dumps().size(), "stage") + ", " + changes
                        + " with a change");
        return Widgets.styled(
                new HBox(name, Widgets.spacer(), Widgets.rigid(Long.toString(changes), "count", "muted")), "row");
    }
}
