package dev.lowerscope.lit;

import dev.lowerscope.driver.Setup;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a RUN line of a lit test asks of the compiler. The line is read, and never run.
 *
 * @param line where it starts, counted from 0
 * @param command the compiler's part of it
 * @param unknown the passes and option values in it that the target does not have
 */
public record RunLine(int line, String command, Setup setup, List<String> unknown) {
    private static final Pattern RUN = Pattern.compile("\\s*;+\\s*RUN:(.*?)(\\\\?)\\s*");
    private static final Pattern COMPILER =
            Pattern.compile("(?:^|\\s)(%?(?:opt|llc|llvm-spirv|igc_opt)(?:_\\w+|-\\d+)?\\s.*)");
    private static final Pattern FLAG = Pattern.compile("--?([^=]+)(?:=(.*))?");
    private static final Set<String> WITH_VALUE = Set.of("mtriple", "march", "passes", "mcpu", "spirv-ext");

    /** Flags without a value that name no pass. */
    private static final Pattern NO_PASS = Pattern.compile("S|o|O.|verify.*|(?:disable|enable|debug|print|opaque).*");

    /** Those that say something about one of the targets. */
    public static List<RunLine> in(SourceText source, List<Target> targets) {
        if (!source.text().contains("RUN:")) return List.of();
        List<RunLine> found = new ArrayList<>();
        StringBuilder script = new StringBuilder();
        int first = 0;
        for (int line = 0; line < source.lineCount(); line++) {
            Matcher run = RUN.matcher(source.line(line));
            if (!run.matches()) continue;
            if (script.isEmpty()) first = line;
            script.append(run.group(1)).append(' ');
            if (!run.group(2).isEmpty()) continue;
            for (String command : Words.split(script.toString(), "\\||&&|%[{}]")) {
                Matcher compiler = COMPILER.matcher(command);
                if (compiler.find()) read(first, compiler.group(1), targets).ifPresent(found::add);
            }
            script.setLength(0);
        }
        return found;
    }

    private static Optional<RunLine> read(int line, String command, List<Target> targets) {
        List<String> words = Words.split(command.replaceAll("['\"]", ""), "\\s+");
        Map<String, String> values = new HashMap<>();
        List<String> passes = new ArrayList<>();
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            Matcher flag = FLAG.matcher(rest.next());
            if (!flag.matches()) continue;
            String name = flag.group(1);
            String value =
                    flag.group(2) == null && WITH_VALUE.contains(name) && rest.hasNext() ? rest.next() : flag.group(2);
            if (value == null) passes.add(name);
            else if (name.equals("passes")) passes.addAll(Words.split(value.replaceAll("\\w+\\(|<[^>]*>", ""), "[,)]"));
            else
                values.merge(name, value, (earlier, later) -> name.equals("spirv-ext") ? earlier + "," + later : later);
        }
        passes.removeIf(
                pass -> !words.get(0).contains("opt") || NO_PASS.matcher(pass).matches());
        return target(targets, values, passes).map(target -> {
            List<String> unknown = new ArrayList<>(
                    passes.stream().filter(pass -> step(target, pass).isEmpty()).toList());
            List<String> steps =
                    passes.stream().flatMap(pass -> step(target, pass).stream()).toList();
            // An emitter cannot do without the passes before it.
            boolean whole = steps.isEmpty()
                    || target.emitter()
                            .filter(last -> steps.contains(last.name()))
                            .isPresent();
            String triple = values.getOrDefault("mtriple", "");
            Setup setup = new Setup(
                    target.id(),
                    target.claims(triple) ? triple : "",
                    options(target, values, unknown),
                    whole ? null : steps);
            return new RunLine(line, String.join(" ", words), setup, List.copyOf(unknown));
        });
    }

    /** The architecture decides, then the triple, then whose passes or options the line names. */
    private static Optional<Target> target(List<Target> targets, Map<String, String> values, List<String> passes) {
        return Stream.<Predicate<Target>>of(
                        target -> values.containsKey("march") && target.claims(values.get("march")),
                        target -> values.containsKey("mtriple") && target.claims(values.get("mtriple")),
                        target -> passes.stream()
                                .anyMatch(pass -> step(target, pass).isPresent()),
                        target -> !values.containsKey("mtriple")
                                && !options(target, values, new ArrayList<>()).isEmpty())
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

    private static Map<String, String> options(Target target, Map<String, String> values, List<String> unknown) {
        Map<String, String> options = new HashMap<>();
        for (Option option : target.options()) {
            values.forEach((flag, value) -> {
                if (!option.key().equals(Setup.OPTION_FLAGS.get(flag))) return;
                Map<Boolean, List<String>> byValidity = Option.split(value.replace("+all", "all")).stream()
                        .collect(Collectors.partitioningBy(word -> takes(option, word)));
                unknown.addAll(byValidity.getOrDefault(false, List.of()));
                String valid = String.join(",", byValidity.getOrDefault(true, List.of()));
                if (!valid.isEmpty() && takes(option, valid)) options.put(option.key(), option.parse(valid));
            });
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
