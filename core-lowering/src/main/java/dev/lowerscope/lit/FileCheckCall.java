package dev.lowerscope.lit;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arguments of FileCheck that we need to know. */
record FileCheckCall(
        List<String> prefixes,
        @Nullable String checkFile,
        @Nullable String inputFile,
        List<String> quiet) {
    private static final Pattern FLAG = Pattern.compile("--?([\\w-]+)(?:=(.*))?");
    private static final Set<String> WITH_VALUE = Words.set(
            "check-prefix check-prefixes comment-prefixes input-file implicit-check-not D dump-input dump-input-filter dump-input-context");
    private static final Set<String> VERBOSITY =
            Words.set("v vv color dump-input dump-input-filter dump-input-context");

    /** {@code quiet} gets the arguments without those that say how much to print. */
    static FileCheckCall of(List<String> arguments) {
        List<String> prefixes = new ArrayList<>();
        List<String> quiet = new ArrayList<>();
        String checkFile = null;
        String inputFile = null;
        for (int at = 0, next; at < arguments.size(); at = next) {
            Matcher flag = FLAG.matcher(arguments.get(at));
            String name = flag.matches() ? flag.group(1) : "";
            boolean apart = WITH_VALUE.contains(name) && flag.group(2) == null && at + 1 < arguments.size();
            String value = apart ? arguments.get(at + 1) : name.isEmpty() ? "" : Objects.toString(flag.group(2), "");
            next = at + (apart ? 2 : 1);
            if (!arguments.get(at).startsWith("-")) checkFile = arguments.get(at);
            if (name.startsWith("check-prefix")) prefixes.addAll(Words.split(value, ","));
            if (name.equals("input-file")) inputFile = value;
            if (!VERBOSITY.contains(name)) quiet.addAll(arguments.subList(at, next));
        }
        return new FileCheckCall(prefixes.isEmpty() ? List.of("CHECK") : prefixes, checkFile, inputFile, quiet);
    }

    /** The same, so that it tells of every match. */
    List<String> verbose() {
        return Stream.concat(quiet.stream(), Stream.of("-vv", "--dump-input=never"))
                .toList();
    }

    /** Finds a check with one of some prefixes in a line. */
    static Pattern directive(Collection<String> prefixes) {
        String any = prefixes.stream().map(Pattern::quote).collect(joining("|"));
        return Pattern.compile(
                "(?<![\\w-])(?:" + any + ")(?:-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\\d+))?(?:\\{[A-Z, ]+})?:");
    }

    /** Whether a line is one, and is neither a comment to FileCheck nor a RUN line. */
    static boolean isCheck(String line, Pattern directive) {
        Matcher found = directive.matcher(line);
        return found.find() && !line.substring(0, found.start()).matches(".*\\b(?:COM|RUN):.*");
    }
}
