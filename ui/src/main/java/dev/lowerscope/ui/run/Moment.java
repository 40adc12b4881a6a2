package dev.lowerscope.ui.run;

import dev.lowerscope.inspect.Watch;
import dev.lowerscope.run.machine.ThreadId;
import dev.lowerscope.run.machine.Trace;
import dev.lowerscope.ui.document.PaneId;
import java.util.Comparator;
import java.util.List;

/**
 * One visit to one line. It decides which visit every other line shows, so that a loop is seen round by round.
 *
 * @param visit counted from 0
 */
record Moment(PaneId pane, int line, int visit) {
    /** Every line shows its first visit. */
    static final Moment START = new Moment(PaneId.BEFORE, -1, 0);

    /** The same for another pane: the visit of that number to what the line became or came from. */
    Moment in(PaneId other, RunResult result) {
        Watch own = result.watches().get(pane);
        Watch theirs = result.watches().get(other);
        if (other == pane || own == null || theirs == null || line < 0) return other == pane ? this : START;
        long count = count(own, line, result.thread());
        return own.page().counterparts(line, theirs.page()).stream()
                .filter(each -> count(theirs, each, result.thread()) > 0)
                .min(Comparator.comparing((Integer each) -> Math.abs(count(theirs, each, result.thread()) - count))
                        .thenComparing(Comparator.reverseOrder()))
                .map(each -> new Moment(other, each, visit))
                .orElse(START);
    }

    private static long count(Watch watch, int line, ThreadId thread) {
        return watch.visits(line, thread).map(Trace.Visits::count).orElse(0L);
    }

    /** Which of its visits a line of this pane shows: one above has just been passed, and one below comes next. */
    int visitOf(int other, Watch watch, ThreadId thread) {
        List<Trace.Visit> own =
                watch.visits(line, thread).map(Trace.Visits::kept).orElse(List.of());
        Trace.Visits visits = watch.visits(other, thread).orElse(null);
        if (own.isEmpty() || visits == null) return 0;
        long now = own.get(Math.min(visit, own.size() - 1)).step();
        int last = visits.kept().size() - 1;
        return other <= line ? Math.max(0, visits.keptBefore(now + 1) - 1) : Math.min(last, visits.keptBefore(now));
    }
}
