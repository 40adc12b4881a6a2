package dev.lowerscope.lit;

import dev.lowerscope.target.Target;
import dev.lowerscope.toolchain.Toolchain;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The names that are true in a test's conditions. */
public record Features(Set<String> names) {
    private static final Pattern TOKEN = Pattern.compile("&&|\\|\\||(?:\\{\\{.+?}}|[-+=.\\w])++|\\S");
    private static final Pattern REGEX = Pattern.compile("\\{\\{(.+?)}}|[^{]+|\\{");
    private static final Pattern ARCHITECTURE = Pattern.compile("(?m)^ {4}([\\w-]+) +- ");
    private static final Pattern DEFAULT_TARGET = Pattern.compile("Default target: (\\S+)");
    private static final int DEEPEST = 100;

    /** With {@code theirs}, the targets are those that the user's {@code llc} was built with. */
    public static Features find(Toolchain tools, List<Target> targets, boolean theirs) {
        String system = System.getProperty("os.name")
                .toLowerCase(Locale.ROOT)
                .replaceFirst("mac.*", "darwin")
                .replaceFirst(" .*", "");
        Set<String> names = new HashSet<>(Set.of("true", "system-" + system, theirs ? "llvm" : "lowerscope"));
        tools.found().keySet().forEach(program -> names.add(program.name()));
        String version = theirs ? tools.describe(Toolchain.LLC) : "";
        List<String> built = ARCHITECTURE
                .matcher(version)
                .results()
                .map(found -> found.group(1))
                .toList();
        built.forEach(architecture -> names.add(architecture + "-registered-target"));
        if (version.contains("with assertions")) names.add("asserts");
        Matcher host = DEFAULT_TARGET.matcher(version);
        names.add("target=" + (host.find() ? host.group(1) : System.getProperty("os.arch") + "-unknown-" + system));
        for (Target target : targets) {
            if (!theirs || built.stream().anyMatch(target::claims)) names.addAll(target.litFeatures(tools::has));
        }
        return new Features(Set.copyOf(names));
    }

    /** Of names, {@code !}, {@code &&}, {@code ||} and parentheses. A name may have a regular expression in double braces. */
    boolean hold(String condition) {
        Deque<String> tokens = TOKEN.matcher(condition)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(ArrayDeque::new));
        boolean value = condition.equals("*") || either(tokens, 0);
        if (!condition.equals("*") && !tokens.isEmpty()) throw malformed();
        return value;
    }

    private static Skip malformed() {
        return new Skip("one of its conditions is malformed");
    }

    private static boolean accept(Deque<String> tokens, String wanted) {
        return wanted.equals(tokens.peek()) && tokens.poll() != null;
    }

    private boolean either(Deque<String> tokens, int depth) {
        boolean value = both(tokens, depth);
        while (accept(tokens, "||")) value |= both(tokens, depth);
        return value;
    }

    private boolean both(Deque<String> tokens, int depth) {
        boolean value = single(tokens, depth);
        while (accept(tokens, "&&")) value &= single(tokens, depth);
        return value;
    }

    private boolean single(Deque<String> tokens, int depth) {
        if (tokens.isEmpty() || depth > DEEPEST) throw malformed();
        if (accept(tokens, "!")) return !single(tokens, depth + 1);
        if (!accept(tokens, "(")) return has(tokens.pop());
        boolean value = either(tokens, depth + 1);
        if (!accept(tokens, ")")) throw malformed();
        return value;
    }

    private boolean has(String name) {
        String regex = REGEX.matcher(name)
                .replaceAll(part -> Matcher.quoteReplacement(
                        part.group(1) == null ? Pattern.quote(part.group()) : "(?:" + part.group(1) + ")"));
        try {
            return names.stream().anyMatch(Pattern.compile(regex).asMatchPredicate());
        } catch (java.util.regex.PatternSyntaxException unreadable) {
            throw malformed();
        }
    }
}
