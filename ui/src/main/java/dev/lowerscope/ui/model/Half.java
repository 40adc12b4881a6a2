package dev.lowerscope.ui.model;

import dev.lowerscope.inspect.Excerpt;
import dev.lowerscope.inspect.Explainer;
import dev.lowerscope.inspect.History;
import dev.lowerscope.inspect.Page;
import java.util.List;

/**
 * What one side shows.
 *
 * @param stage the name of the step, or {@link History#SOURCE}
 * @param title the same for people
 * @param owner the lowering that the page is of
 */
public record Half(String stage, String title, Lowered owner, Excerpt excerpt) {
    public Page page() {
        return excerpt.page();
    }

    /** Only the source, with nothing left out, can be edited. */
    public boolean isEditable() {
        return page().isSource() && excerpt.isWhole();
    }

    Half showing(Excerpt other) {
        return new Half(stage, title, owner, other);
    }

    public Explainer explainer() {
        return new Explainer(
                page(), owner.table(), owner.options(), owner.outcome().sheets());
    }

    public List<History.Entry> history(int line) {
        return History.of(owner.source(), owner.keptPages(), stage, page(), line);
    }
}
