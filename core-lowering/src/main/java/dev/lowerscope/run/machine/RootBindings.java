package dev.lowerscope.run.machine;

import dev.lowerscope.run.pipeline.Place;
import dev.lowerscope.run.pipeline.Sampler;
import java.util.Map;

/**
 * What a root signature adds to a pipeline file.
 *
 * @param parameters for the register of each root constant and root descriptor, its number among the root's parameters
 * @param samplers the static ones, by their registers
 */
public record RootBindings(Map<Place, Integer> parameters, Map<Place, Sampler> samplers) {
    public static final RootBindings NONE = new RootBindings(Map.of(), Map.of());
}
