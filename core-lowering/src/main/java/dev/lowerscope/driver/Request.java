package dev.lowerscope.driver;

import dev.lowerscope.target.Target;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to lower a module.
 *
 * @param targets those that the triple chooses from; the first serves a module that has none
 * @param anyTriple whether the first also serves a module whose triple no target claims
 * @param triple replaces the module's own, unless empty
 * @param options the values of the target's options that replace its presets
 * @param passes the passes to run, in order; null for the whole pipeline
 * @param binary whether that includes the {@linkplain Target#binarySteps steps to a binary} that a target leaves out by default
 */
public record Request(
        List<Target> targets,
        boolean anyTriple,
        String triple,
        Map<String, String> options,
        @Nullable List<String> passes,
        boolean binary) {
    public static Request of(Target target) {
        return new Request(List.of(target), true, "", Map.of(), null, false);
    }

    public static Request byTriple(List<Target> targets) {
        return new Request(List.copyOf(targets), false, "", Map.of(), null, false);
    }

    public Request withTriple(String newTriple) {
        return new Request(targets, anyTriple, newTriple, options, passes, binary);
    }

    public Request withOptions(Map<String, String> newOptions) {
        return new Request(targets, anyTriple, triple, Map.copyOf(newOptions), passes, binary);
    }

    public Request withPasses(@Nullable List<String> newPasses) {
        return new Request(targets, anyTriple, triple, options, newPasses, binary);
    }

    public Request withBinary(boolean wanted) {
        return new Request(targets, anyTriple, triple, options, passes, wanted);
    }
}
