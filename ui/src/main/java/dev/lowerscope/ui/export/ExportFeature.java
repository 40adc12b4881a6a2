package dev.lowerscope.ui.export;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Menus;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.workspace.Workspace;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.Set;
import org.kordamp.ikonli.feather.Feather;

/** The commands of {@link Exports}, in the File menu and under a button. */
public final class ExportFeature {
    private ExportFeature() {}

    public static void install(WorkspaceView window) {
        Workspace workspace = window.workspace();
        Exports exports = new Exports(workspace);
        Commands files = window.commands(Section.EXPORT);
        files.forDocument("Export After…", "Shortcut+E", document -> exports.stage(document, PaneId.AFTER));
        files.forDocument("Export Before…", "", document -> exports.stage(document, PaneId.BEFORE));
        var hasBinary = workspace
                .comparison()
                .map(shown -> requireNonNull(shown).lowered().outcome())
                .map(outcome -> outcome.binary() != null
                        || (outcome.target() != null
                                && !outcome.target().binarySteps().isEmpty()));
        files.forDocument("Export Binary…", "Shortcut+Shift+E", exports::binary).enabledIf(hasBinary);
        files.forDocument("Export Unified Diff…", "", exports::diff);
        files.forDocument("Export Web Page…", "", exports::html);
        window.commands(Section.COPY_OUT).forDocument("Copy After", "Shortcut+Shift+C", exports::copyStage);
        window.commands(Section.COPY_OUT).forSource("Copy Command Line", "", exports::copyCommandLine);
        var menu = window.menu("Export", Set.of(Section.EXPORT, Section.COPY_OUT)::contains);
        var button = Menus.button("export", Feather.DOWNLOAD, menu);
        button.disableProperty().bind(workspace.current().isNull());
        window.toolBar().addRight(button);
    }
}
