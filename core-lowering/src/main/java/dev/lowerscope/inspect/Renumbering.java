package dev.lowerscope.inspect;

import dev.lowerscope.source.Cancellation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What the numbered names of one excerpt are called in another, as their paired definitions show. */
final class Renumbering {
    /** {@code scope} is the first line of the function that a local name belongs to, else -1. */
    private record Name(int scope, String text) {}

    private final Excerpt before;
    private final boolean foreign;
    private final Map<Name, String> changed = new HashMap<>();
    private final Set<Integer> changedScopes = new HashSet<>();

    Renumbering(Excerpt before, Excerpt after, int[] partners) {
        this.before = before;
        foreign = !before.page().hasOrigins() || !after.page().hasOrigins();
        for (int row = 0; row < partners.length; row++) {
            if (partners[row] < 0 || before.text(row).equals(after.text(partners[row]))) continue;
            Cancellation.check();
            String was = before.definedName(row);
            String now = after.definedName(partners[row]);
            if (was.isEmpty() || now.isEmpty() || was.equals(now)) continue;
            // Between two compilers, a number that has become a name is no change either.
            if (Stream.of(was, now).filter(Word::isNumbered).count() < (foreign ? 1 : 2)) continue;
            Name name = name(scope(row), was);
            changed.putIfAbsent(name, now);
            changedScopes.add(name.scope());
        }
    }

    private int scope(int row) {
        if (!before.page().isIr()) return -1;
        Outline outline = before.page().outline();
        return outline.at(before.line(row)).map(Outline.Entry::first).orElse(-1);
    }

    private static Name name(int scope, String text) {
        return new Name(text.startsWith("%") ? scope : -1, text);
    }

    /** Whether a row before says the same as a text after. Between two compilers the names are paired by guesswork, which an equal text overrules. */
    boolean same(int row, String text) {
        String old = before.text(row);
        if (old.equals(text) && (foreign || (!changedScopes.contains(-1) && !changedScopes.contains(scope(row)))))
            return true;
        return renamed(row, Word.in(old))
                .equals(Word.in(text).stream().map(Word::text).toList());
    }

    /** The words of a row before, as they would be written after. */
    List<String> renamed(int row, List<Word> words) {
        int scope = scope(row);
        return words.stream()
                .map(word -> changed.getOrDefault(name(scope, word.text()), word.text()))
                .toList();
    }
}
