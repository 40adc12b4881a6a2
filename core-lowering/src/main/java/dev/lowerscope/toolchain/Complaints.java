package dev.lowerscope.toolchain;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Fix;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.Span;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns what one of LLVM's programs printed about its standard input into diagnostics. */
public record Complaints(Run run, Page input, String text) {
    private static final int MOST = 1000;
    private static final int DEEPEST_TRACE = 300;
    private static final int SIGNALLED = 128;
    private static final Map<Integer, String> SIGNALS = Map.of(
            4,
            "illegal instruction",
            5,
            "trap",
            6,
            "aborted",
            8,
            "arithmetic fault",
            9,
            "killed",
            11,
            "segmentation fault");
    private static final Pattern MESSAGE = Pattern.compile(
            "(?m)^(?!\\s|;)(?:.*?<stdin>:(\\d{1,9}):(\\d{1,9}): |\\S+: )?(error|warning|LLVM ERROR): (.*)");
    private static final Pattern CRASHED_IN =
            Pattern.compile("Running pass ['\"](.*?)['\"] on (?:function ['\"]@?(.*?)['\"])?");
    private static final Pattern ASSERTION = Pattern.compile("(?m)Assertion .* failed.*|^.*\\RUNREACHABLE executed.*");
    private static final Pattern FUNCTION = Pattern.compile("in function:? ['\"]?([\\w.$]+)");

    /** A run that failed gives at least one error. */
    static List<Diagnostic> of(Run run, Page input) throws IOException {
        Complaints complaints = new Complaints(run, input, run.complaints());
        List<Diagnostic> all = new ArrayList<>(MESSAGE.matcher(complaints.text)
                .results()
                .limit(MOST)
                .filter(found -> !(run.crashed() && found.group(3).equals("LLVM ERROR")))
                .map(complaints::message)
                .toList());
        if (run.crashed()) all.add(complaints.crash());
        else if (run.failed() && all.stream().noneMatch(Diagnostic::isError)) all.add(unexplained(run));
        return all;
    }

    public static Diagnostic crash(Run run, Page input) throws IOException {
        return new Complaints(run, input, run.complaints()).crash();
    }

    private Diagnostic message(MatchResult found) {
        Matcher function = FUNCTION.matcher(found.group(4));
        Span span = found.group(1) != null
                ? place(Integer.parseInt(found.group(1)) - 1, Integer.parseInt(found.group(2)) - 1)
                : function.find() ? heading(function.group(1)) : Span.NONE;
        boolean lacksTarget = found.group(4).contains("unable to get target");
        Severity severity = found.group(3).equals("warning") ? Severity.WARNING : Severity.ERROR;
        String remedy = lacksTarget ? "it was built without this back end; choose another in the Tools panel" : null;
        return new Diagnostic(severity, Kind.TOOL, span, run.name() + ": " + found.group(4), remedy);
    }

    private Diagnostic crash() {
        Optional<MatchResult> pass = CRASHED_IN.matcher(text).results().reduce((outer, inner) -> inner);
        Matcher assertion = ASSERTION.matcher(text);
        String reason = MESSAGE.matcher(text)
                .results()
                .filter(found -> found.group(3).equals("LLVM ERROR"))
                .map(found -> found.group(4))
                .findFirst()
                .map(error -> error.startsWith("Broken ")
                        ? error + " " + text.lines().findFirst().orElse("")
                        : error)
                .orElse(
                        assertion.find()
                                ? assertion.group().replace('\n', ' ')
                                : SIGNALS.getOrDefault(run.status() - SIGNALLED, "status " + run.status()));
        int dump = text.indexOf("Stack dump");
        String trace =
                text.substring(Math.max(0, dump)).lines().limit(DEEPEST_TRACE).collect(joining("\n"));
        Span span = pass.map(found -> found.group(2)).map(this::heading).orElse(Span.NONE);
        String where = pass.map(found -> " in " + found.group(1)).orElse("");
        return new Diagnostic(
                Severity.ERROR,
                Kind.TOOL_CRASH,
                span,
                run.name() + " crashed" + where + ": " + reason,
                null,
                trace.isBlank() ? null : new Fix.Details("Show the stack trace", trace));
    }

    /** For a run that failed without a message of the usual form. */
    public static Diagnostic unexplained(Run run) throws IOException {
        String said = run.complaints()
                .lines()
                .filter(line -> !line.isBlank())
                .min(Comparator.comparing(line -> !line.contains("error")))
                .orElse("it failed with status " + run.status());
        String bare = said.replaceFirst("^\\S*" + Pattern.quote(run.name()) + ": ", "");
        return new Diagnostic(Severity.ERROR, Kind.TOOL, Span.NONE, run.name() + ": " + bare, null);
    }

    private Span heading(String function) {
        return input.outline()
                .named(function)
                .map(entry -> place(entry.first(), 0))
                .orElse(Span.NONE);
    }

    /** From a column to the end of its line. */
    private Span place(int line, int column) {
        if (line < 0 || line >= input.text().lineCount()) return Span.NONE;
        int start = input.text().lineStart(line);
        int length = input.line(line).length();
        return new Span(input.text(), start + Math.max(0, Math.min(column, length)), start + length);
    }
}
