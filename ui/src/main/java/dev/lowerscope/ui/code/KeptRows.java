package dev.lowerscope.ui.code;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Where the rows in view are found again in a new text, so that the view holds still and builds only what differs. */
final class KeptRows {
    /** So many rows from the top of the view are sought, and at least half must be found. */
    private static final int LANDMARK_ROWS = 6;

    /** They are sought this far around where a change below them would leave them, and one above. */
    private static final int REACH = 400;

    /** Inside the view, a row is found again past so many new ones. */
    private static final int LOOK_AHEAD = 8;

    private static final int COMPARED_CHARACTERS = 200;
    private static final Pattern DIGITS_AND_SPACES = Pattern.compile("[\\d ]+");

    private final Rope old;
    private final Rope fresh;
    private final TreeMap<Integer, Integer> kept = new TreeMap<>();

    /** {@code inView} are rows of the old text, in order. */
    KeptRows(Rope old, Rope fresh, List<Integer> inView) {
        this.old = old;
        this.fresh = fresh;
        if (inView.isEmpty()) return;
        int top = inView.get(0);
        int last = top == 0 ? 0 : landmark(top);
        // Whatever it says now, the top row is kept: the scroll position hangs on it.
        kept.put(top, last);
        for (int row : inView.subList(1, inView.size())) {
            String text = old.row(row, COMPARED_CHARACTERS);
            int expected = last + row - kept.lastKey();
            OptionalInt found = IntStream.range(last + 1, Math.min(expected + LOOK_AHEAD, fresh.rowCount()))
                    .filter(candidate ->
                            fresh.row(candidate, COMPARED_CHARACTERS).equals(text))
                    .findFirst();
            if (found.isPresent()) {
                last = found.getAsInt();
                kept.put(row, last);
            }
        }
    }

    /** The nearest of the places that look most like the top of the view. */
    private int landmark(int top) {
        int growth = fresh.rowCount() - old.rowCount();
        Map<Integer, Integer> votes = new HashMap<>();
        List<String> wanted = IntStream.range(top, Math.min(top + LANDMARK_ROWS, old.rowCount()))
                .mapToObj(row -> shape(old, row))
                .toList();
        IntFunction<IntStream> around =
                centre -> IntStream.range(Math.max(0, centre - REACH), Math.min(fresh.rowCount(), centre + REACH));
        IntStream.of(top, top + growth).flatMap(around).distinct().forEach(row -> {
            String shape = shape(fresh, row);
            for (int i = 0; i < wanted.size() && i <= row; i++) {
                if (wanted.get(i).equals(shape)) votes.merge(row - i, 1, Integer::sum);
            }
        });
        int most = votes.values().stream().reduce(0, Math::max);
        String topText = old.row(top, COMPARED_CHARACTERS);
        return votes.keySet().stream()
                .filter(row -> votes.getOrDefault(row, 0) == most && 2 * most >= wanted.size())
                .min(Comparator.comparing((Integer row) ->
                                !fresh.row(row, COMPARED_CHARACTERS).equals(topText))
                        .thenComparingInt(row -> Math.abs(row - top)))
                .orElse(Math.min(top, fresh.rowCount() - 1));
    }

    /** Without digits and spaces, since one new value renumbers all that follow. */
    private static String shape(Rope text, int row) {
        return DIGITS_AND_SPACES.matcher(text.row(row, COMPARED_CHARACTERS)).replaceAll("");
    }

    /** The new place of an old row: it moves as the nearest kept row above it does. */
    int follow(int row) {
        Map.Entry<Integer, Integer> above = kept.floorEntry(row);
        return above == null ? row : above.getValue() + row - above.getKey();
    }

    /** All that lies between the kept rows. */
    List<RowList.Swap> swaps() {
        TreeMap<Integer, Integer> stops = new TreeMap<>(kept);
        stops.put(old.rowCount(), fresh.rowCount());
        List<RowList.Swap> swaps = new ArrayList<>();
        int from = 0;
        int to = 0;
        for (var stop : stops.entrySet()) {
            if (stop.getKey() > from || stop.getValue() > to)
                swaps.add(new RowList.Swap(to, stop.getKey() - from, stop.getValue() - to));
            from = stop.getKey() + 1;
            to = stop.getValue() + 1;
        }
        return swaps;
    }
}
