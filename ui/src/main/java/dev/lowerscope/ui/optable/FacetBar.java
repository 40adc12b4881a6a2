package dev.lowerscope.ui.optable;

import dev.lowerscope.table.OpTable;
import dev.lowerscope.ui.widget.MultiChoice;
import dev.lowerscope.ui.widget.Widgets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.application.Platform;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The filters of the op table: a menu of its facets, and a button for each that is in use. */
final class FacetBar extends HBox {
    private final OpTableModel model;
    private final MenuButton add = Widgets.menu("op-filter", "Filter", this::facets);
    private final Map<String, MultiChoice> inUse = new HashMap<>();

    FacetBar(OpTableModel model) {
        this.model = model;
        getStyleClass().add("row");
        add.setGraphic(new FontIcon(Feather.FILTER));
        getChildren().add(add);
        model.rows().subscribe((was, now) -> {
            if (model.hasPicks()) return;
            inUse.values().removeIf(choice -> !choice.isOpen() && getChildren().remove(choice));
        });
    }

    private List<MenuItem> facets() {
        return model.table().get().facets().stream()
                .map(facet -> Widgets.item(facet.label(), () -> open(facet)))
                .toList();
    }

    private void open(OpTable.Facet facet) {
        MultiChoice choice = inUse.computeIfAbsent(facet.label(), label -> button(facet));
        // It must have its place before a list can open under it.
        getScene().getRoot().applyCss();
        getScene().getRoot().layout();
        Platform.runLater(choice::open);
    }

    private MultiChoice button(OpTable.Facet facet) {
        MultiChoice choice =
                new MultiChoice(facet.label() + ": ", facet.choices(), picked -> model.pick(facet, picked));
        choice.onClosed(() -> {
            if (choice.isEmpty()) getChildren().remove(inUse.remove(facet.label()));
        });
        getChildren().add(getChildren().size() - 1, choice);
        return choice;
    }
}
