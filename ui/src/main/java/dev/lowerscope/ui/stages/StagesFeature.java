package dev.lowerscope.ui.stages;

import dev.lowerscope.ui.command.Command;
import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Menus;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.document.PanesModel;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import org.kordamp.ikonli.feather.Feather;

/** The pass list, stepping from stage to stage, and pinning a result. */
public final class StagesFeature {
    private StagesFeature() {}

    public static void install(WorkspaceView window) {
        BooleanProperty hideIdle = window.services().settings().of(Settings.Switch.HIDE_IDLE_PASSES);
        window.commands(Section.LAYOUT).toggle("Hide Idle Passes", "", hideIdle);
        window.addToSideBar("Passes", "Shortcut+1", document -> new PassList(document, hideIdle));

        BiFunction<PaneId, Boolean, Consumer<Document>> step =
                (pane, forward) -> document -> document.panes().step(pane, forward, hideIdle.get());
        Commands stages = window.commands(Section.STAGES);
        stages.forDocument("Next Stage as After", "Alt+Down", step.apply(PaneId.AFTER, true));
        stages.forDocument("Previous Stage as After", "Alt+Up", step.apply(PaneId.AFTER, false));
        stages.forDocument("Next Stage as Before", "Alt+Page Down", step.apply(PaneId.BEFORE, true));
        stages.forDocument("Previous Stage as Before", "Alt+Page Up", step.apply(PaneId.BEFORE, false));

        Commands modes = window.commands(Section.MODES);
        Command pin = modes.toggle("Pin After as Before", "Shortcut+K", PanesModel::pinned, (document, on) -> {
            if (document.panes().pin(on))
                window.services().say("Pinned as Before. Now choose another target, option or pass");
        });
        pin.disabled().bind(window.workspace().lacksSource());
        window.toolBar().addMode(Menus.toggle("pin", "Pin", Feather.ANCHOR, pin));
    }
}
