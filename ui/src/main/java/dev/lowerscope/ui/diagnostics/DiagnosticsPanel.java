package dev.lowerscope.ui.diagnostics;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Fix;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.files.Example;
import dev.lowerscope.ui.files.Opener;
import dev.lowerscope.ui.lowering.Subject;
import dev.lowerscope.ui.reduce.Failures;
import dev.lowerscope.ui.reduce.ReduceFeature;
import dev.lowerscope.ui.widget.ItemList;
import dev.lowerscope.ui.widget.Texts;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.BottomPanel;
import dev.lowerscope.ui.workspace.Workspace;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The diagnostics of the document in front. A click or Enter goes to the place. */
public final class DiagnosticsPanel extends BorderPane {
    private static final int FEW = 3;
    private static final double ROW_HEIGHT = 28;
    private static final double TALL_ROW_HEIGHT = 42;

    private final Workspace workspace;
    private final FixFeature fixes;
    private final Failures failures;
    private final BottomPanel.PanelTab tab;
    private final TextField query = Widgets.searchField("diagnostic-search", "Filter by text or kind");
    private final Map<Severity, ToggleButton> severities = new EnumMap<>(Severity.class);
    private final ItemList<Diagnostic> list = new ItemList<>("diagnostics", "Diagnostics", "", this::row);
    private final Label empty = Widgets.label("", "muted");
    private final Node tick = new FontIcon(Feather.CHECK_CIRCLE);
    private final HBox bar = Widgets.searchBar(query);
    private List<Diagnostic> all = List.of();

    public static void install(WorkspaceView window, Opener opener, List<Example> examples, Failures failures) {
        DiagnosticsPanel panel = new DiagnosticsPanel(window, new FixFeature(window, opener, examples), failures);
        Commands steps = window.commands(Section.NEXT_AND_PREVIOUS);
        steps.forDocument("Next Diagnostic", "F8", document -> panel.step(true));
        steps.forDocument("Previous Diagnostic", "Shift+F8", document -> panel.step(false));
        window.commands(Section.FOCUS).add("Diagnostics", "Shortcut+4", panel.tab::focus);
        window.commands(Section.LOWERING).forDocument("Apply the Diagnostic's Fix", "Shortcut+Period", panel::applyFix);
        window.services().feedback().onFindings(panel.tab::select);
    }

    private DiagnosticsPanel(WorkspaceView window, FixFeature fixes, Failures failures) {
        this.fixes = fixes;
        this.failures = failures;
        workspace = window.workspace();
        tab = window.bottom().add("Diagnostics", this);
        for (Severity severity : Severity.values()) {
            ToggleButton toggle = Widgets.toggle("show-" + severity.label(), "", "List the " + severity.label() + "s");
            toggle.setGraphic(Widgets.icon(severity));
            toggle.getStyleClass().add("severity");
            toggle.setSelected(true);
            toggle.setOnAction(event -> filter());
            severities.put(severity, toggle);
        }

        bar.getChildren().addAll(severities.values());
        bar.getChildren().addAll(Widgets.stepButtons("diagnostic", "F8", this::step));
        setTop(bar);
        setCenter(list);
        list.setPlaceholder(empty);
        list.onChoose(this, this::jumpTo);
        Widgets.forwardArrows(query, list.getSelectionModel(), list::scrollTo);
        query.textProperty().subscribe((was, now) -> filter());
        workspace.comparison().subscribe(this::show);
    }

    @Override
    public void requestFocus() {
        (bar.isVisible() ? query : list).requestFocus();
    }

    private void show(@Nullable Comparison comparison) {
        all = comparison == null ? List.of() : comparison.lowered().problems().all();

        ToIntFunction<Severity> count = severity ->
                comparison == null ? 0 : comparison.lowered().problems().count(severity);
        severities.forEach(
                (severity, toggle) -> toggle.setText(Words.count(count.applyAsInt(severity), severity.label())));
        boolean checked = comparison != null && !comparison.isPending();
        tab.wishFor(
                all.size() > FEW
                        ? Double.MAX_VALUE
                        : all.stream()
                                .mapToDouble(each ->
                                        each.remedy() == null && each.fix() == null ? ROW_HEIGHT : TALL_ROW_HEIGHT)
                                .sum());
        tab.setText(
                all.isEmpty()
                        ? (checked ? "No problems" : "Diagnostics")
                        : String.format(Locale.ROOT, "Diagnostics (%,d)", all.size()));
        Optional<Severity> gravest = Stream.of(Severity.values())
                .filter(severity -> count.applyAsInt(severity) > 0)
                .findFirst();
        tab.setGraphic(gravest.map(Widgets::icon).orElse(checked ? tick : null));
        // A few are quicker read than filtered.
        Widgets.showIf(
                bar,
                all.size() > FEW
                        || !query.getText().isEmpty()
                        || severities.values().stream().anyMatch(toggle -> !toggle.isSelected()));
        empty.setText(all.isEmpty() ? "" : "No diagnostic matches");
        filter();
    }

    private void filter() {
        Predicate<String> wanted = Texts.matching(query.getText());
        List<Diagnostic> matching = all.stream()
                .filter(each -> requireNonNull(severities.get(each.severity())).isSelected())
                .filter(each -> query.getText().isBlank()
                        || wanted.test(
                                Texts.withRemedy(each) + " " + each.kind().code()))
                .toList();
        if (!matching.equals(list.getItems())) list.setItems(FXCollections.observableList(matching));
        else if (!matching.isEmpty()) list.refresh();
    }

    private void step(boolean forward) {
        tab.select();
        int count = list.getItems().size();
        if (count == 0) return;
        int selected = list.getSelectionModel().getSelectedIndex();
        int next = Math.floorMod(forward ? selected + 1 : Math.max(0, selected) - 1, count);
        list.getSelectionModel().select(next);
        list.scrollTo(Math.max(0, next - 1));
        jumpTo(list.getItems().get(next));
    }

    /** Applies the fix of a diagnostic on the caret's line, else that of the selected one, else the first there is. */
    private void applyFix(Document document) {
        Cursor cursor = document.cursor();
        List<Diagnostic> here = document.shown()
                .lowered()
                .problems()
                .on(cursor.page(), cursor.at().line());
        Optional<Diagnostic> fix = Stream.of(here.stream(), list.selected().stream(), list.getItems().stream())
                .flatMap(some -> some)
                .filter(diagnostic -> diagnostic.fix() != null)
                .findFirst();
        fix.ifPresentOrElse(fixes::apply, () -> workspace.services().say("No diagnostic has a fix"));
    }

    private void jumpTo(Diagnostic diagnostic) {
        workspace.withCurrent(document -> document.cursor().jumpTo(diagnostic));
    }

    private Node row(Diagnostic diagnostic) {
        Optional<Subject> subject = Optional.ofNullable(workspace.comparison().getValue())
                .map(shown -> shown.lowered().subject());
        Span span = subject.map(each -> each.locate(diagnostic.span())).orElse(Span.NONE);
        String at = span.isKnown()
                ? subject.orElseThrow().prefixOf(span) + (span.file().lineOf(span.start()) + 1) + ":"
                        + (span.file().columnOf(span.start()) + 1)
                : "";
        Label place = Widgets.label(at, "place");
        place.setGraphic(Widgets.icon(diagnostic.severity()));
        Label message = Widgets.label(diagnostic.message());
        Widgets.tooltip(message, () -> Texts.withRemedy(diagnostic));
        VBox words = new VBox(message);
        if (diagnostic.remedy() != null) words.getChildren().add(Widgets.label(diagnostic.remedy(), "muted"));
        HBox row = Widgets.styled(new HBox(place, words), "diagnostic");
        Fix fix = diagnostic.fix();
        if (fix != null)
            row.getChildren()
                    .add(Widgets.styled(
                            Widgets.button(fix.label(), () -> fixes.apply(diagnostic)), "fix", Styles.ACCENT));
        row.getChildren()
                .addAll(Widgets.spacer(), Widgets.unshrunk(diagnostic.kind().label(), "muted"));
        row.getChildren().addAll(ReduceFeature.buttons(failures, diagnostic));
        return row;
    }
}
