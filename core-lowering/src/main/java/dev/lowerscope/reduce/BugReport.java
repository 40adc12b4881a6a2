package dev.lowerscope.reduce;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Fix;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.toolchain.Toolchain;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A failure as Markdown, to be pasted into an issue. It has none of the user's paths. */
public final class BugReport {
    /** The fields of IR that hold a file's name, which may have spaces in it. */
    private static final Pattern FIELD = Pattern.compile(
            "((?:source_filename =|filename:|ModuleID =) [\"'])[^\"'\\n]*(?:/|\\\\5C|\\\\\\\\)|(directory: \")[^\"\\n]*");

    private static final Pattern FOLDERS = Pattern.compile(
            "(?<![\\w.:/%<>])(?:~|[A-Za-z]:|\\.\\.?)?(?:[/\\\\][^\\s/\\\\'\"():<>]+(?: [^\\s/\\\\'\"():<>]+)*(?=[/\\\\]))+[/\\\\]");

    private BugReport() {}

    /** {@code input} is a text that has the failure. */
    public static String of(Failure failure, String input, String version, Toolchain tools) {
        SourceText text = new SourceText(Experiment.INPUT, withoutPaths(input));
        Diagnostic got = failure.in(text, tools).orElse(failure).diagnostic();
        Experiment experiment = failure.experiment();
        String trace = got.fix() instanceof Fix.Details details ? details.text() : "";
        StringBuilder out = new StringBuilder("**" + Experiment.INPUT + "**\n\n").append(fenced("llvm", text.text()));
        String inputs = experiment.inputs().get();
        if (!inputs.isEmpty()) out.append("**" + Experiment.INPUTS + "**\n\n").append(fenced("yaml", inputs));
        out.append("**Command**\n\n").append(fenced("sh", withoutFolders(experiment.command())));
        out.append("**Expected**\n\n").append(experiment.expected()).append("\n\n");
        out.append("**Got**\n\n").append(fenced("text", withoutFolders(withoutPaths(got.render(text)) + trace)));
        Stream<String> theirs = experiment.programs().stream()
                .map(program -> tools.label(program) + ": " + versionIn(tools.describe(program)));
        Stream<String> ours = Stream.of(
                "Lowerscope " + version, System.getProperty("os.name") + " on " + System.getProperty("os.arch"));
        return out.append("**Versions**\n\n")
                        .append(fenced(
                                "text",
                                withoutFolders(Stream.concat(theirs, ours).collect(joining("\n")))))
                        .toString()
                        .strip()
                + "\n";
    }

    private static String versionIn(String description) {
        return description
                .lines()
                .filter(line -> line.matches(".*\\d\\.\\d.*"))
                .findFirst()
                .orElse("version unknown")
                .strip();
    }

    /** In IR only strings can hold a path. A backslash there starts an escape, so only slashes count. */
    private static String withoutPaths(String ir) {
        return Pattern.compile("\"[^\"\\n]*/[^\"\\n]*\"")
                .matcher(FIELD.matcher(ir).replaceAll("$1$2"))
                .replaceAll(string ->
                        Matcher.quoteReplacement(string.group().replaceAll("(?<![\\w.:/])(?:/[^/\"\\\\]+)+/", "")));
    }

    private static String withoutFolders(String text) {
        return FOLDERS.matcher(text).replaceAll("");
    }

    /** No run of backticks in the text can end it. */
    private static String fenced(String language, String text) {
        String fence = "```";
        while (text.contains(fence)) fence += "`";
        return fence + language + "\n" + text.stripTrailing() + "\n" + fence + "\n\n";
    }
}
