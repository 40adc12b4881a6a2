package dev.lowerscope.inspect;

import static java.util.stream.Collectors.joining;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import com.github.difflib.patch.Patch;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Two excerpts row against row. A name that was only renumbered is no change. */
public final class Diff {
    private static final int CONTEXT_ROWS = 3;

    /** Comparing word by word is quadratic at worst. */
    private static final int LONGEST_COMPARED = 2000;

    public enum Change {
        SAME,
        CHANGED,
        ADDED,
        REMOVED,
        /** Stands for a run of rows that are the same. */
        FOLDED
    }

    /** Counts of lines. Blank ones don't count. */
    public record Tally(int added, int removed, int changed) {
        public boolean isEmpty() {
            return added == 0 && removed == 0 && changed == 0;
        }
    }

    /** {@code index} is its place among all pairs; a row that is missing is -1. */
    public record Pair(int index, Change change, int before, int after) {}

    /** The words of a changed pair that the other side lacks. */
    public record ChangedWords(List<Word> before, List<Word> after) {}

    /**
     * The diff as two panes show it, with a row on each side for every pair.
     *
     * @param hunks the rows at which a run of changes starts
     */
    public record Layout(Diff diff, Excerpt before, Excerpt after, List<Pair> pairs, List<Integer> hunks) {}

    private final Excerpt before;
    private final Excerpt after;
    private final Renumbering renumbering;
    private final List<Pair> pairs = new ArrayList<>();
    private final int[] counts = new int[Change.values().length];

    public Diff(Excerpt before, Excerpt after) {
        this.before = before;
        this.after = after;
        int[] partners = Alignment.of(before, after);
        renumbering = new Renumbering(before, after, partners);
        int next = 0;
        for (int row = 0; row < partners.length; row++) {
            Cancellation.check();
            while (next < partners[row]) add(Change.ADDED, -1, next++);
            if (partners[row] < 0) add(Change.REMOVED, row, -1);
            else add(renumbering.same(row, after.text(next)) ? Change.SAME : Change.CHANGED, row, next++);
        }
        while (next < after.size()) add(Change.ADDED, -1, next++);
    }

    @SuppressWarnings("EnumOrdinal")
    private void add(Change change, int beforeRow, int afterRow) {
        pairs.add(new Pair(pairs.size(), change, beforeRow, afterRow));
        if (!(beforeRow < 0 ? after.text(afterRow) : before.text(beforeRow)).isBlank()) counts[change.ordinal()]++;
    }

    @SuppressWarnings("EnumOrdinal")
    public Tally tally() {
        return new Tally(
                counts[Change.ADDED.ordinal()], counts[Change.REMOVED.ordinal()], counts[Change.CHANGED.ordinal()]);
    }

    public ChangedWords words(Pair pair) {
        ChangedWords words = new ChangedWords(new ArrayList<>(), new ArrayList<>());
        if (pair.change() != Change.CHANGED) return words;
        String oldText = before.text(pair.before());
        String newText = after.text(pair.after());
        if (Math.max(oldText.length(), newText.length()) > LONGEST_COMPARED) return words;
        List<Word> was = Word.in(oldText);
        List<Word> now = Word.in(newText);
        List<String> newWords = now.stream().map(Word::text).toList();
        for (var delta : DiffUtils.diff(renumbering.renamed(pair.before(), was), newWords)
                .getDeltas()) {
            words.before().addAll(part(was, delta.getSource()));
            words.after().addAll(part(now, delta.getTarget()));
        }
        return words;
    }

    private static List<Word> part(List<Word> words, Chunk<String> chunk) {
        return words.subList(chunk.getPosition(), chunk.last() + 1);
    }

    /**
     * Folds the unchanged runs, except around the changes.
     *
     * @param opened the pairs, by index, whose runs stay open
     * @param pinned the pairs to show with their neighbours, as if they had changed
     */
    public Layout fold(Set<Integer> opened, Predicate<Pair> pinned) {
        BitSet shown = new BitSet();
        for (Pair pair : pairs) {
            if (pair.change() != Change.SAME || pinned.test(pair))
                shown.set(Math.max(0, pair.index() - CONTEXT_ROWS), pair.index() + CONTEXT_ROWS + 1);
        }
        shown.set(pairs.size());
        opened.stream()
                .filter(index -> index < pairs.size() && !shown.get(index))
                .forEach(index -> shown.set(shown.previousSetBit(index) + 1, shown.nextSetBit(index)));

        Excerpt.Builder left = new Excerpt.Builder(before.page());
        Excerpt.Builder right = new Excerpt.Builder(after.page());
        List<Pair> rows = new ArrayList<>();
        List<Integer> hunks = new ArrayList<>();
        for (int index = 0; index < pairs.size(); ) {
            int hidden = shown.nextSetBit(index) - index;
            Pair pair = hidden > 1 ? new Pair(index, Change.FOLDED, -1, -1) : pairs.get(index);
            String filler = hidden > 1 ? Words.count(hidden, "unchanged line") : "";
            left.add(before.line(pair.before()), pair.before() < 0 ? filler : before.text(pair.before()));
            right.add(after.line(pair.after()), pair.after() < 0 ? filler : after.text(pair.after()));
            if (isChange(index) && !isChange(index - 1)) hunks.add(rows.size());
            rows.add(pair);
            index += Math.max(1, hidden);
        }
        return new Layout(this, left.build(), right.build(), rows, hunks);
    }

    private boolean isChange(int index) {
        return index >= 0 && pairs.get(index).change() != Change.SAME;
    }

    /** A patch that turns one page into the other to the letter, so renumbering is part of it. */
    public static String unified(Page before, String beforeName, Page after, String afterName) {
        List<String> was = before.text().text().lines().toList();
        List<String> now = after.text().text().lines().toList();
        int[] partners = Alignment.of(Excerpt.whole(before), Excerpt.whole(after));
        Patch<String> patch = new Patch<>();
        int from = 0;
        int afterFrom = 0;
        for (int line = 0; line <= was.size(); line++) {
            int partner = line < was.size() ? partners[line] : now.size();
            if (line < was.size() && (partner < 0 || !was.get(line).equals(now.get(partner)))) continue;
            if (from < line || afterFrom < partner)
                patch.addDelta(new ChangeDelta<>(
                        new Chunk<>(from, was.subList(from, line)),
                        new Chunk<>(afterFrom, now.subList(afterFrom, partner))));
            from = line + 1;
            afterFrom = partner + 1;
        }
        return UnifiedDiffUtils.generateUnifiedDiff(beforeName, afterName, was, patch, CONTEXT_ROWS).stream()
                .map(line -> line + "\n")
                .collect(joining());
    }
}
