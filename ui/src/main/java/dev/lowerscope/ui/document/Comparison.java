package dev.lowerscope.ui.document;

import dev.lowerscope.inspect.Diff;
import org.jspecify.annotations.Nullable;

/**
 * Before and After, as they are to be shown.
 *
 * @param diff null unless the two are aligned row by row
 * @param stale whether the source could not be lowered, so that After is left over from an earlier text, or empty
 */
public record Comparison(
        Lowering.Result result, PaneContent before, PaneContent after, Diff.@Nullable Layout diff, boolean stale) {
    public PaneContent half(PaneId side) {
        return side == PaneId.BEFORE ? before : after;
    }

    public Lowered lowered() {
        return result.own();
    }
}
