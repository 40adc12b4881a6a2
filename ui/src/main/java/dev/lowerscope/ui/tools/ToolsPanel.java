package dev.lowerscope.ui.tools;

import dev.lowerscope.source.Words;
import dev.lowerscope.target.Tool;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.DoubleProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The user's own programs: how their compiler is called, which were found, and what the others would add. */
public final class ToolsPanel extends BorderPane {
    private static final List<Integer> TIME_LIMITS = List.of(10, 60, 300, 3600);

    private final Workspace workspace;
    private final Services services;
    private final Workspace.Attachment<ToolRunner> runners;
    private final TextField command = Widgets.withId("their-command", Widgets.styled(new TextField(), "their-command"));
    private final Hyperlink follow;
    private final GridPane programs = Widgets.withId("programs", Widgets.styled(new GridPane(), "facts", "programs"));

    public static void install(WorkspaceView window, Workspace.Attachment<ToolRunner> runners) {
        Workspace workspace = window.workspace();

        Commands runs = window.commands(Section.TOOL_RUNS);
        runs.forSource("Diff With My Compiler", "Shortcut+Shift+K", runners.then(ToolRunner::compare));
        runs.forSource("Show My Compiler's Passes", "Shortcut+Shift+L", runners.then(ToolRunner::trace));
        runs.forSource("Validate the Result", "Shortcut+Shift+V", runners.then(ToolRunner::validate));
        var tab = window.bottom().add("Tools", new ToolsPanel(workspace, runners));
        window.commands(Section.TOOL_SETUP).add("Programs and Command", "Shortcut+9", tab::focus);
        tab.onView().subscribe((was, now) -> {
            if (now) window.services().programs().search();
        });
    }

    private ToolsPanel(Workspace workspace, Workspace.Attachment<ToolRunner> runners) {
        this.workspace = workspace;
        this.runners = runners;
        services = workspace.services();
        follow = Widgets.link("Reset", () -> act(runner -> runner.ownCommand().set("")));
        Widgets.tooltip(follow, "Make the command follow the target and its options again");
        command.setAccessibleText("The call of your compiler");
        Widgets.tooltip(
                command,
                "Starts with llc or opt, which get the IR, or with dxc, which gets the HLSL. No shell is involved");
        command.setOnAction(event -> act(ToolRunner::compare));
        command.textProperty().subscribe((was, now) -> {
            if (command.isFocused()) act(runner -> runner.ownCommand().set(now.equals(suggested()) ? "" : now));
        });
        command.focusedProperty().subscribe((was, now) -> showCommand());
        HBox.setHgrow(command, Priority.ALWAYS);
        Node compare = action("compare-theirs", "Diff With Ours", "Show its output beside ours", ToolRunner::compare);
        String purpose = "Open the code after each of its passes in a new tab";
        Node trace = action("trace-theirs", "Show Passes", purpose, ToolRunner::trace);
        Node validate =
                action("validate", "Validate Ours", "Have your validator judge our result", ToolRunner::validate);
        HBox bar = Widgets.searchBar(
                Widgets.unshrunk("Your compiler", "muted"), command, follow, compare, trace, validate);
        bar.getChildren().forEach(part -> part.disableProperty().bind(workspace.lacksSource()));
        bar.getChildren().add(timeLimit());
        setTop(bar);
        setCenter(Widgets.scrolling(programs));
        workspace.comparison().subscribe(comparison -> showCommand());
        workspace.ofCurrent(document -> runners.of(document).ownCommand()).subscribe(own -> showCommand());
        services.programs().found().subscribe(this::showPrograms);
    }

    @Override
    public void requestFocus() {
        command.requestFocus();
    }

    private void act(Consumer<ToolRunner> action) {
        workspace.withCurrent(runners.then(action));
    }

    private Button action(String id, String text, String purpose, Consumer<ToolRunner> action) {
        Button button = Widgets.withId(id, Widgets.button(text, () -> act(action)));
        Widgets.tooltip(button, purpose);
        return button;
    }

    private String suggested() {
        Document document = workspace.current().get();
        if (document == null || !document.hasSource()) return "";
        return runners.of(document).suggestedCommand(document.shown());
    }

    private void showCommand() {
        Document document = workspace.current().get();
        String own = document == null ? "" : runners.of(document).ownCommand().get();
        Widgets.showIf(follow, !own.isEmpty());
        boolean beingCleared = command.isFocused() && command.getText().isEmpty();
        String wanted = own.isEmpty() ? suggested() : own;
        if (!beingCleared && !wanted.equals(command.getText())) command.setText(wanted);
    }

    private void showPrograms(Toolchain tools) {
        programs.getChildren().clear();
        Map<String, String> chosen = services.programs().chosen();
        for (Tool program : tools.wanted()) {
            Label name = Widgets.unshrunk(program.name(), "value");
            name.setGraphic(Widgets.styled(
                    new FontIcon(tools.has(program) ? Feather.CHECK_CIRCLE : Feather.MINUS_CIRCLE),
                    tools.has(program) ? "present" : "absent"));
            String path = chosen.get(program.name());
            String missing = path == null ? "Not found on the PATH" : path + " is no program";
            Label place = tools.has(program)
                    ? Widgets.label(String.valueOf(tools.found().get(program)), "value")
                    : Widgets.label(missing + ". It would " + program.purpose(), "muted");
            HBox choices = Widgets.row(
                    Widgets.link("Choose…", () -> services.programs().choose(program)));
            Runnable forget = () -> services.programs().use(program, null);
            if (path != null) choices.getChildren().add(Widgets.link("Use the PATH", forget));
            programs.addRow(programs.getRowCount(), name, place, choices);
        }

        showCommand();
    }

    private Node timeLimit() {
        DoubleProperty seconds = services.settings().of(Settings.Size.TOOL_SECONDS);
        Function<Integer, MenuItem> item =
                choice -> Widgets.item(Words.count(choice, "second"), () -> seconds.set(choice));
        MenuButton limit = Widgets.menu(
                "time-limit", "", () -> TIME_LIMITS.stream().map(item).toList());
        limit.textProperty().bind(seconds.map(value -> Words.count(value.longValue(), "second")));
        limit.setGraphic(new FontIcon(Feather.CLOCK));
        Widgets.tooltip(limit, "The time limit of a program");
        limit.setAccessibleText("Time limit");
        return limit;
    }
}
