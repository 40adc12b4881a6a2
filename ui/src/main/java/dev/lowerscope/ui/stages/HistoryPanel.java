package dev.lowerscope.ui.stages;

import dev.lowerscope.inspect.Card;
import dev.lowerscope.inspect.History;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.Span;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.ui.command.Command;
import dev.lowerscope.ui.command.Section;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneChoice;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.CardView;
import dev.lowerscope.ui.widget.CodeText;
import dev.lowerscope.ui.widget.ItemList;
import dev.lowerscope.ui.widget.Split;
import dev.lowerscope.ui.widget.Widgets;
import dev.lowerscope.ui.workspace.BottomPanel;
import dev.lowerscope.ui.workspace.Workspace;
import dev.lowerscope.ui.workspace.WorkspaceView;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import javafx.geometry.Orientation;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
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

    private record Story(PaneContent content, List<History.Entry> entries, Optional<Card> card) {
        static Story of(PaneContent content, int line) {
            return new Story(content, content.history(line), content.explainer().operation(line));
        }
    }

    private final Workspace workspace;
    private final BottomPanel.PanelTab tab;
    private final Background.Latest tracing;
    private final ItemList<History.Entry> list = new ItemList<>(
            "history", "History", "Put the caret on an instruction to see what each pass made of it", this::row);
    private final ScrollPane card = Widgets.scrolling(new Region());
    private @Nullable Story story;

    public static void install(WorkspaceView window) {
        Command show = window.commands(Section.FOCUS).add("History", "Shortcut+5", new HistoryPanel(window).tab::focus);
        window.commands(Section.CONTEXT).add(show);
    }

    private HistoryPanel(WorkspaceView window) {
        workspace = window.workspace();
        tracing = window.services().background().new Latest();
        tab = window.bottom().add("History", this);
        list.onChoose(list, this::visit);
        DoubleProperty share = window.services().settings().of(Settings.Size.TABLE_SHARE);
        getChildren().add(new Split(Orientation.HORIZONTAL, share, list, card));
        Stream.of(tab.onView(), workspace.comparison(), workspace.position())
                .forEach(cause -> cause.subscribe((was, now) -> follow()));
    }

    @Override
    public void requestFocus() {
        list.requestFocus();
    }

    /** A line of the source has no past, so it is the story of what it became that is told. */
    private void follow() {
        Document document = workspace.current().get();

        tracing.cancel();
        if (!tab.onView().get()) return;
        if (document == null || document.shown().stale()) {
            show(null);
            return;
        }
        Cursor.Position at = document.cursor().at();
        Page own = document.cursor().page();
        PaneContent content = own.isSource() || own.isOriginal()
                ? document.shown().after()
                : document.shown().pane(at.pane());
        int line = own.isOriginal()
                ? document.cursor().counterpartIn(PaneId.AFTER)
                : own.isSource() ? content.page().resultLine(own.counterparts(at.line(), content.page())) : at.line();
        if (line < 0) show(null);
        else tracing.run(() -> Story.of(content, line), this::show);
    }

    private void show(@Nullable Story told) {
        story = told;
        list.getItems().setAll(told == null ? List.of() : told.entries());
        if (told == null || told.card().isEmpty()) card.setContent(new Region());
        else
            card.setContent(
                    new CardView(told.card().get(), told.content().page().notation(), Integer.MAX_VALUE));
    }

    private void visit(History.Entry entry) {
        Page page = entry.page();
        workspace.withCurrent(document -> {
            if (page != null && (page.isSource() || page.isOriginal())) {
                int start = page.text().lineStart(entry.line());
                document.cursor().jumpTo(new Span(page.text(), start, start));
            } else {
                document.panes().choose(PaneId.AFTER, new PaneChoice.OfStep(entry.stage()));
            }
        });
    }

    private void showOperation(OpTable.Row row) {
        workspace.withCurrent(document -> document.cursor().askAbout(row));
    }

    private Node row(History.Entry entry) {
        Page page = entry.page();
        String code = entry.code();
        boolean source = page != null && (page.isSource() || page.isOriginal());
        String name = page != null && page.isSource() && story != null
                ? PaneContent.ofSource(story.content().owner()).title()
                : entry.stage();
        Label stage = Widgets.unshrunk(source ? name + ", line " + (entry.line() + 1) : name, "history-stage");
        stage.setGraphic(new FontIcon(source ? Feather.FILE_TEXT : Feather.CORNER_DOWN_RIGHT));
        HBox why = Widgets.styled(new HBox(stage), "history-why");
        Optional<OpTable.Row> operation = story == null || page == null
                ? Optional.empty()
                : page.statement(entry.line()).flatMap(story.content().owner().table()::rowUsedBy);
        if (!entry.rule().isEmpty() && !operation.map(OpTable.Row::name).equals(Optional.of(entry.rule())))
            why.getChildren().add(Widgets.label(entry.rule(), "muted"));
        operation.ifPresent(row -> why.getChildren().add(Widgets.link(row.name(), () -> showOperation(row))));
        if (page == null || code.isEmpty()) return why;
        return new VBox(
                why, new Group(new CodeText(code.substring(0, Math.min(code.length(), WIDEST_CODE)), page.notation())));
    }
}
