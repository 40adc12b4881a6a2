package dev.lowerscope.inspect;

import dev.lowerscope.ir.Origin;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a line came to be: what each pass made of it, from the source on. */
public final class History {
    /**
     * One form of an instruction.
     *
     * @param rule "" for the source, and where an emitter names none
     * @param page null if that stage was not kept
     * @param line -1 if the form is not in the stage, because the same pass replaced it again
     */
    public record Entry(String stage, String rule, @Nullable Page page, int line) {
        public String code() {
            return page == null ? "" : page.line(line).strip();
        }
    }

    public static final String SOURCE = "source";

    private History() {}

    /** {@code stages} are the kept ones by name, in order, and {@code page} is that of {@code stage}. The oldest comes first. */
    public static List<Entry> of(Page source, Map<String, Page> stages, String stage, Page page, int line) {
        Deque<Entry> entries = new ArrayDeque<>();
        Origin origin = page.origin(line);
        if (!page.isIr() && (origin.span().isKnown() || !origin.isWritten())) {
            boolean own = origin.pass().equals(stage);
            entries.push(new Entry(stage, own ? origin.rule() : "", page, line));
            if (own) origin = origin.parent() != null ? origin.parent() : emittedFrom(stages, page, line);
        }
        for (; origin != null && !origin.isWritten(); origin = origin.parent()) {
            Page made = stages.get(origin.pass());
            int found = made == null ? -1 : lineOf(origin, made, source, page.sourceLine(line));
            boolean itself = found < 0 && page.origin(line).equals(origin) && page.isIr();
            entries.push(new Entry(origin.pass(), origin.rule(), itself ? page : made, itself ? line : found));
        }
        if (page.sourceLine(line) >= 0) entries.push(new Entry(SOURCE, "", source, page.sourceLine(line)));
        return List.copyOf(entries);
    }

    /** For an emitter that gives only a span: the instruction with that span in the last stage of IR. Of several, the one with the same name. */
    private static @Nullable Origin emittedFrom(Map<String, Page> stages, Page page, int line) {
        Page last = stages.values().stream()
                .filter(Page::isIr)
                .reduce((earlier, later) -> later)
                .orElse(null);
        if (last == null) return null;
        List<Integer> lines = page.counterparts(line, last);
        List<Integer> fitting = lines.size() == 1
                ? lines
                : lines.stream()
                        .filter(each -> nameIn(last, each).equals(nameIn(page, line)))
                        .toList();
        return fitting.size() == 1 ? last.origin(fitting.get(0)) : null;
    }

    /** The name that a line defines, without the marks that notations spell differently; "" if none. */
    private static String nameIn(Page page, int line) {
        return page.definedName(line).replaceAll("[^\\p{Alnum}]", "");
    }

    private static int lineOf(Origin origin, Page made, Page source, int sourceLine) {
        return source.counterparts(sourceLine, made).stream()
                .filter(line -> made.origin(line).stemsFrom(origin) && origin.stemsFrom(made.origin(line)))
                .reduce((earlier, later) -> made.mainLine(List.of(earlier, later)))
                .orElse(-1);
    }
}
