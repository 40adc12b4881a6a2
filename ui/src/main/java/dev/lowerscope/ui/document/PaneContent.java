package dev.lowerscope.ui.document;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Setup;
import dev.lowerscope.inspect.Excerpt;
import dev.lowerscope.inspect.Explainer;
import dev.lowerscope.inspect.History;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.syntax.Listing;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What one side shows.
 *
 * @param stage the name of the step, or {@link History#SOURCE}
 * @param title the same for people
 * @param owner the lowering that the page is of
 * @param labelled whether some line needs its operation's name beside it
 */
public record PaneContent(String stage, String title, Lowered owner, Excerpt excerpt, boolean labelled) {
    PaneContent(String stage, String title, Lowered owner, Page page) {
        this(stage, title, owner, Excerpt.whole(page), false);
    }

    /** What another compiler made of the same source. */
    public static PaneContent ofAnother(String compiler, Lowered ours, Listing listing) {
        Outcome outcome = Outcome.showing(ours.source().text(), listing);
        Lowered owner = new Lowered(Setup.DEFAULT, outcome, ours.table(), ours.source(), List.of(), 0);
        return new PaneContent(
                compiler,
                compiler,
                owner,
                Page.of(ours.source().text(), listing).indexed());
    }

    public Page page() {
        return excerpt.page();
    }

    /** Only the source, with nothing left out, can be edited. */
    public boolean isEditable() {
        return page().isSource() && excerpt.isWhole();
    }

    PaneContent titled(String other) {
        return new PaneContent(stage, other, owner, excerpt, labelled);
    }

    /** This may read the whole page. */
    PaneContent showing(Excerpt other) {
        boolean needsLabels = page().isIr()
                && !page().isSource()
                && IntStream.range(0, page().lineCount())
                        .anyMatch(line ->
                                owner.table().unnamedOnLine(page().line(line)).isPresent());
        return new PaneContent(stage, title, owner, other, needsLabels);
    }

    public Explainer explainer() {
        return new Explainer(
                page(), owner.table(), owner.options(), owner.outcome().moduleTables());
    }

    public List<History.Entry> history(int line) {
        return History.of(owner.source(), owner.keptPages(), stage, page(), line);
    }
}
