package dev.lowerscope.driver;

import dev.lowerscope.source.Words;
import dev.lowerscope.target.Option;
import dev.lowerscope.target.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The arguments of {@code opt} or {@code llc}, sorted but not judged. A flag has one dash or two.
 *
 * @param values of the flags that have one, except those of the targets' options
 * @param options the values of the targets' options by key, as they are written
 * @param passes those of {@code -passes=}, and every flag without a value, since any may name a pass
 */
public record LlvmArguments(
        Map<String, String> values, Map<String, String> options, List<String> passes, List<String> files) {
    /** These may have their value in the next word. */
    private static final Set<String> WITH_VALUE = Set.of("o", "mtriple", "march", "filetype", "passes");

    private static final Pattern FLAG = Pattern.compile("--?([^=]+)(?:=(.*))?");

    /** Our passes know what they work on, so the nesting says nothing. Our scalarizer always splits loads and stores. */
    private static final Pattern NOISE = Pattern.compile("\\w+\\(|<load-store>");

    /** Throws an {@link IllegalArgumentException} if the last word lacks its value. */
    public static LlvmArguments parse(List<String> words, List<Target> targets) {
        Map<String, Option> byFlag = new HashMap<>();
        for (Target target : targets) {
            for (Option option : target.options()) {
                if (option.flag() != null) byFlag.putIfAbsent(option.flag().llvmName(), option);
            }
        }
        LlvmArguments read =
                new LlvmArguments(new LinkedHashMap<>(), new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>());
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            Matcher flag = FLAG.matcher(word);
            if (!flag.matches()) {
                read.files.add(word);
                continue;
            }
            String name = flag.group(1);
            Option option = byFlag.get(name);
            boolean apart = flag.group(2) == null && (option != null || WITH_VALUE.contains(name));
            if (apart && !rest.hasNext()) throw new IllegalArgumentException(word + " needs a value");
            String value = apart ? rest.next() : flag.group(2);
            if (value == null) read.passes.add(name);
            else if (name.equals("passes"))
                read.passes.addAll(Words.split(NOISE.matcher(value).replaceAll(""), "[,)]"));
            else if (option == null) read.values.put(name, value);
            else
                read.options.merge(
                        option.key(), value, (earlier, later) -> option.several() ? earlier + "," + later : later);
        }
        return read;
    }
}
