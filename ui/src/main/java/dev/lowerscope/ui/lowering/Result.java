package dev.lowerscope.ui.lowering;

import dev.lowerscope.lit.RunLine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What has come of a document's input so far. */
public sealed interface Result {
    Lowered own();

    List<RunLine> runLines();

    /** The first lowering is under way. {@code own} has only the source, so that one can get around in it meanwhile. */
    record Pending(Lowered own, List<RunLine> runLines) implements Result {}

    /**
     * A lowering has ended, with or without errors.
     *
     * @param pinned the same text under the setup that was pinned for comparison
     * @param provisional whether a result with all the stages will follow
     */
    record Done(
            Lowered own, List<RunLine> runLines, @Nullable Lowered pinned, boolean provisional) implements Result {}
}
