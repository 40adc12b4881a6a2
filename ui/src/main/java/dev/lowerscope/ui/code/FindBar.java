package dev.lowerscope.ui.code;

import dev.lowerscope.inspect.Search;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.service.Background;
import dev.lowerscope.ui.widget.Widgets;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.IndexRange;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Finds text in a pane, and replaces it where the pane can be edited. The searching is done off the window's thread. */
public final class FindBar extends HBox {
    private static final long EDIT_PAUSE_MILLIS = 120;

    /** {@code problem} is "" unless the query is at fault. */
    private record Matches(List<Search.Range> spans, List<Integer> rows, String problem) {
        static final Matches NONE = new Matches(List.of(), List.of(), "");
    }

    private final TextField query = Widgets.searchField("find", "Find");
    private final TextField replacement = Widgets.withId("replacement", new TextField());
    private final ToggleButton matchCase = Widgets.toggle("match-case", "Aa", "Match case");
    private final ToggleButton wholeWord = Widgets.toggle("whole-word", "Word", "Whole names only");
    private final ToggleButton regex = Widgets.toggle("regex", ".*", "Regular expression");
    private final Label count = Widgets.withId("find-count", Widgets.label("", "muted", "find-count"));
    private final HBox replacing;
    private final Background.Latest finding;
    private final Background.Latest editing;
    private final Background.Latest counting;
    private final HBox elsewhere = Widgets.withId("find-elsewhere", Widgets.styled(Widgets.row(), "elsewhere"));
    private final Runnable moved;
    private List<Neighbour> neighbours = List.of();
    private CodePane pane;
    private Matches matches = Matches.NONE;

    /** Another pane on screen, and how to search that instead. */
    public record Neighbour(String title, CodePane pane, Runnable visit) {}

    /** {@code moved} hears of each step to a match. */
    public FindBar(CodePane first, Background background, Runnable moved) {
        counting = background.new Latest();
        this.pane = first;
        this.moved = moved;
        finding = background.new Latest();
        editing = background.new Latest();
        replacement.setPromptText("Replace with");
        replacement.setOnAction(event -> replace(false));
        replacing = Widgets.row(
                replacement,
                Widgets.button("Replace", () -> replace(false)),
                Widgets.withId("replace-all", Widgets.button("All", () -> replace(true))));
        getStyleClass().addAll("search-bar", "find-bar");
        getChildren().addAll(query, matchCase, wholeWord, regex, count);
        getChildren().addAll(Widgets.stepButtons("match", "F3", this::step));
        getChildren().addAll(elsewhere, replacing, Widgets.iconButton(Feather.X, "Close (Esc)", this::close));
        Runnable restart =
                () -> find(0, () -> select(indexFrom(pane.area().getSelection().getStart())));
        query.textProperty().subscribe((was, now) -> restart.run());
        Stream.of(matchCase, wholeWord, regex).forEach(toggle -> toggle.setOnAction(event -> restart.run()));
        query.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER) step(!event.isShiftDown());
        });
        Widgets.showIf(this, false);
    }

    public void open(boolean withReplace) {
        replacing.setDisable(!pane.area().isEditable());
        Widgets.showIf(this, true);
        Widgets.showIf(replacing, withReplace);
        String selected = pane.area().getCaretSelectionBind().getParagraphSpan() == 1
                ? pane.area().getSelectedText()
                : "";
        if (!selected.isEmpty() && !regex.isSelected()) query.setText(selected);
        query.requestFocus();
        query.selectAll();
        find(0, () -> {});
    }

    public void close() {
        finding.cancel();
        show(Matches.NONE);
        Widgets.showIf(this, false);
        pane.area().requestFocus();
    }

    /** Searches another pane, or the same one again because its text has changed. */
    public void follow(CodePane wanted, List<Neighbour> others) {
        neighbours = others;
        if (!wanted.equals(pane)) show(Matches.NONE);
        pane = wanted;
        matches = Matches.NONE;
        replacing.setDisable(!pane.area().isEditable());
        if (isVisible()) find(EDIT_PAUSE_MILLIS, () -> {});
    }

    public void step(boolean forward) {
        if (!isVisible()) open(false);
        find(0, () -> {
            IndexRange selection = pane.area().getSelection();
            select(forward ? indexFrom(selection.getEnd()) : indexFrom(selection.getStart()) - 1);
        });
    }

    private Search search() {
        return new Search(query.getText(), matchCase.isSelected(), wholeWord.isSelected(), regex.isSelected());
    }

    private void find(long delayMillis, Runnable then) {
        Search search = search();
        Supplier<String> text = pane.text();
        finding.run(delayMillis, () -> find(search, text.get()), found -> {
            countElsewhere(search);
            show(found);
            then.run();
        });
    }

    private void countElsewhere(Search search) {
        List<Neighbour> others = search.query().isEmpty() ? List.of() : neighbours;
        List<Supplier<String>> texts =
                others.stream().map(other -> other.pane().text()).toList();
        counting.run(
                () -> texts.stream()
                        .map(text -> find(search, text.get()).spans().size())
                        .toList(),
                counts -> {
                    elsewhere.getChildren().clear();
                    for (int i = 0; i < others.size(); i++) {
                        Neighbour other = others.get(i);
                        Hyperlink link = Widgets.link(
                                String.format(Locale.ROOT, "%,d in %s", counts.get(i), other.title()), () -> {
                                    other.visit().run();
                                    step(true);
                                });
                        link.setDisable(counts.get(i) == 0);
                        elsewhere.getChildren().add(link);
                    }
                });
    }

    private static Matches find(Search search, String text) {
        try {
            List<Search.Range> spans = search.in(text);
            SourceText lines = new SourceText("", text);
            Stream<Integer> rows = spans.stream().map(span -> lines.lineOf(span.start()));
            return new Matches(spans, rows.distinct().toList(), "");
        } catch (PatternSyntaxException malformed) {
            return new Matches(List.of(), List.of(), malformed.getDescription());
        } catch (StackOverflowError tooDeep) {
            return new Matches(List.of(), List.of(), "The pattern repeats too deeply");
        }
    }

    private void show(Matches found) {
        matches = found;
        pane.setFound(found.spans(), found.rows());
        replacing.setDisable(!pane.area().isEditable());
        String results =
                query.getText().isEmpty() ? "" : Words.count(found.spans().size(), "result");
        count.setText(found.problem().isEmpty() ? results : found.problem());
    }

    private int indexFrom(int offset) {
        return RowPainter.firstFrom(matches.spans(), offset);
    }

    private void select(int index) {
        List<Search.Range> spans = matches.spans();
        if (spans.isEmpty()) return;
        int wrapped = Math.floorMod(index, spans.size());
        pane.area().selectRange(spans.get(wrapped).start(), spans.get(wrapped).end());
        pane.reveal(pane.caretRow());
        pane.area().requestFollowCaret();
        count.setText(String.format(Locale.ROOT, "%,d of %,d", wrapped + 1, spans.size()));
        moved.run();
    }

    /** Replacing all is one change, so one undo takes it back. */
    private void replace(boolean all) {
        CodePane edited = pane;
        Search search = search();
        Supplier<String> text = edited.text();
        String with = replacement.getText();
        IndexRange selection = edited.area().getSelection();
        Search.Range within = all
                ? new Search.Range(0, edited.area().getLength())
                : new Search.Range(selection.getStart(), selection.getEnd());
        Supplier<Runnable> work = () -> {
            try {
                Search.Edit edit = search.replace(text.get(), within, with);
                return () -> apply(edited, edit, all);
            } catch (IllegalArgumentException malformed) {
                return () -> count.setText(malformed.getMessage());
            }
        };
        editing.run(work, outcome -> {
            if (text.equals(edited.text())) outcome.run();
        });
    }

    private void apply(CodePane edited, Search.Edit edit, boolean all) {
        Search.Range span = edit.span();
        if (edit.count() > 0)
            edited.asOneUndoStep(() -> edited.area().replace(span.start(), span.end(), RopeDocument.of(edit.text())));
        if (all) find(0, () -> count.setText(edit.count() + " replaced"));
        else step(true);
    }
}
