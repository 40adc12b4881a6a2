package dev.lowerscope.ui.document;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Setup;
import dev.lowerscope.driver.Stage;
import dev.lowerscope.inspect.Diff;
import dev.lowerscope.inspect.Excerpt;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.toolchain.PassLog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The unit of a log of passes that is on view. */
public record LogUnit(String fileName, PassLog log, PassLog.Unit unit) implements Input {
    /** Up to this many characters, all of a unit's stages are made at once. */
    private static final int SMALL = 4_000_000;

    /** The unit that was on view before, if the log has it, and else the first. */
    static LogUnit of(String fileName, PassLog log, Input earlier) {
        Optional<PassLog.Unit> same = log.units().stream()
                .filter(unit -> earlier instanceof LogUnit shown
                        && unit.name().equals(shown.unit().name()))
                .findFirst();
        return new LogUnit(fileName, log, same.orElse(log.units().get(0)));
    }

    /** The dumps as if they were the stages of a lowering. */
    Lowered stages(OpTable table, Predicate<String> wanted) {
        Page source = Page.of(new SourceText(fileName, "")).indexed();
        List<PassLog.Dump> dumps = unit.dumps();
        boolean small = dumps.stream()
                        .filter(PassLog.Dump::changed)
                        .mapToLong(dump -> dump.text().length())
                        .sum()
                <= SMALL;
        Map<String, Integer> runs = new HashMap<>();
        List<Step> steps = new ArrayList<>();
        Page previous = null;
        for (PassLog.Dump dump : dumps) {
            Cancellation.check();
            String name = Step.name(dump.pass(), runs);
            boolean kept = small || wanted.test(name) || steps.isEmpty() || steps.size() == dumps.size() - 1;
            Page page = !dump.changed() && previous != null
                    ? previous
                    : kept ? Page.of(source.text(), dump.listing()).indexed() : null;
            steps.add(new Step(name, new Stage(name, dump.title(), 0, 0, null), page, tally(dump, previous, page)));
            previous = page;
        }
        Outcome outcome =
                Outcome.showing(source.text(), dumps.get(dumps.size() - 1).listing());
        return new Lowered(Setup.DEFAULT, outcome, table, source, steps, 0);
    }

    private static Diff.@Nullable Tally tally(PassLog.Dump dump, @Nullable Page before, @Nullable Page after) {
        if (!dump.changed()) return new Diff.Tally(0, 0, 0);
        return before == null || after == null ? null : new Diff(Excerpt.whole(before), Excerpt.whole(after)).tally();
    }
}
