package dev.lowerscope.ui.workspace;

import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.pane.PanesView;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.Split;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Orientation;
import javafx.scene.layout.StackPane;

/** One tab: the panes, with room for features in a side bar and on their right. The code gets the room first. */
final class DocumentView extends StackPane {
    /** What a pane should have, in characters: its code, and its gutter and bars. */
    private static final int LEAST_COLUMNS = 52 + 9;

    /** Of the code's font, as a share of its size. */
    private static final double CHARACTER_WIDTH = 0.6;

    final PanesView panes;
    final Split sideBar;
    final Split code;
    final BooleanProperty showsSideBar = new SimpleBooleanProperty();

    private final Settings settings;
    private final Split all;
    private boolean insisted;

    DocumentView(Document document, Services services) {
        settings = services.settings();
        panes = new PanesView(document, services);
        sideBar = new Split(Orientation.VERTICAL, settings.of(Settings.Size.PASSES_SHARE));
        code = new Split(Orientation.HORIZONTAL, settings.of(Settings.Size.TEXT_SHARE), panes);
        all = new Split(Orientation.HORIZONTAL, settings.of(Settings.Size.SIDE_BAR_WIDTH), sideBar, code);
        getChildren().add(all);
        Stream.of(settings.of(Settings.Switch.SIDE_BAR), settings.of(Settings.Size.FONT))
                .forEach(setting -> document.whileOpen(setting, now -> arrange()));
        // Not in the middle of a layout.
        widthProperty().subscribe((was, now) -> Platform.runLater(this::arrange));
        code.getItems().subscribe(this::arrange);
        panes.onShown(otherRows -> arrange());
    }

    /** A side bar that the user asks for stays, however little room it leaves. */
    void showSideBar(boolean wanted) {
        insisted = wanted;
        settings.of(Settings.Switch.SIDE_BAR).set(wanted);
        arrange();
    }

    private void arrange() {
        double share = code.getItems().size() > 1
                ? settings.of(Settings.Size.TEXT_SHARE).get()
                : 1;
        double needed = LEAST_COLUMNS
                * CHARACTER_WIDTH
                * settings.of(Settings.Size.FONT).get()
                * panes.document().shown().panes().size()
                / share;
        double width =
                getWidth() > 0 ? getWidth() : settings.of(Settings.Size.WIDTH).get();
        boolean roomy = width - settings.of(Settings.Size.SIDE_BAR_WIDTH).get() >= needed;
        showsSideBar.set(settings.of(Settings.Switch.SIDE_BAR).get() && (roomy || insisted));
        all.show(sideBar, showsSideBar.get());
        panes.setCramped(share < 1 && width < needed);
    }
}
