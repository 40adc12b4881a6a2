package dev.lowerscope.ui.workspace;

import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.Split;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;

/** One tab: the panes, with room for features in a side bar and on their right. */
public final class DocumentView extends StackPane {
    private final Document document;
    private final PanesView panes;
    private final Split sideBar;
    private final Split code;

    DocumentView(Document document, Services services) {
        this.document = document;
        Settings settings = services.settings();
        panes = new PanesView(document, services);
        sideBar = new Split(Orientation.VERTICAL, settings.of(Settings.Size.PASSES_SHARE));
        code = new Split(Orientation.HORIZONTAL, settings.of(Settings.Size.TEXT_SHARE), panes);
        Split all = new Split(Orientation.HORIZONTAL, settings.of(Settings.Size.SIDE_BAR_WIDTH), sideBar, code);
        getChildren().add(all);
        follow(settings.of(Settings.Switch.SIDE_BAR), shown -> all.show(sideBar, shown));
    }

    public Document document() {
        return document;
    }

    public PanesView panes() {
        return panes;
    }

    /** Follows a setting until the document is closed. The settings outlive the tab, and would keep it alive. */
    public <T> void follow(ObservableValue<T> setting, Consumer<T> action) {
        document.onClose(setting.subscribe(action)::unsubscribe);
    }

    public <N extends Node> N addToSideBar(N part) {
        sideBar.show(part, true);
        return part;
    }

    public <N extends Node> N addBesidePanes(N part, ObservableValue<Boolean> shown) {
        follow(shown, on -> code.show(part, on));
        return part;
    }
}
