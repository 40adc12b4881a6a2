package dev.lowerscope.ui.command;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ui.widget.Widgets;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.event.ActionEvent;
import javafx.event.EventHandler;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuButton;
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
        if (entry instanceof Command command) return item(command);
        if (!(entry instanceof MenuEntry.Group group)) return new SeparatorMenuItem();
        Menu menu = new Menu(group.title());
        menu.setUserData(group);
        fill(menu, group);
        return menu;
    }

    private static MenuItem item(Command command) {

        MenuItem item = Widgets.item(command.title(), command.action());
        if (command.checked() != null) {
            CheckMenuItem check = new CheckMenuItem(command.title());
            check.setOnAction(follow(command, check.selectedProperty()));
            item = check;
        }
        if (!command.keys().isEmpty()) item.setAccelerator(KeyCombination.keyCombination(command.keys()));
        item.disableProperty().bind(command.disabled());
        return item;
    }

    /** A button for a command that switches something. */
    public static ToggleButton toggle(String id, String text, Ikon icon, Command command) {
        ToggleButton toggle = Widgets.toggle(id, text, command.title() + " (" + command.shortcut() + ")");
        toggle.setGraphic(new FontIcon(icon));
        toggle.disableProperty().bind(command.disabled());
        toggle.setOnAction(follow(command, toggle.selectedProperty()));
        return toggle;
    }

    /** A button that opens a group, to which features can add until it is first used. */
    public static MenuButton button(String id, Ikon icon, MenuEntry.Group group) {
        MenuButton button = Widgets.menu(id, group.title(), List::of);
        button.setGraphic(new FontIcon(icon));
        Widgets.tooltip(button, group.title());
        button.setOnShowing(event -> {
            if (button.getItems().isEmpty()) button.getItems().setAll(itemsWithoutKeys(group));
        });
        return button;
    }

    /** A control ticks itself when it is used, but it is the command that knows whether it is on. */
    private static EventHandler<ActionEvent> follow(Command command, BooleanProperty selected) {
        ObservableValue<Boolean> checked = requireNonNull(command.checked());
        checked.subscribe(selected::set);
        return event -> {
            command.action().run();
            selected.set(checked.getValue());
        };
    }
}
