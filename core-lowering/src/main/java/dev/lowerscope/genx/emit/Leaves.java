package dev.lowerscope.genx.emit;

import dev.lowerscope.genx.visa.Operand.Variable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The variables that hold a value, by the path to each of its members. One that is no aggregate has the empty path, and an undefined member none. */
record Leaves(Map<List<Integer>, Variable> byPath) {
    static Leaves of(Variable only) {
        return new Leaves(Map.of(List.of(), only));
    }

    @Nullable
    Variable at(List<Integer> path) {
        return byPath.get(path);
    }

    /** Those of one member. */
    Leaves within(List<Integer> member) {
        Map<List<Integer>, Variable> inner = new LinkedHashMap<>();
        byPath.forEach((path, variable) -> {
            if (Collections.indexOfSubList(path, member) == 0)
                inner.put(path.subList(member.size(), path.size()), variable);
        });
        return new Leaves(inner);
    }

    Leaves with(List<Integer> member, Leaves part) {
        Map<List<Integer>, Variable> all = new LinkedHashMap<>(byPath);
        part.byPath.forEach((path, variable) ->
                all.put(Stream.concat(member.stream(), path.stream()).toList(), variable));
        return new Leaves(all);
    }
}
