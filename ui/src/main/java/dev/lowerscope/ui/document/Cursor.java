package dev.lowerscope.ui.document;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.inspect.Diff;
import dev.lowerscope.inspect.Excerpt;
import dev.lowerscope.inspect.Filter;
import dev.lowerscope.inspect.Outline;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.inspect.Symbol;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.lit.TestReport;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.ui.lowering.Checks;
import dev.lowerscope.ui.lowering.Problems;
import dev.lowerscope.ui.service.Background;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Where the user is in a document, and what corresponds to that place in the other panes. */
public final class Cursor {
    /**
     * Lines and columns count from 0.
     *
     * @param line of the pane's page; -1 if the selected instruction is not in it
     * @param text the line as it is shown
     */
    public record Position(PaneId pane, int line, int column, String text) {}

    /** The lines to light up in each pane, and a sentence about how they are related. */
    public record Link(Map<PaneId, List<Integer>> lines, String story) {
        public static final Link NONE = new Link(Map.of(), "");

        public List<Integer> in(PaneId pane) {
            return lines.getOrDefault(pane, List.of());
        }
    }

    /** A request to the view to put the caret at a column of a line, and to select so many characters from there. */
    public record Jump(PaneId pane, int line, int column, int length, boolean focus) {}

    /** The line that the user last chose. It outlasts stages that don't have it. */
    record Anchor(PaneId pane, Page page, int line) {
        int lineIn(Page other) {
            if (page.text().text().equals(other.text().text())) return line;
            return isOf(other) ? page.counterpart(line, other) : -1;
        }

        boolean isOf(Page other) {
            return page.isOriginal()
                    ? page.source().equals(other.source())
                    : page.source().text().equals(other.source().text());
        }

        Predicate<Diff.Pair> pairIn(Excerpt before, Excerpt after) {
            Excerpt own = pane == PaneId.BEFORE ? before : after;
            int row = own.row(lineIn(own.page()));
            return pair -> row >= 0 && row == (pane == PaneId.BEFORE ? pair.before() : pair.after());
        }
    }

    private final PanesModel panes;
    private final ObjectProperty<Position> position = new SimpleObjectProperty<>(new Position(PaneId.BEFORE, 0, 0, ""));
    private final ObjectProperty<@Nullable Jump> jump = new SimpleObjectProperty<>();

    private final Background.Latest searching;
    private final Deque<Anchor> trail = new ArrayDeque<>();
    private Consumer<OpTable.Row> operationAsked = row -> {};
    private @Nullable Anchor anchor;

    /** Whether the user has gone to another line of a text that the stages have not caught up with. */
    private boolean strayed;

    Cursor(PanesModel panes, Background background) {
        this.panes = panes;
        this.searching = background.new Latest();
        panes.comparison().subscribe((was, now) -> {
            strayed = false;
            // The caret goes where the editor goes.
            if (!now.has(at().pane()) || (at().pane() == was.editorPane() && at().pane() != now.editorPane())) {
                anchor = null;
                position.set(new Position(now.editorPane(), at().line(), at().column(), at().text()));
            }
            carryInto(now);
        });
        position.set(new Position(shown().editorPane(), 0, 0, ""));
        Stream.of(position, panes.comparison())
                .forEach(cause -> cause.subscribe((was, now) -> background.post(() -> {
                    if (page().isSource() && panes.isSettled()) panes.peekFor(at().line());
                })));
    }

    public ReadOnlyObjectProperty<Position> position() {
        return position;
    }

    public Position at() {
        return position.get();
    }

    /** The view sets it back to null once it has done the jump. */
    public ObjectProperty<@Nullable Jump> jump() {
        return jump;
    }

    /** The user wants to see an operation in the op table. */
    public void askAbout(OpTable.Row operation) {
        operationAsked.accept(operation);
    }

    public void onOperationAsked(Consumer<OpTable.Row> handler) {
        operationAsked = handler;
    }

    Optional<Anchor> anchor() {
        return Optional.ofNullable(anchor);
    }

    private Comparison shown() {
        return panes.comparison().get();
    }

    /** The page of the pane that the cursor is in. */
    public Page page() {
        return shown().pane(position.get().pane()).page();
    }

    /** The line of the document's own text that the last chosen line is, or came from; 0 if there is none. */
    public int anchorInText() {
        if (anchor == null) return 0;
        return Math.max(
                0,
                shown().editorPane() == PaneId.SOURCE
                        ? anchor.page().originalLine(anchor.line())
                        : anchor.page().sourceLine(anchor.line()));
    }

    /** The user has moved. */
    public void moveTo(Position place) {
        anchor = new Anchor(place.pane(), shown().pane(place.pane()).page(), place.line());
        if (place.pane() != position.get().pane()
                || place.line() != position.get().line()) strayed = !panes.isCurrent();
        position.set(place);
    }

    /** Keeps the same instruction selected when another stage comes into view. */
    private void carryInto(Comparison comparison) {
        Position at = position.get();
        Page page = comparison.pane(at.pane()).page();
        if (anchor == null || !anchor.isOf(page)) {
            anchor = new Anchor(at.pane(), page, at.line());
            return;
        }
        int line = anchor.lineIn(page);
        if (line != at.line() || !(page.isSource() || page.isOriginal()))
            position.set(new Position(at.pane(), line, line == at.line() ? at.column() : 0, page.line(line)));
    }

    /** Goes to what a diagnostic is about: a line of the result if that is on view, else a place in the source. */
    public void jumpTo(Diagnostic diagnostic) {
        int line = shown().lowered().problems().lineIn(shown().after().page(), diagnostic);
        if (line >= 0) goTo(PaneId.AFTER, line, true);
        else jumpTo(shown().lowered().subject().locate(diagnostic.span()));
    }

    /** Goes to a place in the original or the source, and brings that into view if it is not. */
    public void jumpTo(Span span) {
        if (!span.isKnown()) return;
        if (span.file().equals(shown().original().page().text())) {
            select(PaneId.SOURCE, span);
            return;
        }
        Page source = shown().source();
        int line = source.text().lineOf(span.start());
        int column = source.text().columnOf(span.start());
        if (!shown().before().page().isSource() || shown().before().excerpt().row(line) < 0) panes.showWholeSource();
        request(source, new Jump(PaneId.BEFORE, line, column, span.end() - span.start(), true));
    }

    /** Goes to a line of a pane, and undoes a fold or a filter that hides it. */
    public void goTo(PaneId pane, int line, boolean focus) {
        if (line < 0) return;
        Page page = shown().pane(pane).page();
        int within = Math.min(line, Math.max(0, page.lineCount() - 1));
        String text = page.line(within);
        anchor = new Anchor(pane, page, within);
        if (shown().pane(pane).excerpt().row(within) < 0) uncover(pane, within);
        request(page, new Jump(pane, within, text.length() - text.stripLeading().length(), 0, focus));
    }

    /** The same for a stretch of the pane's page, which is selected. */
    public void select(PaneId pane, Span span) {
        Page page = shown().pane(pane).page();
        int line = span.file().lineOf(span.start());
        anchor = new Anchor(pane, page, line);
        if (shown().pane(pane).excerpt().row(line) < 0) uncover(pane, line);
        request(page, new Jump(pane, line, span.file().columnOf(span.start()), span.end() - span.start(), true));
    }

    /** A diff is folded anew around the anchor. If that does not bring the line out, the filters must go. */
    private void uncover(PaneId pane, int line) {
        panes.rebuild();
        panes.whenBuilt(comparison -> {
            if (comparison.pane(pane).excerpt().row(line) < 0) panes.filter().set(Filter.NONE);
        });
    }

    private void request(Page page, Jump wanted) {
        anchor = new Anchor(wanted.pane(), page, wanted.line());
        position.set(new Position(wanted.pane(), wanted.line(), wanted.column(), page.line(wanted.line())));
        jump.set(wanted);
    }

    /** Goes to what a line of any page is in the pane that has it, Before by preference. */
    public void goTo(Page page, int line, boolean focus) {
        boolean staysInAfter = position.get().pane() == PaneId.AFTER && page().equals(page);
        boolean inBefore =
                !staysInAfter && (page.isSource() || shown().before().page().equals(page));
        PaneContent content = inBefore ? shown().before() : shown().after();
        goTo(content.id(), page.counterpart(line, content.page()), focus);
    }

    /** The function of the source that the cursor is in, or that its line came from. */
    public Optional<Outline.Entry> function() {
        return shown().source().outline().at(page().sourceLine(position.get().line()));
    }

    /** The name under the caret. */
    public Optional<Symbol> symbol() {
        Position at = position.get();
        return Symbol.at(page(), at.line(), at.text(), at.column());
    }

    /** {@code failed} is told why, if there is nowhere to go. */
    public void goToDefinition(Consumer<String> failed) {
        panes.whenSettled(comparison -> {
            Symbol symbol = symbol().orElse(null);
            Runnable undefined = () -> failed.accept(requireNonNull(symbol).name() + " is not defined here");
            if (symbol == null) failed.accept("There is no name at the caret");
            else searching.run(symbol::definition, line -> line.ifPresentOrElse(this::leaveFor, undefined));
        });
    }

    private void leaveFor(int line) {
        anchor().ifPresent(trail::push);
        goTo(position.get().pane(), line, true);
    }

    /** Returns to where the last definition was asked for. */
    public void goBack() {
        Anchor left = trail.poll();
        if (left == null) return;
        Page page = shown().pane(left.pane()).page();
        goTo(left.pane(), left.isOf(page) ? left.lineIn(page) : left.line(), true);
    }

    /** The line of a pane that best stands for the caret: in an original, for the very word that it is at, if that became anything. */
    public int counterpartIn(PaneId pane) {
        Page other = shown().pane(pane).page();
        List<Integer> ofWord = page().isOriginal() ? page().counterparts(at().line(), at().column(), other) : List.of();
        return ofWord.isEmpty()
                ? other.mainLine(link().in(pane))
                : other.performingLine(ofWord, shown().pane(pane).owner().table());
    }

    /** The mark that ties the check at the caret to a line of After. */
    public Optional<TestReport.Mark> check() {
        Page output = shown().after().page();
        return shown().lowered()
                .checks()
                .tie(page().isSource() ? at().line() : -1, output)
                .filter(mark -> Checks.isIn(mark, output));
    }

    /** While the stages lag behind the text, lines may have moved. Only that being typed in keeps its link, or it would flicker. */
    public Link link() {
        Position at = position.get();
        if (shown().stale() || (strayed && !panes.isCurrent()) || at.line() < 0) return Link.NONE;
        TestReport.Mark check = check().orElse(null);
        if (check != null)
            return new Link(
                    Map.of(at.pane(), List.of(at.line()), PaneId.AFTER, List.of(check.outputLine())),
                    check.state() == TestReport.State.PASSED
                            ? check.note()
                            : "The check fails; see line " + (check.outputLine() + 1) + " of the output");
        Page own = page();
        Map<PaneId, List<Integer>> lines = new EnumMap<>(PaneId.class);
        shown().panes().forEach(other -> lines.put(other.id(), own.counterparts(at.line(), other.page())));
        if (own.isOriginal()) {
            List<Integer> made = requireNonNull(lines.get(PaneId.AFTER));
            if (made.isEmpty() && requireNonNull(lines.get(PaneId.BEFORE)).isEmpty()) return Link.NONE;
            return new Link(lines, becameOf(at, made, shown().after().page()));
        }
        // The cursor's own pane lights up all the lines that share the counterpart.
        PaneContent neighbour = shown().neighbourOf(at.pane());
        List<Integer> there = requireNonNull(lines.get(neighbour.id()));
        lines.put(at.pane(), there.isEmpty() ? List.of() : neighbour.page().counterparts(there.get(0), own));
        if (neighbour.page().isSource())
            lines.put(
                    neighbour.id(),
                    Stream.concat(there.stream(), shown().lowered().checks().tiedTo(own, at.line()).stream())
                            .toList());
        return new Link(lines, own.isSource() ? becameOf(at, there, neighbour.page()) : cameFrom(own, at.line()));
    }

    private String becameOf(Position at, List<Integer> made, Page result) {
        String line = "Line " + (at.line() + 1);
        Problems problems = shown().lowered().problems();
        if (problems.on(page(), at.line()).stream()
                .anyMatch(problem -> problem.isError() && problem.kind().cause() != Kind.Cause.OUTSIDE))
            return line + " could not be lowered";
        boolean noCode = at.text().isBlank() || at.text().strip().startsWith(";");
        if (made.isEmpty()) return noCode ? "" : line + " has no line of its own in the result";
        Stream<Origin> origins = made.stream().map(result::origin).filter(origin -> !origin.isWritten());
        List<String> passes = origins.map(Origin::pass).distinct().toList();
        if (passes.isEmpty() && page().isSource() && result.notation().equals(page().notation()))
            return line + " is unchanged";
        return line + " became " + Words.count(made.size(), "line")
                + (passes.isEmpty() ? "" : " by " + String.join(", ", passes));
    }

    private static String cameFrom(Page page, int line) {
        Origin origin = page.origin(line);
        String written = page.originalLine(line) < 0
                ? ""
                : " of the IR, line " + (page.originalLine(line) + 1) + " of the source";
        String from = page.sourceLine(line) < 0 ? "" : " from line " + (page.sourceLine(line) + 1) + written;
        if (origin.isWritten()) return from.isEmpty() ? "" : (page.isIr() ? "Kept" : "Made") + from;
        return "Made" + from + " by " + origin.pass() + (origin.rule().isEmpty() ? "" : ": " + origin.rule());
    }
}
