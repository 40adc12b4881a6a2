package dev.lowerscope.inspect;

import dev.lowerscope.source.Cancellation;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What to leave out of a page when it is shown.
 *
 * @param function the only function to show; null for the whole module
 */
public record Filter(Set<Clutter> hidden, @Nullable String function) {
    public static final Filter NONE = new Filter(Set.of(), null);

    public Filter hiding(Clutter clutter, boolean hide) {
        Set<Clutter> changed = new HashSet<>(hidden);
        if (hide) changed.add(clutter);
        else changed.remove(clutter);
        return new Filter(Set.copyOf(changed), function);
    }

    public Filter narrowedTo(@Nullable String name) {
        return new Filter(hidden, name);
    }

    /** The whole page, if there is nothing in it to leave out. */
    public Excerpt apply(Page page) {
        if (equals(NONE) || page.isOriginal()) return Excerpt.whole(page);
        List<Pattern> lines = hidden.stream()
                .flatMap(clutter -> clutter.lines(page.notation()).stream())
                .toList();
        List<Pattern> parts = hidden.stream()
                .flatMap(clutter -> clutter.parts(page.notation()).stream())
                .toList();
        IntPredicate inScope = scope(page);
        Excerpt.Builder rows = new Excerpt.Builder(page);
        boolean changed = false;
        int hiddenUntil = -1;
        boolean afterGap = true;
        for (int line = 0; line < page.lineCount(); line++) {
            Cancellation.check();
            String text = page.line(line);
            if (inScope.test(line)
                    && lines.stream().anyMatch(start -> start.matcher(text).lookingAt()))
                hiddenUntil = Math.max(hiddenUntil, endOfStatement(page, line));
            boolean dropped = line <= hiddenUntil || !inScope.test(line);
            String shown = dropped ? "" : cut(text, parts);
            changed |= dropped || !shown.equals(text);
            if (dropped || (afterGap && shown.isBlank())) continue;
            afterGap = shown.isBlank();
            rows.add(line, shown);
        }
        return changed ? rows.build() : Excerpt.whole(page);
    }

    /** People wrap a long declaration or node. It is hidden whole if its first line is. */
    private static int endOfStatement(Page page, int line) {
        return page.statement(line)
                .filter(each -> page.firstLine(each) == line)
                .map(page::lastLine)
                .orElse(line);
    }

    private static String cut(String line, List<Pattern> parts) {
        String rest = line;
        for (Pattern part : parts) {
            String whole = rest;
            rest = part.matcher(whole).replaceAll(found -> isQuoted(whole, found.start()) ? "$0" : "");
        }
        return rest;
    }

    private static boolean isQuoted(String line, int column) {
        return line.chars().limit(column).filter(c -> c == '"').count() % 2 == 1;
    }

    private IntPredicate scope(Page page) {
        if (function == null) return line -> true;
        Optional<Outline.Entry> found =
                (page.isIr() ? page : page.sourcePage()).outline().named(function);
        if (found.isEmpty()) return line -> false;
        if (page.isIr() || page.isSource()) return found.get()::contains;

        // Another notation is known by its origins alone. A line without one goes with the lines on both sides of it.
        BitSet inside = new BitSet();
        int run = -1;
        for (int line = 0; line < page.lineCount(); line++) {
            int from = page.sourceLine(line);
            if (from < 0) continue;
            if (found.get().contains(from)) inside.set(run < 0 ? line : run, line + 1);
            run = inside.get(line) ? line : -1;
        }
        return inside::get;
    }
}
