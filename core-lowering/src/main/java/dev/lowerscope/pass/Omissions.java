package dev.lowerscope.pass;

import dev.lowerscope.source.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the passes of a run have left out of the result, and why. Each is something that changes no value. */
public final class Omissions {
    /** {@code first} is where it first stands. */
    public record Omission(String what, String why, Span first, int count) {}

    private final Map<List<String>, Omission> all = new LinkedHashMap<>();

    void add(Span place, String what, String why) {
        all.merge(
                List.of(what, why),
                new Omission(what, why, place, 1),
                (old, one) -> new Omission(what, why, old.first().or(place), old.count() + 1));
    }

    public List<Omission> list() {
        return List.copyOf(all.values());
    }
}
