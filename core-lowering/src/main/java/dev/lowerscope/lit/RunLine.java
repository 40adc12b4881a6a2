package dev.lowerscope.lit;

import dev.lowerscope.driver.LlvmArguments;
import dev.lowerscope.driver.Setup;
import dev.lowerscope.driver.ShellWords;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a RUN line of a lit test asks of the compiler.
 *
 * @param line where it starts, counted from 0
 * @param command the compiler's part of it
 * @param unknown the passes and option values in it that the target does not have
 */
public record RunLine(int line, String command, Setup setup, List<String> unknown) {
    private static final Pattern COMPILER =
            Pattern.compile("(?:^|\\s)(%?(?:opt|llc|llvm-spirv|igc_opt)(?:_\\w+|-\\d+)?\\s.*)");

    /** Flags without a value that name no pass. */
    private static final Pattern NO_PASS = Pattern.compile("S|O.|verify.*|(?:disable|enable|debug|print|opaque).*");

    /** Those that say something about one of the targets. */
    public static List<RunLine> in(SourceText source, List<Target> targets) {
        List<RunLine> found = new ArrayList<>();
        for (TestFile.Run run : TestFile.of(source).runs()) {
            for (String command : Words.split(run.script(), "\\||&&|%[{}]")) {
                Matcher compiler = COMPILER.matcher(command);
                if (compiler.find())
                    read(run.first(), ShellWords.split(compiler.group(1)), targets)
                            .ifPresent(found::add);
            }
        }
        return found;
    }

    static Optional<RunLine> read(int line, List<String> words, List<Target> targets) {
        LlvmArguments arguments;
        try {
            arguments = LlvmArguments.parse(words, targets);
        } catch (IllegalArgumentException unfinished) {
            return Optional.empty();
        }
        List<String> passes = arguments.passes().stream()
                .map(pass -> pass.replaceAll("<.*", ""))
                .filter(pass ->
                        words.get(0).contains("opt") && !NO_PASS.matcher(pass).matches())
                .toList();
        return target(targets, arguments, passes).map(target -> {
            List<String> unknown = new ArrayList<>(
                    passes.stream().filter(pass -> step(target, pass).isEmpty()).toList());
            List<String> steps =
                    passes.stream().flatMap(pass -> step(target, pass).stream()).toList();
            // An emitter cannot do without the passes before it.
            boolean whole = steps.isEmpty()
                    || target.emitter()
                            .filter(last -> steps.contains(last.name()))
                            .isPresent();
            String triple = arguments.values().getOrDefault("mtriple", "");
            Map<String, String> options = options(target, arguments, unknown);
            Setup setup = new Setup(target.id(), target.claims(triple) ? triple : "", options, whole ? null : steps);
            return new RunLine(line, String.join(" ", words), setup, List.copyOf(unknown));
        });
    }

    /** The architecture decides, then the triple, then whose passes or options the line names. */
    private static Optional<Target> target(List<Target> targets, LlvmArguments arguments, List<String> passes) {
        Map<String, String> values = arguments.values();
        return Stream.<Predicate<Target>>of(
                        target -> values.containsKey("march") && target.claims(values.get("march")),
                        target -> values.containsKey("mtriple") && target.claims(values.get("mtriple")),
                        target -> passes.stream()
                                .anyMatch(pass -> step(target, pass).isPresent()),
                        target -> !values.containsKey("mtriple")
                                && !options(target, arguments, new ArrayList<>())
                                        .isEmpty())
                .flatMap(fits -> targets.stream().filter(fits))
                .findFirst();
    }

    private static Optional<String> step(Target target, String pass) {
        return target.steps().stream()
                .filter(step -> stem(step).equals(stem(pass)))
                .findFirst();
    }

    /** LLVM's two pass managers spell one pass {@code foo-legalize} and {@code FooLegalizationPass}. */
    private static String stem(String pass) {
        return pass.toLowerCase(Locale.ROOT).replace("-", "").replaceFirst("(?:e|ation)?(?:pass|wrapper)?$", "");
    }

    private static Map<String, String> options(Target target, LlvmArguments arguments, List<String> unknown) {
        Map<String, String> options = new HashMap<>();
        for (Option option : target.options()) {
            String value = arguments.options().getOrDefault(option.key(), "");
            Map<Boolean, List<String>> byValidity =
                    Option.split(value).stream().collect(Collectors.partitioningBy(word -> takes(option, word)));
            unknown.addAll(byValidity.getOrDefault(false, List.of()));
            String valid = String.join(",", byValidity.getOrDefault(true, List.of()));
            if (!valid.isEmpty() && takes(option, valid)) options.put(option.key(), option.parse(valid));
        }
        return Map.copyOf(options);
    }

    private static boolean takes(Option option, String text) {
        try {
            option.parse(text);
            return true;
        } catch (IllegalArgumentException unknown) {
            return false;
        }
    }
}
