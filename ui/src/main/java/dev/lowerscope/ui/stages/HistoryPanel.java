package dev.lowerscope.ui.stages;

import dev.lowerscope.inspect.Card;
import dev.lowerscope.inspect.History;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.Span;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.CardView;
import dev.lowerscope.ui.widget.CodeText;
import dev.lowerscope.ui.widget.Split;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** How the instruction at the cursor came to be, pass by pass, and the card of its operation. */
public final class HistoryPanel extends StackPane {
    private static final int WIDEST_CODE = 240;

    private record Story(PaneContent half, List<History.Entry> entries, Optional<Card> card) {}

    private final Workspace workspace;
    private final ObservableValue<Boolean> onView;
    private final Consumer<OpTable.Row> showOperation;
    private final Background.Latest telling;
    private final ListView<History.Entry> list = Widgets.named("history", new ListView<>());
    private final ScrollPane card = Widgets.scrolling(new Region());
    private @Nullable Story story;

    public HistoryPanel(Workspace workspace, ObservableValue<Boolean> onView, Consumer<OpTable.Row> showOperation) {
        this.workspace = workspace;
        this.onView = onView;
        this.showOperation = showOperation;
        telling = workspace.background().new Latest();
        list.setAccessibleText("History");
        list.setPlaceholder(Widgets.label("Put the caret on an instruction to see what each pass made of it", "muted"));
        Widgets.rows(list, this::row, (entry, click) -> visit(entry));
        Widgets.onKey(list, KeyCode.ENTER, list, this::visit);
        getChildren()
                .add(new Split(
                        Orientation.HORIZONTAL, list, card, workspace.settings().of(Settings.Size.TABLE_SHARE)));
        Stream.of(
                        onView,
                        workspace.spread(),
                        workspace.ofCurrent(document -> document.cursor().position()))
                .forEach(cause -> cause.subscribe((was, now) -> follow()));
    }

    @Override
    public void requestFocus() {
        list.requestFocus();
    }

    /** A line of the source has no past, so it is the story of what it became that is told. */
    private void follow() {
        Document document = workspace.current().get();
        Comparison spread = workspace.spread().getValue();
        telling.cancel();
        if (!onView.getValue()) return;
        if (document == null || spread == null || spread.stale()) {
            show(null);
            return;
        }
        Cursor.Position at = document.cursor().position().get();
        Page own = spread.half(at.side()).page();
        PaneContent half = own.isSource() ? spread.after() : spread.half(at.side());
        int line = own.isSource() ? half.page().result(own.counterparts(at.line(), half.page())) : at.line();
        if (line < 0) show(null);
        else
            telling.run(
                    () -> new Story(half, half.history(line), half.explainer().operation(line)), this::show);
    }

    private void show(@Nullable Story told) {
        story = told;
        list.getItems().setAll(told == null ? List.of() : told.entries());
        card.setContent(
                told == null || told.card().isEmpty()
                        ? new Region()
                        : new CardView(told.card().get(), told.half().page().notation(), Integer.MAX_VALUE));
    }

    private void visit(History.Entry entry) {
        Page page = entry.page();
        workspace.withCurrent(document -> {
            if (page != null && page.isSource()) {
                int start = page.text().lineStart(entry.line());
                document.cursor().jumpTo(new Span(page.text(), start, start));
            } else {
                document.viewpoint().showAfter(entry.stage());
            }
        });
    }

    private Node row(History.Entry entry) {
        Page page = entry.page();
        String code = entry.code();
        boolean source = page != null && page.isSource();
        Label stage = Widgets.rigid(source ? "source, line " + (entry.line() + 1) : entry.stage(), "history-stage");
        stage.setGraphic(new FontIcon(source ? Feather.FILE_TEXT : Feather.CORNER_DOWN_RIGHT));
        HBox why = Widgets.styled(new HBox(stage), "history-why");
        Optional<OpTable.Row> operation = Optional.ofNullable(story)
                .flatMap(told -> told.half().owner().table().usedOnLine(code));
        if (!entry.rule().isEmpty() && !operation.map(OpTable.Row::name).equals(Optional.of(entry.rule())))
            why.getChildren().add(Widgets.label(entry.rule(), "muted"));
        operation.ifPresent(row -> why.getChildren().add(Widgets.link(row.name(), () -> showOperation.accept(row))));
        if (page == null || code.isEmpty()) return why;
        return new VBox(
                why, new Group(new CodeText(code.substring(0, Math.min(code.length(), WIDEST_CODE)), page.notation())));
    }
}
