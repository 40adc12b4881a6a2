package dev.lowerscope.run.machine;

import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.run.pipeline.Place;
import dev.lowerscope.run.pipeline.ResourceKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A resource, or an array of them, as a shader declares it.
 *
 * @param name "" if it has none
 * @param implicit whether the compiler chooses the place. The number of {@code place} is then its rank among such resources.
 * @param format of the components of its texels
 */
public record Declaration(
        String name, ResourceKind kind, boolean writable, Place place, boolean implicit, long count, Format format) {
    /** Gives each implicit one the first free places, in order. The result has those, each after the one that it stands for. */
    static Map<Declaration, Place> placeImplicit(List<Declaration> all) {
        List<Declaration> placed =
                new ArrayList<>(all.stream().filter(each -> !each.implicit).toList());
        Map<Declaration, Place> places = new HashMap<>();
        for (Declaration wanted : all.stream()
                .filter(Declaration::implicit)
                .distinct()
                .sorted(Comparator.comparingLong(each -> each.place.number()))
                .toList()) {
            placed.sort(Comparator.comparingLong(each -> each.place.number()));
            Declaration trial = wanted.at(0);
            for (Declaration other : placed) {
                if (trial.overlaps(other)) trial = wanted.at(other.end());
            }
            placed.add(trial);
            places.put(wanted, trial.place);
        }
        return places;
    }

    private Declaration at(long number) {
        return new Declaration(
                name, kind, writable, new Place(place.file(), place.space(), number), false, count, format);
    }

    /** In Vulkan, a whole array takes one binding. */
    private long end() {
        return place.number() + (place.file() == Place.DESCRIPTORS ? 1 : count);
    }

    private boolean overlaps(Declaration other) {
        boolean sameFile = place.file() == other.place.file() && place.space() == other.place.space();
        return sameFile && place.number() < other.end() && other.place.number() < end();
    }
}
