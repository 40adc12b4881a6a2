package dev.lowerscope.ui.editor;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A stretch of an old text, and the stretch of a new one that takes its place. */
record Hunk(int start, int end, int newStart, int newEnd) {
    private static final int MOST_HUNKS = 40;
    private static final int LOOK_AHEAD_LINES = 60;

    /** After a change, this much must agree for the texts to be in step again. */
    private static final int IN_STEP = 200;

    /** All but the common head and tail. */
    static Hunk between(String old, String text) {
        int shorter = Math.min(old.length(), text.length());
        int head = 0;
        while (head < shorter && old.charAt(head) == text.charAt(head)) head++;
        int tail = 0;
        while (tail < shorter - head && old.charAt(old.length() - 1 - tail) == text.charAt(text.length() - 1 - tail))
            tail++;
        return new Hunk(head, old.length() - tail, head, text.length() - tail);
    }

    int size() {
        return Math.max(end - start, newEnd - newStart);
    }

    /** Without the long stretches inside that agree. One edit may change a listing's header, its names and its code. */
    List<Hunk> narrowed(String old, String text) {
        List<Hunk> hunks = new ArrayList<>();
        Hunk rest = this;
        for (Hunk next = rest.first(old, text);
                next != null && hunks.size() < MOST_HUNKS;
                next = rest.first(old, text)) {
            hunks.add(next);
            int same = 0;
            int most = Math.min(end - next.end, newEnd - next.newEnd);
            while (same < most && old.charAt(next.end + same) == text.charAt(next.newEnd + same)) same++;
            rest = new Hunk(next.end + same, end, next.newEnd + same, newEnd);
        }
        if (rest.size() > 0) hunks.add(rest);
        return hunks;
    }

    /** Up to the nearest lines from which the two are in step again; null if there are none near. */
    private @Nullable Hunk first(String old, String text) {
        int[] olds = lineStarts(old, start, end);
        int[] news = lineStarts(text, newStart, newEnd);
        for (int skipped = 0; skipped < olds.length + news.length; skipped++) {
            for (int i = Math.max(0, skipped - news.length + 1); i <= Math.min(skipped, olds.length - 1); i++) {
                if (old.regionMatches(olds[i], text, news[skipped - i], IN_STEP))
                    return new Hunk(start, olds[i], newStart, news[skipped - i]);
            }
        }
        return null;
    }

    private static int[] lineStarts(String text, int from, int to) {
        return IntStream.iterate(
                        from,
                        at -> at >= from && at + IN_STEP <= to,
                        at -> text.indexOf('\n', at) < 0 ? -1 : text.indexOf('\n', at) + 1)
                .limit(LOOK_AHEAD_LINES)
                .toArray();
    }
}
