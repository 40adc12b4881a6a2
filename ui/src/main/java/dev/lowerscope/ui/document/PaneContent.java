package dev.lowerscope.ui.document;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Setup;
import dev.lowerscope.inspect.Excerpt;
import dev.lowerscope.inspect.Explainer;
import dev.lowerscope.inspect.History;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.lit.TestReport;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.syntax.Statement;
import dev.lowerscope.ui.lowering.Lowered;
import java.io.File;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What one pane shows.
 *
 * @param stage the name of the step, or {@link History#SOURCE}
 * @param title the same for people
 * @param owner the lowering that the page is of
 * @param labelled whether some line needs its operation's name beside it
 */
public record PaneContent(PaneId id, String stage, String title, Lowered owner, Excerpt excerpt, boolean labelled) {
    /** What a source is called that was compiled from the document. */
    public static final String COMPILED = "clang's IR";

    PaneContent(PaneId id, String stage, Lowered owner, Page page) {
        this(id, stage, stage, owner, Excerpt.whole(page), false);
    }

    public static PaneContent ofSource(Lowered owner) {
        PaneContent content = new PaneContent(PaneId.BEFORE, History.SOURCE, owner, owner.source());
        return owner.subject().isCompiled() ? content.titled(COMPILED) : content;
    }

    static PaneContent ofOriginal(Lowered owner) {
        return owner.subject()
                .upstream()
                .original()
                .map(page -> new PaneContent(PaneId.SOURCE, new File(page.text().name()).getName(), owner, page))
                .orElseGet(() -> blank(PaneId.SOURCE, owner));
    }

    static PaneContent blank(PaneId id, Lowered owner) {
        return new PaneContent(id, "", owner, owner.source().stage(new Listing("", List.of(), Notation.IR)));
    }

    /** What another compiler made of the same source. */
    public static PaneContent ofReference(String compiler, Lowered ours, Outcome theirs) {
        Listing listing = requireNonNull(theirs.listing());
        Lowered owner = new Lowered(Setup.DEFAULT, theirs, ours.table(), ours.subject(), List.of());
        return new PaneContent(
                PaneId.BEFORE, compiler, owner, ours.source().stage(listing).indexed());
    }

    /** What FileCheck has read. */
    static PaneContent ofOutput(Lowered owner, TestReport.Output output) {
        Listing listing =
                new Listing(output.text().text(), List.of(), requireNonNullElse(output.notation(), Notation.IR));
        return new PaneContent(
                PaneId.AFTER,
                "output of RUN line " + (output.runLine() + 1),
                owner,
                owner.source().stage(listing));
    }

    public Page page() {
        return excerpt.page();
    }

    /** Whether it is another compiler's work. */
    public boolean isReference() {
        return id != PaneId.SOURCE
                && !page().isSource()
                && owner.steps().isEmpty()
                && owner.outcome().listing() != null;
    }

    /** Only the document's own text, with nothing left out, can be edited. */
    public boolean isEditable() {
        return page().equals(owner.subject().edited()) && excerpt.isWhole();
    }

    public boolean showsWholeSource() {
        return page().isSource() && excerpt.isWhole();
    }

    PaneContent in(PaneId other) {
        return new PaneContent(other, stage, title, owner, excerpt, labelled);
    }

    PaneContent titled(String other) {
        return new PaneContent(id, stage, other, owner, excerpt, labelled);
    }

    /** This may read the whole page. */
    PaneContent showing(Excerpt other) {
        Predicate<Statement> unnamed =
                statement -> owner.table().rowImpliedBy(statement).isPresent();
        boolean needsLabels = page().isIr()
                && !page().equals(owner.subject().edited())
                && page().statements().anyMatch(unnamed);
        return new PaneContent(id, stage, title, owner, other, needsLabels);
    }

    public Explainer explainer() {
        return new Explainer(
                page(), owner.table(), owner.options(), owner.outcome().moduleTables());
    }

    public List<History.Entry> history(int line) {
        int written = page().originalLine(line);
        Stream<History.Entry> first = owner
                .subject()
                .upstream()
                .original()
                .filter(original -> written >= 0)
                .map(original -> new History.Entry(original.text().name(), "", original, written))
                .stream();
        return Stream.concat(first, History.of(owner.source(), owner.keptPages(), stage, page(), line).stream())
                .toList();
    }
}
