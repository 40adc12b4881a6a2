package dev.lowerscope.inspect;

import dev.lowerscope.run.machine.Execution;
import dev.lowerscope.run.machine.Site;
import dev.lowerscope.run.machine.ThreadId;
import dev.lowerscope.run.machine.Trace;
import dev.lowerscope.syntax.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A run of the code on a page, with the values of one wave tied to the page's lines. */
public final class Watch {
    private final Page page;
    private final Execution run;
    private final List<Statement> instructions;

    /** Of several instructions on a line, the last gives its value. */
    private final Map<Integer, Integer> ordinalOfLine = new HashMap<>();

    public Watch(Page page, Execution run) {
        this.page = page;
        this.run = run;
        instructions = page.instructions();
        for (Trace.Lane lane : run.trace().lanes().values())
            lane.all().stream()
                    .map(visits -> visits.site)
                    .filter(site -> page.isPrinted() || site.role() != Site.Role.BOOKKEEPING)
                    .forEach(site -> ordinalOfLine.merge(line(site), site.ordinal(), Math::max));
        ordinalOfLine.remove(-1);
    }

    public Page page() {
        return page;
    }

    public Execution run() {
        return run;
    }

    /** The threads whose values it has, in the order of their wave. */
    public Set<ThreadId> lanes() {
        return run.trace().lanes().keySet();
    }

    /** The lines that gave a value in some lane. */
    public Set<Integer> lines() {
        return ordinalOfLine.keySet();
    }

    /** -1 if the page does not show it. A page that we did not print was parsed, so there the span says. */
    public int line(Site site) {
        if (!page.isPrinted())
            return site.span().isKnown() ? page.text().lineOf(site.span().start()) : -1;
        boolean shown = site.ordinal() >= 0 && site.ordinal() < instructions.size();
        return shown ? page.firstLine(instructions.get(site.ordinal())) : -1;
    }

    /** Empty if the line gave no value in the thread. */
    public Optional<Trace.Visits> visits(int line, ThreadId thread) {
        Trace.Lane lane = run.trace().lanes().get(thread);
        Integer ordinal = ordinalOfLine.get(line);
        return lane == null || ordinal == null ? Optional.empty() : lane.of(ordinal);
    }
}
