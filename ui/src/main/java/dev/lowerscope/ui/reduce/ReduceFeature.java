package dev.lowerscope.ui.reduce;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** The commands and the buttons that reduce a failure and report it. */
public final class ReduceFeature {
    private ReduceFeature() {}

    public static void install(WorkspaceView window, Failures failures) {
        Function<Consumer<Diagnostic>, Consumer<Document>> onForemost = action -> document -> document.panes()
                .whenSettled(shown -> failures.foremost(document)
                        .ifPresentOrElse(
                                action, () -> window.services().say("Nothing has failed that could be reduced")));
        window.commands(Section.FAILURES)
                .forSource("Reduce the Failure", "Shortcut+Shift+R", onForemost.apply(failures::reduce));
        window.commands(Section.FAILURES).forSource("Copy Bug Report", "", onForemost.apply(failures::copyReport));
    }

    /** For a diagnostic's row; none if it is no failure. */
    public static List<Node> buttons(Failures failures, Diagnostic diagnostic) {
        if (!failures.has(diagnostic)) return List.of();
        return List.of(
                Widgets.styled(
                        Widgets.unshrunk(Widgets.iconButton(
                                Feather.MINIMIZE_2,
                                "Reduce: make a small file that fails in the same way",
                                () -> failures.reduce(diagnostic))),
                        "row-action",
                        "reduce"),
                Widgets.styled(
                        Widgets.unshrunk(Widgets.iconButton(
                                Feather.CLIPBOARD,
                                "Copy a bug report with such a file",
                                () -> failures.copyReport(diagnostic))),
                        "row-action",
                        "report"));
    }
}
