package dev.lowerscope.ui.pane;

import dev.lowerscope.ui.code.CodePane;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.Cursor;
import dev.lowerscope.ui.document.Document;
import dev.lowerscope.ui.document.PaneChoice;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.service.Services;
import dev.lowerscope.ui.service.Settings;
import dev.lowerscope.ui.widget.Split;
import dev.lowerscope.ui.widget.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.BorderPane;

/** The panes of a document side by side, kept in step with its comparison and its cursor. Editor features attach to it. */
public final class PanesView extends BorderPane {
    private final Document document;
    private final Services services;
    private final List<PaneView> views;
    private final CodePane editor;
    private final List<Consumer<Boolean>> shownListeners = new ArrayList<>();
    private final List<Consumer<PaneView>> caretListeners = new ArrayList<>();

    private final Split stages;
    private final Split all;
    private boolean cramped;
    private boolean editorLoaded;

    public PanesView(Document document, Services services) {
        this.document = document;
        this.services = services;
        Comparison first = document.shown();
        editor = new CodePane(
                "source", "Source", PaneDecorations.plain(first, first.editorPane()), services.background());
        document.onClose(editor::close);
        views = Stream.of(PaneId.values())
                .map(id -> new PaneView(id, document, services, editor))
                .toList();
        Settings settings = services.settings();
        stages = Widgets.styled(
                new Split(
                        Orientation.HORIZONTAL,
                        settings.of(Settings.Size.BEFORE_SHARE),
                        view(PaneId.BEFORE),
                        view(PaneId.AFTER)),
                "sides");
        all = Widgets.styled(
                new Split(Orientation.HORIZONTAL, settings.of(Settings.Size.SOURCE_SHARE), view(PaneId.SOURCE), stages),
                "sides");
        setCenter(all);
        arrange();
        setMinSize(0, 0);
        load(document.text().get().get());
        document.onReload(this::load);
        document.panes().comparison().subscribe((was, now) -> show(now));
        document.cursor().position().subscribe((was, now) -> {
            if (was.pane() != now.pane()) arrange();
            redecorate();
        });
        document.whileOpen(settings.of(Settings.Switch.WORD_WRAP), on -> wrap());
        document.cursor().jump().subscribe((was, now) -> jump());
    }

    public Document document() {
        return document;
    }

    public Services services() {
        return services;
    }

    /** From left to right, those that are not on screen too. */
    public List<PaneView> views() {
        return views;
    }

    public List<PaneView> shownViews() {
        return views.stream()
                .filter(view ->
                        all.getItems().contains(view) || stages.getItems().contains(view))
                .toList();
    }

    /** Where three panes would each be too narrow, clang's IR gives way until it is asked for. */
    public void setCramped(boolean narrow) {
        cramped = narrow;
        arrange();
    }

    private void arrange() {
        Comparison shown = document.shown();
        boolean spare = shown.editorPane() == PaneId.SOURCE
                && shown.diff() == null
                && document.panes().choice(PaneId.BEFORE) == PaneChoice.Fixed.DEFAULT;
        boolean folded = cramped && spare && document.cursor().at().pane() != PaneId.BEFORE;
        stages.show(view(PaneId.BEFORE), !folded);
        all.show(view(PaneId.SOURCE), shown.has(PaneId.SOURCE));
        all.setEven(folded);
    }

    /** The rows of a diff must stay level, so its two sides never wrap. */
    private void wrap() {
        boolean wanted = services.settings().of(Settings.Switch.WORD_WRAP).get();
        views.forEach(view -> view.front()
                .setWrapped(wanted
                        && (view.id() == PaneId.SOURCE || document.shown().diff() == null)));
    }

    /** Does an edit at the caret if that is in the editor, and else says why not. */
    public void withEditor(Consumer<CodePane> edit) {
        if (active().front().equals(editor) && editor.area().isEditable()) edit.accept(editor);
        else services.say("This pane is read-only");
    }

    public PaneView view(PaneId id) {
        return views.stream().filter(view -> view.id() == id).findFirst().orElseThrow();
    }

    /** The pane that the cursor is in. */
    public PaneView active() {
        return view(document.cursor().at().pane());
    }

    /** Holds the source, also while a stage is shown in front of it. */
    public CodePane editor() {
        return editor;
    }

    /** Whether all panes show the model's comparison. */
    public boolean inStep() {
        return views.stream().allMatch(view -> view.shows(document.shown()));
    }

    /** {@code listener} hears of each new comparison on screen, and whether it has another stage or filter. */
    public void onShown(Consumer<Boolean> listener) {
        shownListeners.add(listener);
    }

    /** {@code listener} hears when the program has put the caret somewhere. */
    public void onCaretPlaced(Consumer<PaneView> listener) {
        caretListeners.add(listener);
    }

    private void load(String text) {
        editor.load(text, () -> {
            if (editorLoaded) {
                if (active().front().equals(editor)) active().reportCaret();
                return;
            }
            editorLoaded = true;
            if (document.hasSource()) editor.makeEditable(document::edit);
            focus();
            jump();
        });
    }

    private void show(Comparison comparison) {
        boolean otherRows = views.stream().anyMatch(view -> view.getsOtherRows(comparison));
        views.forEach(view -> view.show(comparison));
        arrange();
        wrap();
        shownListeners.forEach(listener -> listener.accept(otherRows));
        jump();
    }

    public void redecorate() {
        views.forEach(PaneView::redecorate);
    }

    /** A jump waits until its line is on view. */
    private void jump() {
        Cursor.Jump jump = document.cursor().jump().get();
        if (jump == null || !editorLoaded || !inStep() || !document.panes().isBuilt()) return;
        PaneView view = view(jump.pane());
        int row = view.content().excerpt().row(jump.line());
        if (row < 0) return;
        document.cursor().jump().set(null);
        CodePane code = view.front();
        code.placeCaret(row, jump.column(), jump.length());
        code.reveal(row);
        code.area().requestFollowCaret();
        if (jump.focus()) code.focusQuietly();
        caretPlaced(view);
    }

    /** To be told when the program has moved a pane's caret. */
    public void caretPlaced(PaneView view) {
        view.reportCaret();
        caretListeners.forEach(listener -> listener.accept(view));
    }

    /** Crosses to a pane, and there to the counterpart of the caret's line if it has one. */
    public void focus(PaneId id) {
        if (!document.shown().has(id)) return;
        int line = active().id() == id ? -1 : document.cursor().counterpartIn(id);
        if (line < 0 && !shownViews().contains(view(id))) line = 0;
        if (line < 0) view(id).front().area().requestFocus();
        else document.cursor().goTo(id, line, true);
    }

    /** Gives the focus to the pane that has the cursor. This comes late, so a field that the user has gone to keeps it. A tab behind another cannot take it. */
    public void focus() {
        if (getScene() != null && !(getScene().getFocusOwner() instanceof TextInputControl))
            active().front().focusQuietly();
    }
}
