package dev.lowerscope.ui.run;

import dev.lowerscope.run.machine.RunKind;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Span;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.lowering.Subject;
import dev.lowerscope.ui.reduce.Failures;
import dev.lowerscope.ui.reduce.ReduceFeature;
import dev.lowerscope.ui.widget.ItemList;
import dev.lowerscope.ui.widget.Texts;
import dev.lowerscope.ui.widget.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The run of the document in front: the verdict and what was found on the left, and the buffers on the right. */
final class RunPanel extends BorderPane {

    private final Runs runs;
    private final Failures failures;
    private final Label verdict = Widgets.withId("verdict", Widgets.label("", "verdict"));
    private final ItemList<Diagnostic> findings =
            new ItemList<>("run-findings", "What the run has found", "", this::row);
    private final BuffersView buffers;
    private final HBox content;
    private final Node invitation;

    RunPanel(Runs runs, Consumer<Document> compareWithTheirs, Failures failures) {
        this.runs = runs;
        this.failures = failures;
        buffers = new BuffersView(runs);
        findings.onChoose(findings, this::jumpTo);
        verdict.setWrapText(true);
        verdict.setMinHeight(USE_PREF_SIZE);
        VBox.setVgrow(findings, Priority.ALWAYS);
        VBox report = Widgets.styled(new VBox(verdict, findings), "run-report");
        report.prefWidthProperty().bind(widthProperty().multiply(0.3));
        report.setMinWidth(USE_PREF_SIZE);
        HBox.setHgrow(buffers, Priority.ALWAYS);
        content = Widgets.styled(new HBox(report, buffers), "run-content");
        content.setMinSize(0, 0);

        Node start = Widgets.link("Run (F9)", () -> runs.withInputs(RunInputs::runAfresh));
        invitation = Widgets.styled(
                new HBox(start, Widgets.label("to see whether Before and After compute the same values.", "muted")),
                "invitation");
        invitation.disableProperty().bind(runs.workspace().lacksSource());
        setTop(new RunBar(runs, compareWithTheirs));
        runs.ofCurrent(RunModel::result).subscribe(this::show);
        runs.ofCurrent(RunModel::busy).orElse(false).subscribe(busy -> {
            invitation.setVisible(!busy);
        });
    }

    @Override
    public void requestFocus() {
        (getCenter().equals(content)
                        ? buffers
                        : ((Parent) invitation).getChildrenUnmodifiable().get(0))
                .requestFocus();
    }

    private void show(@Nullable RunResult result) {
        setCenter(result == null ? invitation : content);
        buffers.show(
                result == null ? null : result.verdict(),
                result == null ? "" : result.question().compiler());
        if (result == null) return;
        List<Diagnostic> found = result.diagnostics();
        if (!found.equals(findings.getItems())) findings.getItems().setAll(found);
        verdict.setText(result.headline());
        Severity gravest = found.isEmpty() ? Severity.NOTE : found.get(0).severity();
        verdict.setGraphic(
                gravest == Severity.NOTE
                        ? Widgets.styled(new FontIcon(Feather.CHECK_CIRCLE), "holds")
                        : Widgets.icon(gravest));
    }

    /** A diagnostic may also be about their compiler's output, or about the pipeline file. */
    private void jumpTo(Diagnostic diagnostic) {
        runs.workspace().withCurrent(document -> {
            Span span = diagnostic.span();
            RunResult result = runs.models().of(document).result().get();
            if (!span.isKnown() || result == null) return;
            int line = span.file().lineOf(span.start());
            if (span.file().equals(document.shown().source().text()))
                document.cursor().jumpTo(document.shown().lowered().subject().locate(span));
            else if (result.question().theirs() != null
                    && span.file()
                            .text()
                            .equals(result.question().theirs().text().text()))
                document.cursor().goTo(result.paneOf(true), line, true);
            else
                runs.workspace()
                        .services()
                        .say("This is about line " + (line + 1) + " of "
                                + span.file().name());
        });
    }

    private Node row(Diagnostic diagnostic) {
        Optional<Subject> subject = Optional.ofNullable(
                        runs.workspace().current().get())
                .map(document -> document.shown().lowered().subject());
        Span span = subject.map(each -> each.locate(diagnostic.span())).orElse(Span.NONE);
        boolean elsewhere = diagnostic.kind().equals(RunKind.EXPECTATION);
        String place = !span.isKnown()
                ? ""
                : (elsewhere
                                ? span.file().name() + ":"
                                : subject.orElseThrow().prefixOf(span).isEmpty() ? "Line " : "IR line ")
                        + (span.file().lineOf(span.start()) + 1) + ": ";
        Label words = Widgets.label(place + Texts.withRemedy(diagnostic));
        words.setGraphic(Widgets.icon(diagnostic.severity()));
        words.setWrapText(true);
        HBox row = new HBox(words, Widgets.spacer());
        row.getChildren().addAll(ReduceFeature.buttons(failures, diagnostic));
        return row;
    }
}
