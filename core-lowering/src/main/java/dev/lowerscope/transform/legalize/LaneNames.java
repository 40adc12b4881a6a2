package dev.lowerscope.transform.legalize;

import dev.lowerscope.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names {@code x.i0}, {@code x.i1} and so on. Functions use the same names over and over, and share the strings. */
final class LaneNames {
    private final Map<String, List<String>> known = new HashMap<>();

    String of(Value vector, int lane) {
        String stem = vector.derivedName("");
        List<String> names = known.computeIfAbsent(stem, unused -> new ArrayList<>(4));
        while (names.size() <= lane) names.add(stem + ".i" + names.size());
        return names.get(lane);
    }
}
