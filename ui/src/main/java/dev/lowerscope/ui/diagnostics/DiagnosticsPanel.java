package dev.lowerscope.ui.diagnostics;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.command.Commands;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Comparison;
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
    private final Workspace workspace;
    private final BottomPanel.PanelTab tab;
    private final TextField query = Widgets.searchField("diagnostic-search", "Filter by text or kind");
    private final Map<Severity, ToggleButton> severities = new EnumMap<>(Severity.class);
    private final ItemList<Diagnostic> list = new ItemList<>("diagnostics", "Diagnostics", "", this::row);
    private final Label empty = Widgets.label("", "muted");
    private final Node tick = new FontIcon(Feather.CHECK_CIRCLE);
    private final HBox bar = Widgets.searchBar(query);
    private List<Diagnostic> all = List.of();

    public static void install(WorkspaceView window) {
        DiagnosticsPanel panel = new DiagnosticsPanel(window);
        Commands steps = window.commands(Section.NEXT_AND_PREVIOUS);
        steps.forDocument("Next Diagnostic", "F8", document -> panel.step(true));
        steps.forDocument("Previous Diagnostic", "Shift+F8", document -> panel.step(false));
        window.commands(Section.FOCUS).add("Diagnostics", "Shortcut+4", panel.tab::focus);
        window.commands(Section.LOWERING)
                .forDocument("Apply the Diagnostic's Fix", "Shortcut+Period", document -> panel.applyFix());
        window.services().feedback().onFindings(panel.tab::select);
    }

    private DiagnosticsPanel(WorkspaceView window) {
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
        (all.isEmpty() ? list : query).requestFocus();
    }

    private void show(@Nullable Comparison comparison) {
        all = comparison == null ? List.of() : comparison.lowered().problems().all();

        ToIntFunction<Severity> count = severity ->
                comparison == null ? 0 : comparison.lowered().problems().count(severity);
        severities.forEach(
                (severity, toggle) -> toggle.setText(Words.count(count.applyAsInt(severity), severity.label())));
        tab.setText(all.isEmpty() ? "Diagnostics" : String.format(Locale.ROOT, "Diagnostics (%,d)", all.size()));
        Optional<Severity> gravest = Stream.of(Severity.values())
                .filter(severity -> count.applyAsInt(severity) > 0)
                .findFirst();
        tab.setGraphic(gravest.map(Widgets::icon).orElse(null));
        Widgets.showIf(bar, !all.isEmpty());
        boolean checked = comparison != null && !comparison.isPending();
        empty.setText(!checked ? "" : all.isEmpty() ? "No problems" : "No diagnostic matches");
        empty.setGraphic(checked && all.isEmpty() ? tick : null);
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

    /** Applies the selected diagnostic's fix, else the first there is. */
    private void applyFix() {
        Optional<Diagnostic.Fix> fix = Stream.concat(list.selected().stream(), list.getItems().stream())
                .flatMap(diagnostic -> Stream.ofNullable(diagnostic.fix()))
                .findFirst();
        fix.ifPresentOrElse(this::apply, () -> workspace.services().say("No diagnostic has a fix"));
    }

    private void apply(Diagnostic.Fix fix) {
        workspace.withCurrent(document -> document.lowering().apply(fix));
    }

    private void jumpTo(Diagnostic diagnostic) {
        workspace.withCurrent(document -> document.cursor().jumpTo(diagnostic));
    }

    private Node row(Diagnostic diagnostic) {
        Span span = diagnostic.span();
        String at = span.isKnown()
                ? (span.file().lineOf(span.start()) + 1) + ":" + (span.file().columnOf(span.start()) + 1)
                : "";
        Label place = Widgets.label(at, "place");
        place.setGraphic(Widgets.icon(diagnostic.severity()));
        Label message = Widgets.label(diagnostic.message());
        Widgets.tooltip(message, () -> Texts.withRemedy(diagnostic));
        VBox words = new VBox(message);
        if (diagnostic.remedy() != null) words.getChildren().add(Widgets.label(diagnostic.remedy(), "muted"));
        HBox row = Widgets.styled(new HBox(place, words), "diagnostic");
        Diagnostic.Fix fix = diagnostic.fix();
        if (fix != null)
            row.getChildren().add(Widgets.styled(Widgets.button(fix.label(), () -> apply(fix)), "fix", Styles.ACCENT));
        Kind kind = diagnostic.kind();
        String cause = kind.cause().label();
        String origin = cause.equalsIgnoreCase(kind.code()) ? cause : cause + " · " + kind.code();
        row.getChildren().addAll(Widgets.spacer(), Widgets.unshrunk(origin, "muted"));
        return row;
    }
}
