package dev.lowerscope.ui.window;

import dev.lowerscope.ui.command.Command;
import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Menus;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.WorkspaceView;
import javafx.beans.property.DoubleProperty;
import javafx.scene.control.Button;
import javafx.scene.input.ScrollEvent;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The theme, the size of the code's font, and which parts of the window are shown. */
final class AppearanceFeature {
    private AppearanceFeature() {}

    static void install(WorkspaceView window) {
        Settings settings = window.services().settings();
        window.commands(Section.LAYOUT).toggle("Word Wrap", "Shortcut+Shift+W", settings.of(Settings.Switch.WORD_WRAP));
        Command sideBar = window.commands(Section.LAYOUT).add(window.sideBarSwitch());
        window.toolBar().addFirst(Menus.toggle("side-bar", "", Feather.SIDEBAR, sideBar));
        window.commands(Section.LAYOUT).toggle("Bottom Panel", "Shortcut+J", settings.of(Settings.Switch.BOTTOM_PANEL));
        DoubleProperty font = settings.of(Settings.Size.FONT);
        Commands appearance = window.commands(Section.APPEARANCE);
        appearance.add("Larger Font", "Shortcut+Equals", () -> settings.zoom(1));
        appearance.add("Smaller Font", "Shortcut+Minus", () -> settings.zoom(-1));
        appearance.add("Normal Font", "Shortcut+0", () -> font.set(Settings.DEFAULT_FONT_SIZE));
        Command dark = appearance.toggle("Dark Theme", "Shortcut+Shift+T", settings.dark());
        Button theme = Widgets.iconButton(Feather.MOON, "Switch between light and dark", dark.action());
        settings.dark().subscribe(isDark -> theme.setGraphic(new FontIcon(isDark ? Feather.SUN : Feather.MOON)));
        window.toolBar().addRight(theme);
        window.onOpen(panes -> panes.views().forEach(pane -> {
            panes.document().whileOpen(font, size -> pane.body().setStyle("-fx-font-size: " + size + "px;"));
            pane.addEventFilter(ScrollEvent.SCROLL, event -> {
                if (!event.isShortcutDown()) return;
                settings.zoom(Math.signum(event.getDeltaY()));
                event.consume();
            });
        }));
    }
}
