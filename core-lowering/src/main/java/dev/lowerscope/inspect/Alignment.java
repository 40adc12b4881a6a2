package dev.lowerscope.inspect;

import static java.util.Objects.requireNonNullElse;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Span;
import dev.lowerscope.syntax.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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

    private static final Key TEXT = (excerpt, row) -> Word.withoutNumbers(excerpt.text(row));

    /** From the surest evidence to the weakest. Each round works in the gaps that the earlier ones leave. */
    private static final List<Key> ROUNDS = List.of(
            (excerpt, row) -> origin(excerpt, row).span().isKnown() ? new Identity(origin(excerpt, row)) : null,
            (excerpt, row) -> withSpan(excerpt, row, TEXT.of(excerpt, row)),
            (excerpt, row) -> withSpan(excerpt, row, givenName(excerpt, row)),
            (excerpt, row) -> withSpan(excerpt, row, ""),
            (excerpt, row) ->
                    excerpt.text(row).isBlank() || excerpt.text(row).startsWith(";") ? null : TEXT.of(excerpt, row),
            TEXT);

    /** What is left to go by between texts without origins, once their equal lines are paired. */
    private static final List<Key> ROUNDS_BY_TEXT = List.of(
            Alignment::givenName,
            (excerpt, row) -> firstWords(Word.withoutNumbers(excerpt.text(row)), 3),
            (excerpt, row) -> excerpt.text(row).isBlank() ? null : firstWords(excerpt.text(row), 2));

    /** The shortest edit takes quadratic time at worst, so more rows than these are first cut at lines that occur once. */
    private static final int MOST_ROWS_EDITED = 2000;

    private static final Pattern LOCAL = Pattern.compile("%[\\w.]+");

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

    /** Rows of both sides that are not paired yet. */
    private record Gap(int from, int to, int afterFrom, int afterTo) {
        int size() {
            return to - from + afterTo - afterFrom;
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
        Gap whole = new Gap(0, before.size(), 0, after.size());
        if (before.page().hasOrigins() && after.page().hasOrigins()) alignment.pair(ROUNDS, whole);
        else alignment.pairByText(whole);
        return alignment.partners;
    }

    private static Origin origin(Excerpt excerpt, int row) {
        return excerpt.page().origin(excerpt.line(row));
    }

    private static List<String> firstWords(String line, int count) {
        return Word.in(line).stream().limit(count).map(Word::text).toList();
    }

    /** What an instruction does, however it is spelled. Any other row equals none. */
    private static Object operation(Excerpt excerpt, int row) {
        return excerpt.page()
                .statement(excerpt.line(row))
                .filter(Statement::isInstruction)
                .<Object>map(each -> each.opcode() + " " + each.callee())
                .orElseGet(Object::new);
    }

    /** The name that a row defines, unless that is a mere number. */
    private static @Nullable String givenName(Excerpt excerpt, int row) {
        String name = excerpt.definedName(row);
        return name.isEmpty() || Word.isNumbered(name) ? null : name;
    }

    private static @Nullable Object withSpan(Excerpt excerpt, int row, @Nullable Object detail) {
        Span span = origin(excerpt, row).span();
        return span.isKnown() && detail != null ? Map.entry(span, detail) : null;
    }

    private void pair(List<Key> rounds, Gap gap) {
        if (rounds.isEmpty()) return;
        Cancellation.check();
        keepLongestAscending(candidates(rounds.get(0), gap), gap.from());
        for (Gap rest : gapsLeftIn(gap)) pair(rounds.subList(1, rounds.size()), rest);
    }

    private void pairByText(Gap whole) {
        if (whole.size() > MOST_ROWS_EDITED) {
            Map<Object, Integer> counts = new HashMap<>();
            for (Excerpt side : List.of(before, after)) {
                for (int row = 0; row < side.size(); row++)
                    counts.merge(Word.withoutNumbers(side.text(row)), 1, Integer::sum);
            }
            counts.values().removeIf(count -> count != 2);
            pair(List.of((side, row) -> counts.containsKey(TEXT.of(side, row)) ? TEXT.of(side, row) : null), whole);
        }
        for (Gap gap : gapsLeftIn(whole)) {
            if (gap.size() > MOST_ROWS_EDITED) pair(List.of(TEXT), gap);
            else pairByShortestEdit(gap, TEXT);
        }
        pairAgainByOperands(whole);
        // One compiler keeps the names of values, and another numbers them.
        for (Gap gap : gapsLeftIn(whole)) {
            if (gap.size() <= MOST_ROWS_EDITED)
                pairByShortestEdit(
                        gap,
                        (side, row) -> Word.withoutNumbers(
                                LOCAL.matcher(side.text(row)).replaceAll("%0")));
        }
        for (Gap gap : gapsLeftIn(whole)) {
            if (gap.size() <= MOST_ROWS_EDITED) pairByShortestEdit(gap, Alignment::operation);
        }
        for (Gap gap : gapsLeftIn(whole)) pair(ROUNDS_BY_TEXT, gap);
    }

    /** Lines that define nothing differ only in the numbers that they name. So they are paired anew once it is known what each number has become. */
    @SuppressWarnings("ReferenceEquality")
    private void pairAgainByOperands(Gap whole) {
        Renumbering names = new Renumbering(before, after, partners);
        Key renamed = (side, row) -> side == before
                ? names.renamed(row, Word.in(side.text(row)))
                : Word.in(side.text(row)).stream().map(Word::text).toList();
        for (int row = 0; row < partners.length; row++) {
            if (partners[row] >= 0
                    && before.definedName(row).isEmpty()
                    && !Objects.equals(renamed.of(before, row), renamed.of(after, partners[row]))) partners[row] = -1;
        }
        for (Key key : List.of(renamed, TEXT)) {
            for (Gap gap : gapsLeftIn(whole)) {
                if (gap.size() > MOST_ROWS_EDITED) pair(List.of(key), gap);
                else pairByShortestEdit(gap, key);
            }
        }
    }

    private void pairByShortestEdit(Gap gap, Key key) {
        Cancellation.check();
        List<Object> was = IntStream.range(gap.from(), gap.to())
                .mapToObj(row -> key.of(before, row))
                .toList();
        List<Object> now = IntStream.range(gap.afterFrom(), gap.afterTo())
                .mapToObj(row -> key.of(after, row))
                .toList();
        for (AbstractDelta<Object> delta : DiffUtils.diff(was, now, true).getDeltas()) {
            if (delta.getType() != DeltaType.EQUAL) continue;
            int row = gap.from() + delta.getSource().getPosition();
            int partner = gap.afterFrom() + delta.getTarget().getPosition();
            for (int i = 0; i < delta.getSource().size(); i++) partners[row + i] = partner + i;
        }
    }

    /** Only those that have rows on both sides. */
    private List<Gap> gapsLeftIn(Gap outer) {
        List<Gap> gaps = new ArrayList<>();
        int from = outer.from();
        int afterFrom = outer.afterFrom();
        for (int row = from; row <= outer.to(); row++) {
            int partner = row < outer.to() ? partners[row] : outer.afterTo();
            if (partner < 0) continue;
            if (from < row && afterFrom < partner) gaps.add(new Gap(from, row, afterFrom, partner));
            from = row + 1;
            afterFrom = partner + 1;
        }
        return gaps;
    }

    /** The nth row before with a key gets the nth row after with that key, or -1. */
    private int[] candidates(Key key, Gap gap) {
        Map<Object, Integer> firstWithKey = new HashMap<>();
        int[] nextWithKey = new int[gap.afterTo() - gap.afterFrom()];
        for (int row = gap.afterTo() - 1; row >= gap.afterFrom(); row--) {
            Object found = key.of(after, row);
            if (found != null)
                nextWithKey[row - gap.afterFrom()] = requireNonNullElse(firstWithKey.put(found, row), -1);
        }
        int[] candidates = new int[gap.to() - gap.from()];
        for (int row = gap.from(); row < gap.to(); row++) {
            Object wanted = key.of(before, row);
            int candidate = firstWithKey.getOrDefault(wanted, -1);
            if (candidate >= 0) firstWithKey.put(wanted, nextWithKey[candidate - gap.afterFrom()]);
            candidates[row - gap.from()] = candidate;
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
