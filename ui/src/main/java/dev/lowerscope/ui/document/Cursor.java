package dev.lowerscope.ui.document;

import dev.lowerscope.inspect.Diff;
import dev.lowerscope.inspect.Excerpt;
import dev.lowerscope.inspect.Filter;
import dev.lowerscope.inspect.Outline;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.inspect.Symbol;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.ui.service.Background;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Where the user is in a document, and what corresponds to that place on the other side. */
public final class Cursor {
    /**
     * Lines and columns count from 0.
     *
     * @param line of the side's page; -1 if the selected instruction is not in it
     * @param text the line as it is shown
     */
    public record Position(PaneId side, int line, int column, String text) {}

    /** The lines to light up on each side, and a sentence about how they are related. */
    public record Link(List<Integer> before, List<Integer> after, String story) {
        public static final Link NONE = new Link(List.of(), List.of(), "");

        public List<Integer> on(PaneId side) {
            return side == PaneId.BEFORE ? before : after;
        }
    }

    /** A request to the view to put the caret at a column of a line, and to select so many characters from there. */
    public record Jump(PaneId side, int line, int column, int length, boolean focus) {}

    /** The line that the user last chose. It outlasts stages that don't have it. */
    public record Anchor(PaneId side, Page page, int line) {
        int lineIn(Page other) {
            if (page.text().text().equals(other.text().text())) return line;
            return isOf(other) ? page.counterpart(line, other) : -1;
        }

        boolean isOf(Page other) {
            return page.source().text().equals(other.source().text());
        }

        Predicate<Diff.Pair> pairIn(Excerpt before, Excerpt after) {
            Excerpt own = side == PaneId.BEFORE ? before : after;
            int row = own.row(lineIn(own.page()));
            return pair -> row >= 0 && row == (side == PaneId.BEFORE ? pair.before() : pair.after());
        }
    }

    private final PanesModel viewpoint;
    private final ObjectProperty<Position> position = new SimpleObjectProperty<>(new Position(PaneId.BEFORE, 0, 0, ""));
    private final ObjectProperty<@Nullable Jump> jump = new SimpleObjectProperty<>();
    private final Background.Latest searching;
    private final Deque<Anchor> trail = new ArrayDeque<>();
    private @Nullable Anchor anchor;

    /** Whether the user has gone to another line of a text that the stages have not caught up with. */
    private boolean strayed;

    Cursor(PanesModel viewpoint, Background background) {
        this.viewpoint = viewpoint;
        this.searching = background.new Latest();
        viewpoint.spread().subscribe((was, now) -> {
            strayed = false;
            if (now != null) carryInto(now);
        });
    }

    public ReadOnlyObjectProperty<Position> position() {
        return position;
    }

    /** The view sets it back to null once it has done the jump. */
    public ObjectProperty<@Nullable Jump> jump() {
        return jump;
    }

    public Optional<Anchor> anchor() {
        return Optional.ofNullable(anchor);
    }

    /** The user has moved. */
    public void moveTo(Position place) {
        Comparison spread = viewpoint.spread().get();
        if (spread != null)
            anchor = new Anchor(place.side(), spread.half(place.side()).page(), place.line());
        if (place.side() != position.get().side()
                || place.line() != position.get().line()) strayed = !viewpoint.isCurrent();
        position.set(place);
    }

    /** Keeps the same instruction selected when another stage comes into view. */
    private void carryInto(Comparison spread) {
        Position at = position.get();
        Page page = spread.half(at.side()).page();
        if (anchor == null || !anchor.isOf(page)) {
            anchor = new Anchor(at.side(), page, at.line());
            return;
        }
        int line = anchor.lineIn(page);
        if (line != at.line() || !page.isSource())
            position.set(new Position(at.side(), line, line == at.line() ? at.column() : 0, page.line(line)));
    }

    /** Goes to what a diagnostic is about: a line of the result if that is on view, else a place in the source. */
    public void jumpTo(Diagnostic diagnostic) {
        Comparison spread = viewpoint.spread().get();
        int line = spread == null
                ? -1
                : spread.lowered().problems().lineIn(spread.after().page(), diagnostic);
        if (line >= 0) goTo(PaneId.AFTER, line, true);
        else jumpTo(diagnostic.span());
    }

    /** Goes to a place in the source, and brings the source into view if it is not. */
    public void jumpTo(Span span) {
        Comparison spread = viewpoint.spread().get();
        if (spread == null || !span.isKnown()) return;
        Page source = spread.lowered().source();
        int line = source.text().lineOf(span.start());
        if (!spread.before().page().isSource() || spread.before().excerpt().row(line) < 0) viewpoint.edit();
        request(
                source,
                new Jump(PaneId.BEFORE, line, source.text().columnOf(span.start()), span.end() - span.start(), true));
    }

    /** Goes to a line of a side, and undoes a fold or a filter that hides it. */
    public void goTo(PaneId side, int line, boolean focus) {
        Comparison spread = viewpoint.spread().get();
        if (spread == null || line < 0) return;
        Page page = spread.half(side).page();
        int within = Math.min(line, Math.max(0, page.lineCount() - 1));
        String text = page.line(within);
        anchor = new Anchor(side, page, within);
        if (spread.half(side).excerpt().row(within) < 0) uncover(side, within);
        request(page, new Jump(side, within, text.length() - text.stripLeading().length(), 0, focus));
    }

    /** A diff is folded anew around the anchor. If that does not bring the line out, the filters must go. */
    private void uncover(PaneId side, int line) {
        viewpoint.rebuild();
        viewpoint.whenBuilt(spread -> {
            if (spread.half(side).excerpt().row(line) < 0) viewpoint.filter().set(Filter.NONE);
        });
    }

    private void request(Page page, Jump wanted) {
        anchor = new Anchor(wanted.side(), page, wanted.line());
        position.set(new Position(wanted.side(), wanted.line(), wanted.column(), page.line(wanted.line())));
        jump.set(wanted);
    }

    /** Goes to what a line of any page is on the side that has it, Before by preference. */
    public void goTo(Page page, int line, boolean focus) {
        Comparison spread = viewpoint.spread().get();
        if (spread == null) return;
        PaneId side = spread.after().page().equals(page) && position.get().side() == PaneId.AFTER
                ? PaneId.AFTER
                : spread.before().page().equals(page) || page.isSource() ? PaneId.BEFORE : PaneId.AFTER;
        goTo(side, page.counterpart(line, spread.half(side).page()), focus);
    }

    /** The function of the source that the cursor is in, or that its line came from. */
    public Optional<Outline.Entry> function() {
        Position at = position.get();
        return Optional.ofNullable(viewpoint.spread().get())
                .flatMap(spread -> spread.lowered()
                        .source()
                        .outline()
                        .at(spread.half(at.side()).page().sourceLine(at.line())));
    }

    /** The name under the caret. */
    public Optional<Symbol> symbol() {
        Position at = position.get();
        return Optional.ofNullable(viewpoint.spread().get())
                .flatMap(spread -> Symbol.at(spread.half(at.side()).page(), at.line(), at.text(), at.column()));
    }

    /** {@code failed} is told why, if there is nowhere to go. */
    public void goToDefinition(Consumer<String> failed) {
        viewpoint.whenSettled(spread -> symbol().ifPresentOrElse(
                        symbol -> searching.run(
                                symbol::definition,
                                line -> line.ifPresentOrElse(
                                        this::leaveFor, () -> failed.accept(symbol.name() + " is not defined here"))),
                        () -> failed.accept("There is no name at the caret")));
    }

    private void leaveFor(int line) {
        anchor().ifPresent(trail::push);
        goTo(position.get().side(), line, true);
    }

    /** Returns to where the last definition was asked for. */
    public void goBack() {
        Comparison spread = viewpoint.spread().get();
        Anchor left = trail.poll();
        if (spread == null || left == null) return;
        Page page = spread.half(left.side()).page();
        goTo(left.side(), left.isOf(page) ? left.lineIn(page) : left.line(), true);
    }

    /** While the stages lag behind the text, lines may have moved. Only that being typed in keeps its link, or it would flicker. */
    public Link link() {
        Comparison spread = viewpoint.spread().get();
        Position at = position.get();
        if (spread == null || spread.stale() || (strayed && !viewpoint.isCurrent()) || at.line() < 0) return Link.NONE;
        Page own = spread.half(at.side()).page();
        Page other = spread.half(at.side().other()).page();
        List<Integer> there = own.counterparts(at.line(), other);
        List<Integer> here = there.isEmpty() ? List.of() : other.counterparts(there.get(0), own);
        String story = own.isSource() ? becameOf(at, there, other) : cameFrom(own, at.line());
        return at.side() == PaneId.BEFORE ? new Link(here, there, story) : new Link(there, here, story);
    }

    private static String becameOf(Position at, List<Integer> made, Page result) {
        String line = "Line " + (at.line() + 1);
        if (made.isEmpty())
            return at.text().isBlank() || at.text().strip().startsWith(";")
                    ? ""
                    : line + " has no line of its own in the result";
        List<String> passes = made.stream()
                .map(result::origin)
                .filter(origin -> !origin.isWritten())
                .map(Origin::pass)
                .distinct()
                .toList();
        if (passes.isEmpty() && result.isIr()) return line + " is kept";
        return line + " became " + Words.count(made.size(), "line")
                + (passes.isEmpty() ? "" : " by " + String.join(", ", passes));
    }

    private static String cameFrom(Page page, int line) {
        Origin origin = page.origin(line);
        String from = page.sourceLine(line) < 0 ? "" : " from line " + (page.sourceLine(line) + 1);
        if (origin.isWritten()) return from.isEmpty() ? "" : (page.isIr() ? "Kept" : "Made") + from;
        return "Made" + from + " by " + origin.pass() + (origin.rule().isEmpty() ? "" : ": " + origin.rule());
    }
}
