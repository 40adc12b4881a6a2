package dev.lowerscope.driver;

import dev.lowerscope.source.Words;
import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Judges the passes and options that a command line names. What is wrong is an {@link IllegalArgumentException}, with a message for the user. */
public final class Choices {
    private Choices() {}

    public static List<String> passes(List<Target> targets, List<String> passes) {
        List<String> known = targets.stream()
                .flatMap(target -> Stream.concat(
                        target.steps().stream(),
                        target.printers().keySet().stream().sorted()))
                .distinct()
                .toList();
        for (String pass : passes) {
            if (!known.contains(pass))
                throw new IllegalArgumentException(
                        "there is no pass named " + pass + "; the passes are " + String.join(", ", known));
        }
        return passes;
    }

    /** Each must be one that one of the targets has. */
    public static Map<String, String> options(List<Target> targets, Map<String, String> given) {
        Map<String, String> options = new HashMap<>();
        given.forEach((key, text) -> options.put(key, option(targets, key).parse(text)));
        return options;
    }

    private static Option option(List<Target> targets, String key) {
        return targets.stream()
                .flatMap(target -> target.options().stream())
                .filter(option -> option.key().equals(key))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        Words.either(targets.stream().map(Target::label).toList()) + " has no " + key + " option"));
    }
}
