package dev.lowerscope.ui.window;

import dev.lowerscope.ui.command.MenuEntry;
import dev.lowerscope.ui.command.Menus;
import dev.lowerscope.ui.target.TargetBar;
import dev.lowerscope.ui.widget.Icons;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Labeled;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The bar under the menu: what to lower for on the left, and how to look at it and take it away on the right. */
final class ToolStrip extends HBox {
    private static final PseudoClass ACTIVE = PseudoClass.getPseudoClass("selected");

    /** In a narrower window the buttons show only their icons. */
    private static final double ROOM_FOR_WORDS = 1250;

    ToolStrip(Workspace workspace, Catalog catalog, Palette palette) {
        getStyleClass().add("target-bar");
        MenuButton hide = menu("hide", Feather.EYE_OFF, catalog.filters);
        workspace.ofCurrent(document -> document.viewpoint().filter()).subscribe(filter -> {
            int hidden = filter == null ? 0 : filter.hidden().size();
            hide.setText(hidden == 0 ? "Hide" : "Hide " + hidden);
            hide.pseudoClassStateChanged(ACTIVE, hidden > 0);
        });
        MenuButton export = menu("export", Feather.DOWNLOAD, catalog.exports);
        Stream.of(hide, export)
                .forEach(button ->
                        button.disableProperty().bind(workspace.current().isNull()));

        BooleanProperty dark = workspace.settings().dark();
        Button theme = Icons.button(Feather.MOON, "Switch between light and dark", () -> dark.set(!dark.get()));
        dark.subscribe(isDark -> theme.setGraphic(new FontIcon(isDark ? Feather.SUN : Feather.MOON)));
        getChildren()
                .addAll(
                        Icons.button(Feather.FOLDER, "Open files", workspace::chooseAndOpen),
                        new TargetBar(workspace),
                        Widgets.spacer(),
                        Menus.toggle("diff", "Diff", Feather.COLUMNS, catalog.diff),
                        Menus.toggle("compare", "Compare", Feather.ANCHOR, catalog.compare),
                        Menus.toggle("show-graph", "Graph", Feather.GIT_MERGE, catalog.graph),
                        hide,
                        export,
                        Icons.button(Feather.COMMAND, "Find any command", () -> palette.open("")),
                        theme);
        ObservableValue<ContentDisplay> display = widthProperty()
                .map(width -> width.doubleValue() < ROOM_FOR_WORDS ? ContentDisplay.GRAPHIC_ONLY : ContentDisplay.LEFT);
        getChildren()
                .filtered(child -> child.getStyleClass().contains("quiet"))
                .forEach(button -> ((Labeled) button).contentDisplayProperty().bind(display));
    }

    private static MenuButton menu(String id, Ikon icon, MenuEntry.Group group) {
        MenuButton button = Widgets.named(
                id, Widgets.rigid(Widgets.styled(new MenuButton(group.title(), new FontIcon(icon)), "quiet")));
        Icons.explain(button, group.title());
        button.getItems().setAll(Menus.itemsWithoutKeys(group));
        return button;
    }
}
