package dev.lowerscope.ui.files;

import dev.lowerscope.syntax.Language;
import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.lowering.Upstream;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Saver;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Opening, saving and closing, and what the window shows while nothing is open. */
public final class FilesFeature {
    private FilesFeature() {}

    public static void install(WorkspaceView window, Opener opener, List<Example> examples) {
        Commands open = window.commands(Section.OPEN);
        open.add("New", "Shortcut+N", opener::create);
        for (Language language : Language.values())
            open.add("New " + language.label() + " File", "", () -> opener.create(language));
        open.add("Open…", "Shortcut+O", opener::chooseAndOpen);
        open.submenu("Open Recent", window.services().settings().recent(), file -> file, opener::openRecent);
        open.submenu("Open Example", examples, Example::title, opener::open);
        Saver saver = new Saver(window.workspace());
        window.commands(Section.SAVE).forSource("Save", "Shortcut+S", saver::save);
        window.commands(Section.SAVE).forSource("Save As…", "Shortcut+Shift+S", saver::saveAs);
        window.commands(Section.CLOSE).forDocument("Close", "Shortcut+W", saver::close);
        window.onOpen(panes -> {
            Hyperlink edit = Widgets.link(
                    "Open to edit",
                    () -> opener.open(panes.document()
                            .shown()
                            .lowered()
                            .subject()
                            .upstream()
                            .files()));
            panes.view(PaneId.SOURCE).header().getChildren().add(edit);
            panes.document()
                    .panes()
                    .comparison()
                    .subscribe(shown -> Widgets.showIf(
                            edit,
                            shown.lowered().subject().upstream() instanceof Upstream.Named named
                                    && named.found().file() != null));
        });
        window.toolBar().addLeft(Widgets.iconButton(Feather.FOLDER, "Open files", opener::chooseAndOpen));
        window.showWhenEmpty(new WelcomeView(opener, examples));
        acceptDrops(window, opener::open);
    }

    /** Files can be dropped anywhere. Filters, not handlers, so that no control under the pointer can take the drop for itself. */
    private static void acceptDrops(StackPane root, Consumer<List<Path>> dropped) {
        Label hint = Widgets.label("Drop to open", "headline");
        hint.setGraphic(new FontIcon(Feather.DOWNLOAD));
        StackPane overlay = Widgets.styled(new StackPane(hint), "drop-overlay");
        overlay.setMouseTransparent(true);
        overlay.setVisible(false);
        overlay.setViewOrder(-1);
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
