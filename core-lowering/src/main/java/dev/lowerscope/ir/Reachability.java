package dev.lowerscope.ir;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Breadth-first search in any graph: of blocks, uses, calls or metadata. It does not recurse, so depth costs no stack. */
public final class Reachability {
    private Reachability() {}

    /** The roots and all that they lead to, in the order of their discovery. */
    public static <T> Set<T> from(Collection<? extends T> roots, Function<T, Collection<? extends T>> next) {
        return extend(new LinkedHashSet<>(), roots, next);
    }

    /** Adds the same to a set, and returns that. The search does not go on from what is in the set already. */
    public static <T> Set<T> extend(
            Set<T> reached, Collection<? extends T> roots, Function<T, Collection<? extends T>> next) {
        List<T> queue = new ArrayList<>(roots);
        for (int i = 0; i < queue.size(); i++) {
            if (reached.add(queue.get(i))) queue.addAll(next.apply(queue.get(i)));
        }
        return reached;
    }
}
