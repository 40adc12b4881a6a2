package dev.lowerscope.ui.command;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ui.widget.Widgets;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.event.ActionEvent;
import javafx.event.EventHandler;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCombination;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Makes JavaFX's menus from entries. */
public final class Menus {
    private Menus() {}

    public static MenuBar bar(List<MenuEntry.Group> groups) {
        MenuBar bar = new MenuBar();
        bar.setUseSystemMenuBar(true);
        for (MenuEntry.Group group : groups) {
            Menu menu = new Menu("_" + group.title());
            menu.getItems().setAll(items(group));
            // An inner menu may have changed. It has no shortcuts, which would be lost with its items.
            menu.setOnShowing(event -> menu.getItems().forEach(item -> {
                if (item instanceof Menu inner) fill(inner, (MenuEntry.Group) inner.getUserData());
            }));
            bar.getMenus().add(menu);
        }
        return bar;
    }

    /** For a menu besides the bar. An item with the same keys as the bar's would take them away from it. */
    public static List<MenuItem> itemsWithoutKeys(MenuEntry.Group group) {
        List<MenuItem> items = items(group);
        items.forEach(item -> item.setAccelerator(null));
        return items;
    }

    private static List<MenuItem> items(MenuEntry.Group group) {
        return group.entries().get().stream().map(Menus::item).toList();
    }

    private static void fill(Menu menu, MenuEntry.Group group) {
        menu.getItems().setAll(items(group));
        menu.setDisable(menu.getItems().isEmpty());
    }

    private static MenuItem item(MenuEntry entry) {
        if (entry instanceof MenuEntry.Command command) return item(command);
        if (!(entry instanceof MenuEntry.Group group)) return new SeparatorMenuItem();
        Menu menu = new Menu(group.title());
        menu.setUserData(group);
        fill(menu, group);
        return menu;
    }

    private static MenuItem item(MenuEntry.Command command) {
        ObservableValue<Boolean> checked = command.checked();
        MenuItem item = Widgets.item(command.title(), command.action());
        if (checked != null) {
            CheckMenuItem check = new CheckMenuItem(command.title());
            follow(command, checked, check.selectedProperty(), check::setOnAction);
            item = check;
        }
        if (!command.keys().isEmpty()) item.setAccelerator(KeyCombination.keyCombination(command.keys()));
        item.disableProperty().bind(command.enabled().map(enabled -> !enabled));
        return item;
    }

    /** A button for a command that switches something. */
    public static ToggleButton toggle(String id, String text, Ikon icon, MenuEntry.Command command) {
        ToggleButton toggle =
                Widgets.named(id, Widgets.toggle(text, command.title() + " (" + command.shortcut() + ")"));
        toggle.setGraphic(new FontIcon(icon));
        toggle.disableProperty().bind(command.enabled().map(enabled -> !enabled));
        follow(command, requireNonNull(command.checked()), toggle.selectedProperty(), toggle::setOnAction);
        return toggle;
    }

    /** A control ticks itself when it is used, but it is the command that knows whether it is on. */
    private static void follow(
            MenuEntry.Command command,
            ObservableValue<Boolean> checked,
            BooleanProperty selected,
            Consumer<EventHandler<ActionEvent>> onAction) {
        checked.subscribe(selected::set);
        onAction.accept(event -> {
            command.action().run();
            selected.set(checked.getValue());
        });
    }
}
