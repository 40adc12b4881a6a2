package dev.lowerscope.ui.model;

import dev.lowerscope.inspect.LineLinks;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Listing;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Where the user is in a document, and what corresponds to that place on the other side. */
public final class Cursor {
    public enum Side {
        SOURCE,
        LISTING
    }

    /** Lines and columns count from 0. {@code text} is the line's. */
    public record Position(Side side, int line, int column, String text) {}

    /** The lines to light up on each side, and a sentence about how they are related. */
    public record Link(List<Integer> source, List<Integer> listing, String story) {
        static final Link NONE = new Link(List.of(), List.of(), "");
    }

    private final Document document;
    private final ObjectProperty<Position> position = new SimpleObjectProperty<>(new Position(Side.SOURCE, 0, 0, ""));
    private Consumer<Span> jump = span -> {};

    Cursor(Document document) {
        this.document = document;
    }

    public ObjectProperty<Position> position() {
        return position;
    }

    public void onJump(Consumer<Span> handler) {
        jump = handler;
    }

    /** Asks the editor to go to a place in the source. */
    public void jumpTo(Span span) {
        if (span.isKnown()) jump.accept(span);
    }

    /** Nothing while the listing lags behind the text, since the lines may have moved. */
    public Link link() {
        Lowered lowered = document.lowered().get();
        if (lowered == null || !document.upToDate().get()) return Link.NONE;
        LineLinks links = lowered.links();
        Listing listing = lowered.outcome().listing();
        if (links == null || listing == null) return Link.NONE;
        Position at = position.get();
        if (at.side() == Side.SOURCE) {
            List<Integer> made = links.madeFrom(at.line());
            return new Link(made.isEmpty() ? List.of() : List.of(at.line()), made, sourceStory(at, made, listing));
        }
        List<Integer> source = links.sourceOf(at.line());
        return new Link(
                source,
                source.isEmpty() ? List.of() : links.madeFrom(source.get(0)),
                listingStory(listing.origin(at.line()), source));
    }

    private static String sourceStory(Position at, List<Integer> made, Listing listing) {
        String line = "Line " + (at.line() + 1);
        if (made.isEmpty())
            return at.text().isBlank() || at.text().strip().startsWith(";")
                    ? ""
                    : line + " has no line of its own in the result";
        List<String> passes = made.stream()
                .map(listing::origin)
                .filter(origin -> !origin.isWritten())
                .map(Origin::pass)
                .distinct()
                .toList();
        return passes.isEmpty()
                ? line + " is kept"
                : line + " became " + Words.count(made.size(), "line") + " by " + String.join(", ", passes);
    }

    private static String listingStory(Origin origin, List<Integer> source) {
        String from = source.isEmpty() ? "" : " from line " + (source.get(0) + 1);
        if (origin.isWritten()) return source.isEmpty() ? "" : "Kept" + from;
        return "Made" + from + " by " + origin.pass() + ": " + origin.rule();
    }
}
