package dev.lowerscope.ui.document;

import dev.lowerscope.driver.Setup;
import dev.lowerscope.inspect.Diff;
import dev.lowerscope.inspect.Page;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the panes of a document show, side by side.
 *
 * @param panes from left to right
 * @param diff null unless Before and After are aligned row by row
 * @param stale whether the source could not be lowered, so that After is left over from an earlier text, or empty
 */
public record Comparison(Result result, List<PaneContent> panes, Diff.@Nullable Layout diff, boolean stale) {
    public PaneContent pane(PaneId id) {
        return panes.get(indexOf(id));
    }

    /** The pane that another's lines are tied to: the one to its right, or for the last the one to its left. */
    public PaneContent neighbourOf(PaneId id) {
        int index = indexOf(id);
        return panes.get(index + 1 < panes.size() ? index + 1 : index - 1);
    }

    private int indexOf(PaneId id) {
        int index = 0;
        while (panes.get(index).id() != id) index++;
        return index;
    }

    public PaneContent before() {
        return pane(PaneId.BEFORE);
    }

    public PaneContent after() {
        return pane(PaneId.AFTER);
    }

    public Lowered lowered() {
        return result.own();
    }

    public Page source() {
        return result.own().source();
    }

    public boolean isPending() {
        return result instanceof Result.Pending;
    }

    /** The setup whose result is what After shows. */
    public Setup setupOfAfter() {
        return lowered().setupUpTo(after().stage());
    }

    /** The command line that gives what After shows. */
    public String commandLine(String file) {
        return setupOfAfter().commandLine(lowered().outcome(), file);
    }
}
