package dev.lowerscope.ui.diagnostics;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.widget.Icons;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The diagnostics of the document in front. A click or Enter goes to the place. */
public final class DiagnosticsPanel extends BorderPane {
    private final Workspace workspace;
    private final TextField query = Widgets.searchField("diagnostic-search", "Filter by text or kind");
    private final Map<Severity, ToggleButton> severities = new EnumMap<>(Severity.class);
    private final ListView<Diagnostic> list = Widgets.named("diagnostics", new ListView<>());
    private final Label empty = Widgets.label("", "muted");
    private final Node tick = new FontIcon(Feather.CHECK_CIRCLE);
    private final HBox bar = Widgets.styled(new HBox(), "search-bar");
    private List<Diagnostic> all = List.of();
    private SourceText source = new SourceText("", "");

    public DiagnosticsPanel(Workspace workspace) {
        this.workspace = workspace;
        for (Severity severity : Severity.values()) {
            ToggleButton toggle =
                    Widgets.named("show-" + severity.label(), Widgets.toggle("", "List the " + severity.label() + "s"));
            toggle.setGraphic(Icons.of(severity));
            toggle.getStyleClass().add("severity");
            toggle.setSelected(true);
            toggle.setOnAction(event -> filter());
            severities.put(severity, toggle);
        }
        bar.getChildren().add(query);
        bar.getChildren().addAll(severities.values());
        bar.getChildren()
                .addAll(
                        Icons.button(Feather.ARROW_UP, "Previous diagnostic (Shift+F8)", () -> step(false)),
                        Icons.button(Feather.ARROW_DOWN, "Next diagnostic (F8)", () -> step(true)));
        setTop(bar);
        setCenter(list);

        list.setAccessibleText("Diagnostics");
        list.setPlaceholder(empty);
        Widgets.rows(list, this::row, (diagnostic, click) -> jumpTo(diagnostic));
        Widgets.onKey(this, KeyCode.ENTER, list, this::jumpTo);
        Widgets.steer(query, list.getSelectionModel(), list::scrollTo);
        query.textProperty().subscribe((was, now) -> filter());
        workspace.spread().subscribe(this::show);
    }

    @Override
    public void requestFocus() {
        (all.isEmpty() ? list : query).requestFocus();
    }

    private void show(@Nullable Comparison spread) {
        all = spread == null ? List.of() : spread.lowered().problems().all();
        if (spread != null) source = spread.lowered().outcome().source();
        severities.forEach((severity, toggle) -> toggle.setText(
                Words.count(spread == null ? 0 : spread.lowered().problems().count(severity), severity.label())));
        Widgets.showIf(bar, !all.isEmpty());
        boolean checked = spread != null && !spread.lowered().isPending();
        empty.setText(!checked ? "" : all.isEmpty() ? "No problems" : "No diagnostic matches");
        empty.setGraphic(checked && all.isEmpty() ? tick : null);
        filter();
    }

    private void filter() {
        Set<Severity> wanted = severities.keySet().stream()
                .filter(severity -> requireNonNull(severities.get(severity)).isSelected())
                .collect(Collectors.toSet());
        List<Diagnostic> matching = new DiagnosticFilter(wanted, query.getText()).apply(all);
        if (!matching.equals(list.getItems())) list.setItems(FXCollections.observableList(matching));
        else if (!matching.isEmpty()) list.refresh();
    }

    public void step(boolean forward) {
        int count = list.getItems().size();
        if (count == 0) return;
        int selected = list.getSelectionModel().getSelectedIndex();
        int next = Math.floorMod(forward ? selected + 1 : Math.max(0, selected) - 1, count);
        list.getSelectionModel().select(next);
        list.scrollTo(Math.max(0, next - 1));
        jumpTo(list.getItems().get(next));
    }

    /** Applies the selected diagnostic's fix, else the first there is. */
    public void applyFix() {
        Stream.concat(Stream.ofNullable(list.getSelectionModel().getSelectedItem()), list.getItems().stream())
                .flatMap(diagnostic -> Stream.ofNullable(diagnostic.fix()))
                .findFirst()
                .ifPresentOrElse(this::apply, () -> workspace.feedback().say("No diagnostic has a fix"));
    }

    private void apply(Diagnostic.Fix fix) {
        workspace.withCurrent(document -> document.lowering().apply(fix));
    }

    private void jumpTo(Diagnostic diagnostic) {
        workspace.withCurrent(document -> document.cursor().jumpTo(diagnostic));
    }

    private Node row(Diagnostic diagnostic) {
        int offset = diagnostic.span().start();
        Label place = Widgets.label(
                diagnostic.span().isKnown() ? (source.lineOf(offset) + 1) + ":" + (source.columnOf(offset) + 1) : "",
                "place");
        place.setGraphic(Icons.of(diagnostic.severity()));
        Label message = Widgets.label(diagnostic.message());
        Icons.explain(
                message, () -> diagnostic.message() + (diagnostic.remedy() == null ? "" : "\n" + diagnostic.remedy()));
        VBox words = new VBox(message);
        if (diagnostic.remedy() != null) words.getChildren().add(Widgets.label(diagnostic.remedy(), "muted"));
        HBox row = Widgets.styled(new HBox(place, words), "diagnostic");
        Diagnostic.Fix fix = diagnostic.fix();
        if (fix != null)
            row.getChildren().add(Widgets.styled(Widgets.button(fix.label(), () -> apply(fix)), "fix", Styles.ACCENT));
        Kind kind = diagnostic.kind();
        String cause = kind.cause().label();
        row.getChildren()
                .addAll(
                        Widgets.spacer(),
                        Widgets.rigid(
                                cause.equalsIgnoreCase(kind.code()) ? cause : cause + " · " + kind.code(), "muted"));
        return row;
    }
}
