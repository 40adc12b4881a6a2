package dev.lowerscope.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The uses of one value, oldest first; null stands for none. Collecting a large module costs by the object, so a single use
 * needs none, and nothing is linked from one user to the next.
 */
sealed interface Uses permits Use, Uses.Few, Uses.Many {
    record Few(Uses earlier, Use newest, int size) implements Uses {
        private static final int MOST = 8;
    }

    /** A use that leaves from the middle is only noted, and those are swept out together. */
    final class Many implements Uses {
        private final Deque<Use> noted = new ArrayDeque<>();
        private final Map<Use, Integer> gone = new HashMap<>();
        private int size;
        private int strong;

        private Many add(Use use) {
            noted.add(use);
            count(use, 1);
            return this;
        }

        private @Nullable Many remove(Use use) {
            if (use.equals(noted.peekFirst())) noted.removeFirst();
            else gone.merge(use, 1, Integer::sum);
            count(use, -1);
            if (size == 0) return null;
            if (noted.size() > 2 * size) sweep();
            return this;
        }

        private void count(Use use, int change) {
            size += change;
            if (!Use.isWeak(use)) strong += change;
        }

        private Deque<Use> sweep() {
            for (int left = gone.isEmpty() ? 0 : noted.size(); left > 0; left--) {
                Use use = noted.removeFirst();
                Integer times = gone.remove(use);
                if (times == null) noted.add(use);
                else if (times > 1) gone.put(use, times - 1);
            }
            return noted;
        }
    }

    static Uses with(@Nullable Uses uses, Use use) {
        if (uses == null) return use;
        if (uses instanceof Many many) return many.add(use);
        int size = uses instanceof Few few ? few.size() : 1;
        if (size < Few.MOST) return new Few(uses, use, size + 1);
        Many many = new Many();
        list(uses).forEach(many::add);
        return many.add(use);
    }

    /** Of equal uses, the oldest goes. */
    @SuppressWarnings("ReferenceEquality")
    static @Nullable Uses without(Uses uses, Use use) {
        if (uses instanceof Many many) return many.remove(use);
        if (!(uses instanceof Few few)) return uses.equals(use) ? null : uses;
        Uses earlier = without(few.earlier(), use);
        if (earlier != few.earlier()) return with(earlier, few.newest());
        return few.newest().equals(use) ? earlier : few;
    }

    /** A snapshot. */
    static List<Use> list(@Nullable Uses uses) {
        if (uses == null) return List.of();
        if (uses instanceof Use only) return List.of(only);
        if (uses instanceof Many many) return new ArrayList<>(many.sweep());
        Use[] all = new Use[((Few) uses).size()];
        Uses rest = uses;
        for (; rest instanceof Few few; rest = few.earlier()) all[few.size() - 1] = few.newest();
        all[0] = (Use) rest;
        return List.of(all);
    }

    /** How many are not {@linkplain Use#isWeak weak}. */
    static int strong(@Nullable Uses uses) {
        if (uses instanceof Many many) return many.strong;
        if (uses instanceof Few few) return strong(few.earlier()) + strong(few.newest());
        return uses instanceof Use only && !Use.isWeak(only) ? 1 : 0;
    }
}
