package dev.lowerscope.ui.window;

import dev.lowerscope.ui.widget.Widgets;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Lets files be dropped anywhere on the window, and says so while they hover. */
final class DropFeature {
    private DropFeature() {}

    /** Filters, not handlers, so that no control under the pointer can take the drop for itself. */
    static void attach(StackPane root, Consumer<List<Path>> dropped) {
        Label hint = Widgets.label("Drop to open", "headline");
        hint.setGraphic(new FontIcon(Feather.DOWNLOAD));
        StackPane overlay = Widgets.styled(new StackPane(hint), "drop-overlay");
        overlay.setMouseTransparent(true);
        overlay.setVisible(false);
        root.getChildren().add(overlay);
        root.addEventFilter(DragEvent.DRAG_OVER, event -> {
            if (!event.getDragboard().hasFiles()) return;
            event.acceptTransferModes(TransferMode.COPY);
            overlay.setVisible(true);
            event.consume();
        });
        root.addEventHandler(DragEvent.DRAG_EXITED, event -> overlay.setVisible(false));
        root.addEventFilter(DragEvent.DRAG_DROPPED, event -> {
            if (!event.getDragboard().hasFiles()) return;
            List<Path> paths =
                    event.getDragboard().getFiles().stream().map(File::toPath).toList();
            overlay.setVisible(false);
            event.setDropCompleted(true);
            event.consume();
            dropped.accept(paths);
        });
    }
}
