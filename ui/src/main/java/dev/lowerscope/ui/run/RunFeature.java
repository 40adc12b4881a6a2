package dev.lowerscope.ui.run;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ui.command.Command;
import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Menus;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.pane.PaneView;
import dev.lowerscope.ui.reduce.Failures;
import dev.lowerscope.ui.tools.ToolRunner;
import dev.lowerscope.ui.workspace.BottomPanel;
import dev.lowerscope.ui.workspace.Workspace;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.value.ObservableValue;
import org.kordamp.ikonli.feather.Feather;

/** Installs running: its commands, its panel, and the values beside each pane. */
public final class RunFeature {
    private RunFeature() {}

    public static void install(WorkspaceView window, Workspace.Attachment<ToolRunner> tools, Failures failures) {
        Consumer<Document> compareWithTheirs = tools.then(ToolRunner::compare);
        Workspace workspace = window.workspace();
        var models = workspace.attach(document -> new RunModel(document, window.services()));
        Runs runs = new Runs(workspace, models);
        Workspace.Attachment<RunInputs> inputs = runs.inputs();
        var margins = window.attach(panes -> panes.views().stream()
                .collect(Collectors.toMap(
                        PaneView::id, pane -> new ValuesView(panes, pane, models.of(panes.document())))));

        RunPanel panel = new RunPanel(runs, compareWithTheirs, failures);
        BottomPanel.PanelTab tab = window.bottom().add("Run", panel);
        Consumer<Document> reveal = document -> tab.select();
        Consumer<Document> run = reveal.andThen(inputs.then(RunInputs::runAfresh));
        failures.hear(document -> runs.evidence(document, tools, reveal));
        ObservableValue<Boolean> on = runs.ofCurrent(RunModel::on).orElse(false);

        Commands commands = window.commands(Section.RUN);
        Command start = commands.forSource("Run", "F9", run);
        Command stop = commands.forDocument("Stop Running", "Shift+F9", models.then(RunModel::stop))
                .enabledIf(on);
        commands.forSource("Run My Compiler's Output", "", compareWithTheirs.andThen(run));
        window.commands(Section.FOCUS).add("Run Panel", "Shortcut+F9", tab::focus);
        Runnable flip = () -> (on.getValue() ? stop : start).action().run();
        window.toolBar()
                .addMode(Menus.toggle(
                        "run",
                        "Run",
                        Feather.PLAY,
                        new Command("Run, and show values", "F9", flip, start.disabled(), on)));

        Commands steps = window.commands(Section.RUN_STEPS);
        steps.forDocument("Next Thread", "F4", models.then(model -> model.stepThread(true)))
                .enabledIf(on);
        steps.forDocument("Previous Thread", "Shift+F4", models.then(model -> model.stepThread(false)))
                .enabledIf(on);
        steps.forDocument("Next Visit", "F6", models.then(model -> model.stepVisit(true)))
                .enabledIf(on);
        steps.forDocument("Previous Visit", "Shift+F6", models.then(model -> model.stepVisit(false)))
                .enabledIf(on);
        Consumer<Document> lanes = document -> requireNonNull(
                        margins.of(document).get(document.cursor().at().pane()))
                .showLanesAtCaret();
        steps.forDocument("Show the Line in All Lanes", "Shortcut+Shift+I", lanes)
                .enabledIf(on);

        Commands files = window.commands(Section.RUN_INPUTS);
        files.forSource("Open Inputs…", "", reveal.andThen(inputs.then(RunInputs::open)));
        files.forDocument("Save Inputs…", "", inputs.then(RunInputs::save)).enabledIf(on);
        files.forSource("Make Up Other Inputs", "", reveal.andThen(inputs.then(RunInputs::makeUp)));
    }
}
