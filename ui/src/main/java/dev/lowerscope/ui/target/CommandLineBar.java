package dev.lowerscope.ui.target;

import dev.lowerscope.driver.Setup;
import dev.lowerscope.lit.RunLine;
import dev.lowerscope.source.Severity;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.Lowering;
import dev.lowerscope.ui.widget.Icons;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The command line that gives what After shows, and the source's RUN lines, which can set it. */
public final class CommandLineBar extends HBox {
    private static final int WIDEST_RUN_LINE = 110;

    private final Workspace workspace;
    private final MenuButton runLines =
            Widgets.named("run-lines", Widgets.styled(Widgets.menu("", this::runLines), "quiet"));

    public CommandLineBar(Workspace workspace) {
        this.workspace = workspace;
        Label command = Widgets.named("command-line", Widgets.label("", "command-line"));
        Icons.explain(command, command::getText);
        Button copy = Icons.button(
                Feather.COPY,
                "Copy the command line that gives what After shows",
                () -> workspace.withCurrent(workspace.exports()::copyCommandLine));
        getStyleClass().add("command-bar");
        setPickOnBounds(false);
        getChildren().addAll(Widgets.rigid(runLines), command, copy);
        workspace.spread().subscribe(spread -> {
            setVisible(spread != null && workspace.hasSource().getValue());
            showRunLine(spread == null ? null : spread.result());
            workspace.withCurrent(document -> command.setText(
                    document.viewpoint().commandLine(document.name().get())));
        });
    }

    private void showRunLine(Lowering.@Nullable Result result) {
        Widgets.showIf(runLines, result != null && !result.runLines().isEmpty());
        Optional<RunLine> followed = Optional.ofNullable(result).flatMap(Lowering.Result::followed);
        if (!runLines.isVisible()) return;
        List<String> unknown = followed.map(RunLine::unknown).orElse(List.of());
        runLines.setText(followed.map(line -> "RUN line " + (line.line() + 1)).orElse("RUN lines"));
        runLines.setGraphic(unknown.isEmpty() ? new FontIcon(Feather.TERMINAL) : Icons.of(Severity.WARNING));
        Icons.explain(
                runLines,
                followed.map(line -> "Set from: " + line.command())
                                .orElse("Set target, triple, passes and options from a RUN line")
                        + (unknown.isEmpty()
                                ? ""
                                : "\nLeft out, because Lowerscope does not have it: " + String.join(", ", unknown)));
    }

    private List<MenuItem> runLines() {
        Document document = workspace.current().get();
        Lowering.Result result =
                document == null ? null : document.lowering().result().get();
        if (document == null || result == null) return List.of();
        List<MenuItem> items = new ArrayList<>();
        for (RunLine line : result.runLines()) {
            String command = line.command().length() <= WIDEST_RUN_LINE
                    ? line.command()
                    : line.command().substring(0, WIDEST_RUN_LINE) + "…";
            // The first is the one that is followed unasked, also as it is edited.
            Setup setup = items.isEmpty() ? null : line.setup();
            items.add(Widgets.item(
                    (line.line() + 1) + ":  " + command,
                    () -> document.lowering().choose(setup)));
        }
        items.add(new SeparatorMenuItem());
        items.add(Widgets.item("Ignore the RUN Lines", () -> document.lowering().choose(Setup.DEFAULT)));
        return items;
    }
}
