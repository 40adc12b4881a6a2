package dev.lowerscope.ui.lowering;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Setup;
import dev.lowerscope.driver.Stage;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.toolchain.PassLog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The unit of a log of passes that is on view. */
public record LogUnit(String fileName, PassLog log, PassLog.Unit unit) implements Input {
    /** Up to this many characters, all of a unit's stages are made at once. */
    private static final int SMALL = 4_000_000;

    /** The unit that was on view before, if the log has it, and else the first. */
    public static LogUnit of(String fileName, PassLog log, Input earlier) {
        String shown = earlier instanceof LogUnit old ? old.unit().name() : null;
        for (PassLog.Unit unit : log.units()) if (unit.name().equals(shown)) return new LogUnit(fileName, log, unit);
        return new LogUnit(fileName, log, log.units().get(0));
    }

    /** The dumps as if they were the stages of a lowering. */
    Lowered stages(OpTable table, Predicate<String> wanted) {
        Page source = Page.of(new SourceText(fileName, "")).indexed();
        List<PassLog.Dump> dumps = unit.dumps();
        long size = 0;
        for (PassLog.Dump dump : dumps) if (dump.changed()) size += dump.text().length();
        Map<String, Integer> runs = new HashMap<>();
        List<Step> steps = new ArrayList<>();
        Page previous = null;
        for (PassLog.Dump dump : dumps) {
            Cancellation.check();
            String name = Step.name(dump.pass(), runs);
            boolean kept = size <= SMALL || wanted.test(name) || steps.isEmpty() || steps.size() == dumps.size() - 1;
            Page page = dump.changed() ? null : previous;
            if (page == null && kept) page = source.stage(dump.listing()).indexed();
            var tally = dump.changed() ? Step.tally(previous, page) : Step.UNCHANGED;
            steps.add(new Step(name, new Stage(name, dump.title(), 0, 0, null), page, tally));
            previous = page;
        }
        Outcome outcome =
                Outcome.showing(source.text(), dumps.get(dumps.size() - 1).listing());
        return new Lowered(Setup.DEFAULT, outcome, table, Subject.of(source), steps);
    }
}
