package dev.lowerscope.ui.pane;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.inspect.Diff;
import dev.lowerscope.inspect.Symbol;
import dev.lowerscope.inspect.Word;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Span;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.ui.code.Decorations;
import dev.lowerscope.ui.code.OverviewRuler;
import dev.lowerscope.ui.document.Comparison;
import dev.lowerscope.ui.document.PaneContent;
import dev.lowerscope.ui.document.PaneId;
import dev.lowerscope.ui.document.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * How one side of a spread is dressed.
 *
 * @param linked the lines that correspond to the caret's
 * @param symbol the name under the caret, if that is on this side
 */
record PaneDecorations(
        Comparison spread,
        PaneId side,
        boolean bands,
        Set<Integer> linked,
        Optional<Symbol> symbol,
        Consumer<OpTable.Row> showOperation)
        implements Decorations {
    private PaneContent half() {
        return spread.half(side);
    }

    @Override
    public Notation notation() {
        return half().page().notation();
    }

    @Override
    public int line(int row) {
        return half().excerpt().line(row);
    }

    @Override
    public int lineCount() {
        return half().page().lineCount();
    }

    Optional<Diff.Pair> pair(int row) {
        return Optional.ofNullable(spread.diff())
                .filter(diff -> row < diff.pairs().size())
                .map(diff -> diff.pairs().get(row));
    }

    /** The source line that ties a row to rows of the other side; -1 if there is none, or it is outside all functions. */
    int tie(int row) {
        int line = line(row);
        int tie = line < 0 || spread.stale()
                ? -1
                : half().page().tie(line, spread.half(side.other()).page());
        return spread.lowered().source().outline().at(tie).isPresent() ? tie : -1;
    }

    @Override
    public Tint tint(int row) {
        Optional<Diff.Pair> pair = pair(row);
        if (pair.isEmpty()) return bands && tie(row) >= 0 ? Tint.band(tie(row)) : Tint.NONE;
        return switch (pair.get().change()) {
            case SAME -> Tint.NONE;
            case CHANGED -> Tint.CHANGED;
            case ADDED -> side == PaneId.AFTER ? Tint.ADDED : Tint.FILLER;
            case REMOVED -> side == PaneId.BEFORE ? Tint.REMOVED : Tint.FILLER;
            case FOLDED -> Tint.FOLDED;
        };
    }

    @Override
    public boolean isLinked(int row) {
        return linked.contains(line(row));
    }

    @Override
    public List<Mark> marks(int row, String text) {
        List<Mark> marks = new ArrayList<>();
        symbol.ifPresent(name ->
                name.occurrences(line(row), text).forEach(run -> marks.add(new Mark(run.start(), run.end(), "use"))));
        pair(row).ifPresent(pair -> marks.addAll(changedWords(pair, text)));
        if (half().page().isSource())
            problems(row).stream()
                    .filter(problem -> problem.severity() != Severity.NOTE)
                    .map(this::underline)
                    .forEach(marks::add);
        return marks;
    }

    /** Neighbours are marked as one. */
    private List<Mark> changedWords(Diff.Pair pair, String text) {
        Diff.ChangedWords words = requireNonNull(spread.diff()).diff().words(pair);
        List<Mark> marks = new ArrayList<>();
        for (Word word : side == PaneId.BEFORE ? words.before() : words.after()) {
            if (word.end() > text.length()) break;
            boolean joins = !marks.isEmpty()
                    && text.substring(marks.get(marks.size() - 1).to(), word.start())
                            .isBlank();
            marks.add(new Mark(
                    joins ? marks.remove(marks.size() - 1).from() : word.start(),
                    word.end(),
                    side == PaneId.BEFORE ? "word-removed" : "word-added"));
        }
        return marks;
    }

    private Mark underline(Diagnostic problem) {
        Span span = problem.span();
        int column = half().page().text().columnOf(span.start());
        // What is missing has no width, so the character before it is marked.
        return new Mark(
                span.end() == span.start() ? Math.max(0, column - 1) : column,
                column + span.end() - span.start(),
                "under-" + problem.severity().label());
    }

    @Override
    public List<Diagnostic> problems(int row) {
        return line(row) < 0 ? List.of() : half().owner().problems().on(half().page(), line(row));
    }

    /** A diff needs them only once. */
    @Override
    public boolean hasChips() {
        return half().labelled() && (side == PaneId.AFTER || spread.diff() == null);
    }

    @Override
    public Optional<Chip> chip(String text) {
        return half().owner()
                .table()
                .unnamedOnLine(text)
                .map(row -> new Chip(
                        row.name(), row.name() + "\nClick to see it in the op table", () -> showOperation.accept(row)));
    }

    /** The marks beside the scroll bar. */
    List<OverviewRuler.Layer> ruler() {
        List<OverviewRuler.Layer> layers = new ArrayList<>();
        Diff.Layout diff = spread.diff();
        if (diff != null) layers.add(new OverviewRuler.Layer("change", diff.hunks()));
        Problems problems = half().owner().problems();
        for (Severity severity : List.of(Severity.WARNING, Severity.ERROR)) {
            List<Integer> lines = problems.lines().stream()
                    .filter(line -> problems.on(line).get(0).severity() == severity)
                    .flatMap(line -> half().owner().source().counterparts(line, half().page()).stream()
                            .limit(1))
                    .toList();
            layers.add(
                    new OverviewRuler.Layer(severity.label(), half().excerpt().rows(lines)));
        }
        return layers;
    }
}
