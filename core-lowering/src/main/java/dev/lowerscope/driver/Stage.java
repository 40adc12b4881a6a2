package dev.lowerscope.driver;

import dev.lowerscope.syntax.Listing;
import org.jspecify.annotations.Nullable;

/**
 * What a pass did: how many instructions it made and how many it removed.
 *
 * @param listing the module after it; null unless it was kept
 */
public record Stage(
        String pass,
        String summary,
        int added,
        int removed,
        @Nullable Listing listing) {
    /** The name of the stage before any pass. */
    public static final String PARSED = "parsed";

    Stage with(Listing kept) {
        return new Stage(pass, summary, added, removed, kept);
    }
}
