package dev.lowerscope.source;

import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** An editor knows only LF. This takes a file's own line ends off its text, and puts them back line by line. */
final class LineEnds {

    /** Each line without its end, and each end. The last line's is "". */
    private record Lines(List<String> texts, List<String> ends) {
        /** A CR inside a string is one of its bytes, and stays in the line. A quote in a comment, LLVM's or C's, starts none. */
        static Lines of(String text) {
            Lines lines = new Lines(new ArrayList<>(), new ArrayList<>());
            int start = 0;
            boolean inString = false;
            boolean inComment = false;
            int blockCommentEnd = 0;
            for (int at = 0; at < text.length(); at++) {
                char c = text.charAt(at);
                if (c == ';' || text.startsWith("//", at) || text.startsWith("/*", at) || text.startsWith("'\"'", at)) {
                    if (!inString && !inComment && at >= blockCommentEnd && text.startsWith("/*", at))
                        blockCommentEnd = endOfComment(text, at);
                    else inComment |= !inString;
                } else if (c == '"') {
                    inString ^= !inComment && at >= blockCommentEnd;
                } else if (at >= start && (c == '\n' || (c == '\r' && !inString))) {
                    String end = c == '\n' ? "\n" : text.startsWith("\r\n", at) ? "\r\n" : "\r";
                    lines.texts.add(text.substring(start, at));
                    lines.ends.add(end);
                    start = at + end.length();
                    inComment = false;
                }
            }
            lines.texts.add(text.substring(start));
            lines.ends.add("");
            return lines;
        }
    }

    private LineEnds() {}

    private static int endOfComment(String text, int start) {
        int end = text.indexOf("*/", start);
        return end < 0 ? text.length() : end;
    }

    static String toLineFeeds(String stored) {
        return stored.indexOf('\r') < 0 ? stored : String.join("\n", Lines.of(stored).texts);
    }

    /** An edited line keeps its end too. A new one ends as the line before it does. */
    static String asIn(String stored, String edited) {
        if (stored.indexOf('\r') < 0) return edited;
        Lines old = Lines.of(stored);
        List<String> lines = List.of(edited.split("\n", -1));
        int[] sources = sources(old.texts, lines);
        StringBuilder out = new StringBuilder(lines.get(0));
        String end = old.texts.size() == 1 ? "\n" : old.ends.get(0);
        for (int i = 1; i < lines.size(); i++) {
            if (sources[i - 1] >= 0 && !old.ends.get(sources[i - 1]).isEmpty()) end = old.ends.get(sources[i - 1]);
            // CR, an empty line and LF would be read as one line end.
            if (end.equals("\n") && lines.get(i - 1).isEmpty() && i > 1 && out.charAt(out.length() - 1) == '\r')
                end = "\r";
            out.append(end).append(lines.get(i));
        }
        return out.toString();
    }

    /** For each new line, the old one that it is or that it replaces; -1 if there is none. */
    private static int[] sources(List<String> old, List<String> fresh) {
        int[] sources = new int[fresh.size()];
        int from = 0;
        int to = 0;
        for (int[] kept : keptLines(old, fresh)) {
            while (to < kept[1]) sources[to++] = from < kept[0] ? from++ : -1;
            if (to < sources.length) sources[to++] = kept[0];
            from = kept[0] + 1;
        }
        return sources;
    }

    /** The old and new index of each line that stays, and last the two sizes. */
    private static List<int[]> keptLines(List<String> old, List<String> fresh) {
        // Lines that only one side has are left out first, or replacing a word everywhere would take quadratic time.
        List<Integer> left = shared(old, fresh);
        List<Integer> right = shared(fresh, old);
        List<Change> changes = new MyersDiffWithLinearSpace<String>()
                .computeDiff(
                        left.stream().map(old::get).toList(),
                        right.stream().map(fresh::get).toList(),
                        null);
        List<int[]> kept = new ArrayList<>();
        int l = 0;
        int r = 0;
        for (Change change : changes) {
            while (l < change.startOriginal) kept.add(new int[] {left.get(l++), right.get(r++)});
            l = change.endOriginal;
            r = change.endRevised;
        }
        while (l < left.size()) kept.add(new int[] {left.get(l++), right.get(r++)});
        kept.add(new int[] {old.size(), fresh.size()});
        return kept;
    }

    private static List<Integer> shared(List<String> lines, List<String> others) {
        Set<String> present = new HashSet<>(others);
        return IntStream.range(0, lines.size())
                .filter(i -> present.contains(lines.get(i)))
                .boxed()
                .toList();
    }
}
