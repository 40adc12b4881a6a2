package dev.lowerscope.inspect;

import dev.lowerscope.syntax.Statement;
import dev.lowerscope.syntax.Statement.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The functions that a page defines. */
public record Outline(List<Entry> entries) {
    /** A function, by its name without its sigil, and its first and last line. */
    public record Entry(String name, int first, int last) {
        public boolean contains(int line) {
            return first <= line && line <= last;
        }
    }

    /** A function that lacks its closing brace goes on to the next, or to the end. */
    static Outline of(Page page) {
        List<Statement> bounds = page.statements(0, page.lineCount(), role -> role == Role.FUNCTION || role == Role.END)
                .toList();
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < bounds.size(); i++) {
            Statement heading = bounds.get(i);
            if (page.notation().roleOf(heading) != Role.FUNCTION) continue;
            int last = i + 1 == bounds.size()
                    ? page.text().lineCount() - 1
                    : page.firstLine(bounds.get(i + 1))
                            - (page.notation().roleOf(bounds.get(i + 1)) == Role.END ? 0 : 1);
            String name = heading.definedName();
            entries.add(
                    new Entry(name.isEmpty() ? "?" : name.replaceFirst("^[@%]", ""), page.firstLine(heading), last));
        }
        return new Outline(entries);
    }

    public Optional<Entry> at(int line) {
        int found = Collections.binarySearch(entries, new Entry("", line, line), Comparator.comparingInt(Entry::first));
        int index = found >= 0 ? found : -found - 2;
        return index < 0 ? Optional.empty() : Optional.of(entries.get(index)).filter(entry -> entry.contains(line));
    }

    public Optional<Entry> named(String name) {
        return entries.stream().filter(entry -> entry.name().equals(name)).findFirst();
    }
}
