package dev.lowerscope.ui.workspace;

import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.Split;
import javafx.geometry.Orientation;
import javafx.scene.layout.StackPane;

/** One tab: the panes, with room for features in a side bar and on their right. */
final class DocumentView extends StackPane {
    final PanesView panes;
    final Split sideBar;
    final Split code;

    DocumentView(Document document, Services services) {
        Settings settings = services.settings();
        panes = new PanesView(document, services);
        sideBar = new Split(Orientation.VERTICAL, settings.of(Settings.Size.PASSES_SHARE));
        code = new Split(Orientation.HORIZONTAL, settings.of(Settings.Size.TEXT_SHARE), panes);
        Split all = new Split(Orientation.HORIZONTAL, settings.of(Settings.Size.SIDE_BAR_WIDTH), sideBar, code);
        getChildren().add(all);
        document.whileOpen(settings.of(Settings.Switch.SIDE_BAR), shown -> all.show(sideBar, shown));
    }
}
