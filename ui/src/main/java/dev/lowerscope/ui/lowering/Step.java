package dev.lowerscope.ui.lowering;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Stage;
import dev.lowerscope.inspect.Diff;
import dev.lowerscope.inspect.Excerpt;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.syntax.Listing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stage of a lowering, as the window has it.
 *
 * @param name the pass's, with a number if the pass has run before
 * @param page null if it was not kept
 * @param tally the lines that the pass changed; null unless this stage and the one before were kept, and can be compared
 */
public record Step(String name, Stage stage, @Nullable Page page, Diff.@Nullable Tally tally) {
    static final Diff.Tally UNCHANGED = new Diff.Tally(0, 0, 0);

    /** Whether it is known to have changed nothing. */
    public boolean isIdle() {
        return tally != null && tally.isEmpty();
    }

    /** Stages that changed nothing share one listing, and so one page. */
    static List<Step> of(Page source, Outcome outcome, boolean tallied) {
        List<Step> steps = new ArrayList<>();
        Map<String, Integer> runs = new HashMap<>();
        IdentityHashMap<Listing, Page> pages = new IdentityHashMap<>();
        Page previous = null;
        for (Stage stage : outcome.stages()) {
            Listing kept = stage.listing();
            Page page = kept == null
                    ? null
                    : pages.computeIfAbsent(kept, unused -> source.stage(kept).indexed());
            Diff.Tally tally = tallied && page != null && page.isIr() ? tally(previous, page) : null;
            steps.add(new Step(name(stage.pass(), runs), stage, page, tally));
            previous = page;
        }
        return List.copyOf(steps);
    }

    static Diff.@Nullable Tally tally(@Nullable Page before, @Nullable Page after) {
        if (before == null || after == null) return null;
        return before.equals(after) ? UNCHANGED : new Diff(Excerpt.whole(before), Excerpt.whole(after)).tally();
    }

    /** {@code runs} counts how often each pass has been named. */
    static String name(String pass, Map<String, Integer> runs) {
        int run = runs.merge(pass, 1, Integer::sum);
        return run == 1 ? pass : pass + " (" + run + ")";
    }
}
