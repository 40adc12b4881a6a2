package dev.lowerscope.lit;

import dev.lowerscope.lit.Invocation.Expectation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the little of a shell's language that we do ourselves: quotes, pipes, redirections and {@code &&}. All else is a {@link Skip}. */
final class Script {
    private static final Pattern TOKEN = Pattern.compile(
            "2>&1|&&|\\|\\||&>|[12]?>>?&?|[|<;&()]|(?:'[^']*+'|\"(?:\\\\.|[^\"\\\\])*+\"|\\\\.|[^\\s'\"\\\\|&;<>()])++|\\S");
    private static final Pattern PIECE =
            Pattern.compile("'([^']*+)'|\"((?:\\\\.|[^\"\\\\])*+)\"|\\\\(.)|([^'\"\\\\]++)|.");
    private static final Pattern EXPANSION = Pattern.compile("(?<!\\\\)(?:`|\\$[\\w({@*#?!$-])");
    private static final Pattern CHOICE = Pattern.compile(
            "%if\\s+((?:(?!%\\{|%if).)*?)\\s*%\\{((?:(?!%if|%}).)*+)%}(?:\\s*%else\\s*%\\{((?:(?!%if|%}).)*+)%}|(?!\\s*%else))");
    private static final Pattern SUBSTITUTION = Pattern.compile("%%|%use_old_pass_manager%|%basename_t|%/?[sSptT]");

    private Script() {}

    /** The pipelines of a line, of which each runs only if those before it have succeeded. */
    static List<List<Invocation>> parse(String line, Sandbox sandbox, Features features) {
        Deque<String> tokens = new ArrayDeque<>();
        TOKEN.matcher(substituted(chosen(line, features), sandbox))
                .results()
                .forEach(token -> tokens.add(token.group()));
        List<List<Invocation>> pipelines = new ArrayList<>();
        for (String joint = "&&"; !tokens.isEmpty(); joint = Objects.toString(tokens.poll(), "")) {
            if (joint.equals("&&")) pipelines.add(new ArrayList<>());
            pipelines.get(pipelines.size() - 1).add(invocation(tokens));
        }
        return pipelines;
    }

    /** The scratch files that a line names, whatever else it says. */
    static List<String> filesIn(String line, Sandbox sandbox) {
        return Pattern.compile(Sandbox.OUTPUTS + "/[\\w./+-]+")
                .matcher(substituted(line, sandbox))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    /** The innermost {@code %if} first. */
    private static String chosen(String line, Features features) {
        String text = line;
        for (Matcher choice = CHOICE.matcher(text); choice.find(); choice = CHOICE.matcher(text))
            text = text.substring(0, choice.start())
                    + (features.hold(choice.group(1)) ? choice.group(2) : Objects.toString(choice.group(3), ""))
                    + text.substring(choice.end());
        return text;
    }

    private static String substituted(String line, Sandbox sandbox) {
        return SUBSTITUTION.matcher(line).replaceAll(found -> switch (found.group()
                .replace("/", "")) {
            case "%%" -> "%";
            case "%s" -> sandbox.test();
            case "%S", "%p" -> Sandbox.SOURCES;
            case "%t" -> Sandbox.OUTPUTS + "/" + sandbox.name() + ".tmp";
            case "%T" -> Sandbox.OUTPUTS;
            case "%basename_t" -> sandbox.name();
            // IGC's tests choose a pass manager so.
            default -> "";
        });
    }

    private static Invocation invocation(Deque<String> tokens) {
        List<String> words = new ArrayList<>();
        Map<String, String> files = new HashMap<>();
        boolean merged = false;
        while (!tokens.isEmpty() && !tokens.peek().equals("|") && !tokens.peek().equals("&&")) {
            String token = tokens.pop();
            switch (token) {
                case "2>&1" -> merged = true;
                case "<", ">", "1>", ">>", "2>", "&>" -> {
                    // Errors that were merged before this would go on down the pipe, without the output.
                    if (tokens.isEmpty() || (merged && !token.equals("<"))) throw needsShell(token);
                    merged |= token.equals("&>");
                    files.put(token.replaceFirst("[1&]", ""), word(tokens.pop()));
                }
                default -> words.add(word(token));
            }
        }
        Expectation expectation = Expectation.SUCCESS;
        if (!words.isEmpty() && Invocation.bare(words.get(0)).equals("not")) {
            words.remove(0);
            expectation =
                    words.indexOf("--crash") == 0 && words.remove("--crash") ? Expectation.CRASH : Expectation.FAILURE;
        }
        if (words.isEmpty()) throw new Skip("it names no program");
        return new Invocation(
                List.copyOf(words),
                expectation,
                files.get("<"),
                files.getOrDefault(">>", files.get(">")),
                files.containsKey(">>"),
                files.get("2>"),
                merged);
    }

    private static String word(String token) {
        if (token.matches("\\|\\||[12]?>>?&?|2>&1|&[&>]?|[|<;()]")) throw needsShell(token);
        return PIECE.matcher(token).replaceAll(piece -> {
            String expandable = piece.group(2) != null ? piece.group(2) : piece.group(4);
            if (expandable != null && EXPANSION.matcher(expandable).find()) throw needsShell(token);
            String text = piece.group(2) != null
                    ? piece.group(2).replaceAll("\\\\([\"\\\\$`])", "$1")
                    : Stream.of(piece.group(1), piece.group(3), piece.group(4))
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElseThrow(() -> new Skip("a quote in it is not closed"));
            return Matcher.quoteReplacement(text);
        });
    }

    private static Skip needsShell(String token) {
        return new Skip(token + " would take a shell");
    }
}
