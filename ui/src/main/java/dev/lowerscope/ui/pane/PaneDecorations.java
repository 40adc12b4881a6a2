package dev.lowerscope.ui.pane;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.inspect.Diff;
import dev.lowerscope.inspect.Excerpt;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.inspect.Symbol;
import dev.lowerscope.inspect.Word;
import dev.lowerscope.lit.TestReport;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Span;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.ui.code.Decorations;
import dev.lowerscope.ui.code.OverviewRuler;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.lowering.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a pane shows about its rows: tints, marks, problems and names of operations.
 *
 * @param linked the lines that correspond to the caret's
 * @param symbol the name under the caret, if that is in this pane
 */
public record PaneDecorations(
        Comparison comparison,
        PaneContent content,
        boolean bands,
        Set<Integer> linked,
        Optional<Symbol> symbol,
        Consumer<OpTable.Row> showOperation)
        implements Decorations {

    /** Without all that follows the cursor. */
    static PaneDecorations plain(Comparison comparison, PaneId pane) {
        return new PaneDecorations(comparison, comparison.pane(pane), false, Set.of(), Optional.empty(), row -> {});
    }

    @Override
    public Excerpt excerpt() {
        return content.excerpt();
    }

    /** Null unless the row is one of a diff. */
    public Diff.@Nullable Pair pair(int row) {
        Diff.Layout diff = comparison.diff();
        return diff != null
                        && content.id() != PaneId.SOURCE
                        && row < diff.pairs().size()
                ? diff.pairs().get(row)
                : null;
    }

    /** The line of the source or the original that ties a row to rows of another page; -1 if there is none, or it is outside all functions. */
    public int tie(int row, Page other) {
        int line = excerpt().line(row);
        int tie = line < 0 || comparison.stale() ? -1 : content.page().sharedLine(line, other);
        return content.page().meetsInOriginal(other)
                        || comparison.source().outline().at(tie).isPresent()
                ? tie
                : -1;
    }

    /** Where there is an original, its lines give the colours, so that one colour runs through all the panes. */
    public Tint band(int row) {
        boolean original = comparison.has(PaneId.SOURCE);
        int tie = tie(
                row,
                original && content.id() != PaneId.SOURCE
                        ? comparison.original().page()
                        : comparison.neighbourOf(content.id()).page());
        return tie < 0 ? Tint.NONE : Tint.band(tie);
    }

    @Override
    public Tint tint(int row) {
        Diff.Pair pair = pair(row);
        if (pair == null) return bands ? band(row) : Tint.NONE;
        return switch (pair.change()) {
            case SAME -> Tint.NONE;
            case CHANGED -> Tint.CHANGED;
            case ADDED -> content.id() == PaneId.AFTER ? Tint.ADDED : Tint.FILLER;
            case REMOVED -> content.id() == PaneId.BEFORE ? Tint.REMOVED : Tint.FILLER;
            case FOLDED -> Tint.FOLDED;
        };
    }

    @Override
    public boolean isLinked(int row) {
        return linked.contains(excerpt().line(row));
    }

    @Override
    public List<Mark> marks(int row, String text) {
        List<Mark> marks = new ArrayList<>();
        if (symbol.isPresent())
            for (var use : symbol.get().occurrences(excerpt().line(row), text))
                marks.add(new Mark(use.start(), use.end(), "use"));
        Diff.Pair pair = pair(row);
        if (pair != null) marks.addAll(changedWords(pair, text));
        for (Diagnostic problem :
                content.page().isSource() || content.page().isOriginal() ? problems(row) : List.<Diagnostic>of())
            if (problem.severity() != Severity.NOTE) marks.add(underline(problem));
        return marks;
    }

    /** Neighbours are marked as one. */
    private List<Mark> changedWords(Diff.Pair pair, String text) {
        Diff.ChangedWords words = requireNonNull(comparison.diff()).diff().words(pair);
        List<Mark> marks = new ArrayList<>();
        for (Word word : content.id() == PaneId.BEFORE ? words.before() : words.after()) {
            if (word.end() > text.length()) break;
            boolean joins = !marks.isEmpty()
                    && text.substring(marks.get(marks.size() - 1).to(), word.start())
                            .isBlank();
            int from = joins ? marks.remove(marks.size() - 1).from() : word.start();
            marks.add(new Mark(from, word.end(), content.id() == PaneId.BEFORE ? "word-removed" : "word-added"));
        }
        return marks;
    }

    public Mark underline(Diagnostic problem) {
        Span span = content.page().isOriginal() ? content.owner().subject().locate(problem.span()) : problem.span();
        int column = content.page().text().columnOf(span.start());
        // What is missing has no width, so the character before it is marked.
        int from = span.end() == span.start() ? Math.max(0, column - 1) : column;
        int to = column + span.end() - span.start();
        return new Mark(from, to, "under-" + problem.severity().label());
    }

    @Override
    public List<Diagnostic> problems(int row) {
        int line = excerpt().line(row);
        return line < 0 ? List.of() : content.owner().problems().on(content.page(), line);
    }

    @Override
    public List<TestReport.Mark> checks(int row) {
        return content.page().isSource() ? content.owner().checks().at(excerpt().line(row)) : List.of();
    }

    /** A diff needs them only once. */
    @Override
    public boolean hasChips() {
        return content.labelled() && (content.id() == PaneId.AFTER || comparison.diff() == null);
    }

    @Override
    public Optional<Chip> chip(int row) {
        OpTable table = content.owner().table();
        return content.page()
                .statement(excerpt().line(row))
                .flatMap(table::rowImpliedBy)
                .map(this::chip);
    }

    private Chip chip(OpTable.Row operation) {
        String purpose = operation.name() + "\nClick to see it in the op table";
        return new Chip(operation.name(), purpose, () -> showOperation.accept(operation));
    }

    /** The marks beside the scroll bar. */
    List<OverviewRuler.Layer> ruler() {
        List<OverviewRuler.Layer> layers = new ArrayList<>();
        Diff.Layout diff = comparison.diff();
        if (diff != null && content.id() != PaneId.SOURCE) layers.add(new OverviewRuler.Layer("change", diff.hunks()));
        Problems problems = content.owner().problems();
        Page marked =
                content.page().isOriginal() ? content.page() : content.owner().source();
        for (Severity severity : List.of(Severity.WARNING, Severity.ERROR)) {
            List<Integer> lines = problems.lines(marked).stream()
                    .filter(line -> problems.on(marked, line).get(0).severity() == severity)
                    .flatMap(line ->
                            marked.counterparts(line, content.page()).stream().limit(1))
                    .toList();
            layers.add(new OverviewRuler.Layer(severity.label(), excerpt().rows(lines)));
        }
        return layers;
    }
}
