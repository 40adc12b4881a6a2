package dev.lowerscope.inspect;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Origin;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Span;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the rows of two excerpts, in order. Origins say which rows are the same instruction, so nothing is guessed from
 * the text where they are known, and the time is nearly linear however much has changed.
 */
final class Alignment {
    /** Rows with equal keys may be paired. Null takes a row out of the round. */
    private interface Key {
        @Nullable
        Object of(Excerpt excerpt, int row);
    }

    /** From the surest evidence to the weakest. Each round works in the gaps that the earlier ones leave. */
    private static final List<Key> ROUNDS = List.of(
            (excerpt, row) -> origin(excerpt, row).span().isKnown() ? new Identity(origin(excerpt, row)) : null,
            (excerpt, row) -> withSpan(excerpt, row, Word.skeleton(excerpt.text(row))),
            (excerpt, row) -> Word.definedBy(Word.in(excerpt.text(row)))
                    .filter(name -> !name.isNumbered())
                    .map(name -> withSpan(excerpt, row, name.text()))
                    .orElse(null),
            (excerpt, row) -> withSpan(excerpt, row, ""),
            (excerpt, row) -> excerpt.text(row).isBlank() || excerpt.text(row).startsWith(";")
                    ? null
                    : Word.skeleton(excerpt.text(row)),
            (excerpt, row) -> Word.skeleton(excerpt.text(row)));

    private record Identity(Origin origin) {
        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(Object other) {
            return other instanceof Identity that && that.origin == origin;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(origin);
        }
    }

    private final Excerpt before;
    private final Excerpt after;
    private final int[] partners;

    private Alignment(Excerpt before, Excerpt after) {
        this.before = before;
        this.after = after;
        partners = new int[before.size()];
        Arrays.fill(partners, -1);
    }

    /** For each row before, its row after or -1. The rows after are ascending. */
    static int[] of(Excerpt before, Excerpt after) {
        Alignment alignment = new Alignment(before, after);
        alignment.pair(0, 0, before.size(), 0, after.size());
        return alignment.partners;
    }

    private static Origin origin(Excerpt excerpt, int row) {
        return excerpt.page().origin(excerpt.line(row));
    }

    private static @Nullable Object withSpan(Excerpt excerpt, int row, String detail) {
        Span span = origin(excerpt, row).span();
        return span.isKnown() ? Map.entry(span, detail) : null;
    }

    private void pair(int round, int from, int to, int afterFrom, int afterTo) {
        if (from == to || afterFrom == afterTo || round == ROUNDS.size()) return;
        Cancellation.check();
        keepLongestAscending(candidates(ROUNDS.get(round), from, to, afterFrom, afterTo), from);
        int gap = from;
        int afterGap = afterFrom;
        for (int row = from; row < to; row++) {
            if (partners[row] < 0) continue;
            pair(round + 1, gap, row, afterGap, partners[row]);
            gap = row + 1;
            afterGap = partners[row] + 1;
        }
        pair(round + 1, gap, to, afterGap, afterTo);
    }

    /** The nth row before with a key gets the nth row after with that key, or -1. */
    private int[] candidates(Key key, int from, int to, int afterFrom, int afterTo) {
        Map<Object, Integer> firstWithKey = new HashMap<>();
        int[] nextWithKey = new int[afterTo - afterFrom];
        for (int row = afterTo - 1; row >= afterFrom; row--) {
            Object found = key.of(after, row);
            if (found != null) nextWithKey[row - afterFrom] = requireNonNullElse(firstWithKey.put(found, row), -1);
        }
        int[] candidates = new int[to - from];
        for (int row = from; row < to; row++) {
            Object wanted = key.of(before, row);
            int candidate = firstWithKey.getOrDefault(wanted, -1);
            if (candidate >= 0) firstWithKey.put(wanted, nextWithKey[candidate - afterFrom]);
            candidates[row - from] = candidate;
        }
        return candidates;
    }

    /** Patience sorting: what a pass has moved is left unpaired. */
    private void keepLongestAscending(int[] candidates, int offset) {
        int[] tops = new int[candidates.length];
        int[] topIndices = new int[candidates.length];
        int[] previous = new int[candidates.length];
        int piles = 0;
        for (int i = 0; i < candidates.length; i++) {
            if (candidates[i] < 0) continue;
            int pile = -Arrays.binarySearch(tops, 0, piles, candidates[i]) - 1;
            tops[pile] = candidates[i];
            topIndices[pile] = i;
            previous[i] = pile == 0 ? -1 : topIndices[pile - 1];
            piles = Math.max(piles, pile + 1);
        }
        for (int i = piles == 0 ? -1 : topIndices[piles - 1]; i >= 0; i = previous[i])
            partners[offset + i] = candidates[i];
    }
}
