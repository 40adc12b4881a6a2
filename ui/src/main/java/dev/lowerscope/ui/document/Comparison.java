package dev.lowerscope.ui.document;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Setup;
import dev.lowerscope.inspect.Diff;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.ui.lowering.Lowered;
import dev.lowerscope.ui.lowering.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the panes of a document show, side by side.
 *
 * @param diff null unless Before and After are aligned row by row
 * @param stale whether the text could not be lowered, so that what was made of it is left over from an earlier one, or empty
 */
public record Comparison(
        Result result,
        PaneContent original,
        PaneContent before,
        PaneContent after,
        Diff.@Nullable Layout diff,
        boolean stale) {
    Comparison(Result result, PaneContent before, PaneContent after, Diff.@Nullable Layout diff, boolean stale) {
        this(result, PaneContent.ofOriginal(result.own()), before, after, diff, stale);
    }

    /** From left to right. Without an original there are two. */
    public List<PaneContent> panes() {
        return has(PaneId.SOURCE) ? List.of(original, before, after) : List.of(before, after);
    }

    public boolean has(PaneId id) {
        return id != PaneId.SOURCE || original.page().isOriginal();
    }

    /** Blank if it is not one of the {@link #panes}. */
    public PaneContent pane(PaneId id) {
        return switch (id) {
            case SOURCE -> original;
            case BEFORE -> before;
            case AFTER -> after;
        };
    }

    /** The pane that another's lines are tied to. */
    public PaneContent neighbourOf(PaneId id) {
        return id == PaneId.BEFORE ? after : before;
    }

    /** Where the document's own text is shown, when it is. */
    public PaneId editorPane() {
        return lowered().subject().isCompiled() ? PaneId.SOURCE : PaneId.BEFORE;
    }

    /** Whether a pane shows what is left over from an earlier text. */
    public boolean isStale(PaneId id) {
        return stale && !pane(id).owner().equals(lowered());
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
        return lowered().setupUpTo(after.stage());
    }

    /** The command line that gives what After shows. {@code ownClang} is whether that must name the user's choice of clang. */
    public String commandLine(String file, boolean ownClang) {
        Setup setup = setupOfAfter();
        Outcome outcome = lowered().outcome();
        List<String> flags = new ArrayList<>();
        lowered().subject().upstream().compiled().ifPresent(made -> {
            // An option that clang has put into the triple is no longer a change to that.
            String usual = requireNonNull(outcome.target())
                    .tools()
                    .sourceTriple(made.job().language(), Map.of());
            if (outcome.triple().isEmpty() && !usual.equals(made.job().triple()))
                flags.addAll(List.of("--triple", made.triple()));
            flags.addAll(made.flags(ownClang));
        });
        return setup.commandLine(outcome, flags, file);
    }
}
