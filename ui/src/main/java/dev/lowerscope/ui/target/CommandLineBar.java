package dev.lowerscope.ui.target;

import dev.lowerscope.driver.Setup;
import dev.lowerscope.lit.RunLine;
import dev.lowerscope.source.Severity;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.export.Exports;
import dev.lowerscope.ui.lowering.Result;
import dev.lowerscope.ui.widget.Texts;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The command line that gives what After shows, and the source's RUN lines, which can set it. */
public final class CommandLineBar extends HBox {
    private static final int WIDEST_RUN_LINE = 110;

    private final Workspace workspace;
    private final MenuButton runLines = Widgets.menu("run-lines", "", this::runLines);

    public static void install(WorkspaceView window) {
        window.bottom().addBesideTabs(new CommandLineBar(window.workspace()));
    }

    private CommandLineBar(Workspace workspace) {
        this.workspace = workspace;
        Label command = Widgets.withId("command-line", Widgets.label("", "command-line"));
        Widgets.tooltip(command, command::getText);
        Runnable copying = () -> workspace.withCurrent(new Exports(workspace)::copyCommandLine);
        Node copy = Widgets.iconButton(Feather.COPY, "Copy the command line that gives what After shows", copying);
        getStyleClass().add("command-bar");
        setPickOnBounds(false);
        getChildren().addAll(runLines, command, copy);
        Stream.of(
                        workspace.comparison(),
                        workspace.ofCurrent(Document::provenanceProperty),
                        workspace.ofCurrent(Document::name))
                .forEach(cause -> cause.subscribe(now -> {
                    Document document = workspace.current().get();
                    setVisible(document != null && document.hasSource());
                    if (document == null) return;
                    showRunLine(document.shown().result());
                    command.setText(
                            new Exports(workspace).commandLine(document, file -> String.valueOf(file.getFileName())));
                }));
    }

    private void showRunLine(Result result) {
        Widgets.showIf(runLines, !result.runLines().isEmpty());
        Optional<RunLine> followed = result.runLines().stream()
                .filter(line -> line.setup().equals(result.own().setup()))
                .findFirst();
        List<String> unknown = followed.map(RunLine::unknown).orElse(List.of());
        runLines.setText(followed.map(line -> "RUN line " + (line.line() + 1)).orElse("RUN lines"));
        runLines.setGraphic(unknown.isEmpty() ? new FontIcon(Feather.TERMINAL) : Widgets.icon(Severity.WARNING));
        String purpose = followed.map(line -> "Set from: " + line.command())
                .orElse("Set target, triple, passes and options from a RUN line");
        String leftOut = "\nLeft out, because Lowerscope does not have it: " + String.join(", ", unknown);
        Widgets.tooltip(runLines, unknown.isEmpty() ? purpose : purpose + leftOut);
    }

    private List<MenuItem> runLines() {
        Document document = workspace.current().get();
        if (document == null) return List.of();
        List<MenuItem> items = new ArrayList<>();
        for (RunLine line : document.lowering().result().get().runLines()) {
            String command = Texts.shortened(line.command(), WIDEST_RUN_LINE);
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
