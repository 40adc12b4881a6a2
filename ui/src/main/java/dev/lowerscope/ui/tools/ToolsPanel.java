package dev.lowerscope.ui.tools;

import dev.lowerscope.source.Words;
import dev.lowerscope.target.Program;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.Icons;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.ToolRunner;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The user's own programs: how their compiler is called, which were found, and what the others would add. */
public final class ToolsPanel extends BorderPane {
    private final Workspace workspace;
    private final TextField command = Widgets.named("their-command", Widgets.styled(new TextField(), "their-command"));
    private final Hyperlink follow;
    private final GridPane programs = Widgets.named("programs", Widgets.styled(new GridPane(), "facts", "programs"));

    public ToolsPanel(Workspace workspace, ObservableValue<Boolean> onView) {
        this.workspace = workspace;
        follow = Widgets.link("Reset", () -> act(opinion -> opinion.ownCommand().set("")));
        Icons.explain(follow, "Make the command follow the target and its options again");
        command.setAccessibleText("The call of your compiler");
        Icons.explain(command, "Starts with llc or opt. The source is its standard input, and no shell is involved");
        command.setOnAction(event -> act(ToolRunner::compare));
        command.textProperty().subscribe((was, now) -> {
            if (command.isFocused()) act(opinion -> opinion.ownCommand().set(now.equals(suggested()) ? "" : now));
        });
        command.focusedProperty().subscribe((was, now) -> showCommand());
        HBox.setHgrow(command, Priority.ALWAYS);
        HBox bar = Widgets.styled(
                new HBox(
                        Widgets.rigid("Your compiler", "muted"),
                        command,
                        follow,
                        action("compare-theirs", "Compare", "Show its output beside ours", ToolRunner::compare),
                        action(
                                "trace-theirs",
                                "Show Passes",
                                "Open the code after each of its passes in a new tab",
                                ToolRunner::trace),
                        action(
                                "validate",
                                "Validate Ours",
                                "Have your validator judge our result",
                                ToolRunner::validate)),
                "search-bar");
        bar.getChildren()
                .forEach(part ->
                        part.disableProperty().bind(workspace.hasSource().map(has -> !has)));
        bar.getChildren().add(timeLimit());
        setTop(bar);
        setCenter(Widgets.scrolling(programs));
        workspace.spread().subscribe(spread -> showCommand());
        workspace
                .ofCurrent(document -> workspace.opinionOf(document).ownCommand())
                .subscribe(own -> showCommand());
        workspace.tools().found().subscribe(this::showPrograms);
        onView.subscribe((was, now) -> {
            if (now) workspace.tools().search();
        });
    }

    @Override
    public void requestFocus() {
        command.requestFocus();
    }

    private void act(Consumer<ToolRunner> action) {
        workspace.withCurrent(document -> action.accept(workspace.opinionOf(document)));
    }

    private Button action(String id, String text, String purpose, Consumer<ToolRunner> action) {
        Button button = Widgets.named(id, Widgets.button(text, () -> act(action)));
        Icons.explain(button, purpose);
        return button;
    }

    private String suggested() {
        Document document = workspace.current().get();
        Comparison spread = workspace.spread().getValue();
        return document == null || spread == null || document.isLog()
                ? ""
                : workspace.opinionOf(document).suggestedCommand(spread);
    }

    private void showCommand() {
        Document document = workspace.current().get();
        String own = document == null
                ? ""
                : workspace.opinionOf(document).ownCommand().get();
        Widgets.showIf(follow, !own.isEmpty());
        boolean beingCleared = command.isFocused() && command.getText().isEmpty();
        String wanted = own.isEmpty() ? suggested() : own;
        if (!beingCleared && !wanted.equals(command.getText())) command.setText(wanted);
    }

    private void showPrograms(Toolchain tools) {
        programs.getChildren().clear();
        Map<String, String> chosen = workspace.tools().chosen();
        for (Program program : tools.wanted()) {
            Label name = Widgets.rigid(program.name(), "value");
            name.setGraphic(Widgets.styled(
                    new FontIcon(tools.has(program) ? Feather.CHECK_CIRCLE : Feather.MINUS_CIRCLE),
                    tools.has(program) ? "present" : "absent"));
            String path = chosen.get(program.name());
            String missing = path == null ? "Not found on the PATH" : path + " is no program";
            Label place = tools.has(program)
                    ? Widgets.label(String.valueOf(tools.found().get(program)), "value")
                    : Widgets.label(missing + ". It would " + program.purpose(), "muted");
            HBox choices = Widgets.styled(
                    new HBox(Widgets.link("Choose…", () -> workspace.tools().choose(program))), "row");
            if (path != null)
                choices.getChildren()
                        .add(Widgets.link(
                                "Use the PATH", () -> workspace.tools().use(program, null)));
            programs.addRow(programs.getRowCount(), name, place, choices);
        }

        showCommand();
    }

    private Node timeLimit() {
        DoubleProperty seconds = workspace.settings().of(Settings.Size.TOOL_SECONDS);
        MenuButton limit = Widgets.styled(
                Widgets.menu(
                        "",
                        () -> Stream.of(10, 60, 300, 3600)
                                .map(choice -> Widgets.item(Words.count(choice, "second"), () -> seconds.set(choice)))
                                .toList()),
                "quiet");
        limit.textProperty().bind(seconds.map(value -> Words.count(value.longValue(), "second")));
        limit.setGraphic(new FontIcon(Feather.CLOCK));
        Icons.explain(limit, "The time limit of a program");
        limit.setAccessibleText("Time limit");
        return Widgets.rigid(limit);
    }
}
