package dev.lowerscope.reduce;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.toolchain.Toolchain;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A failure as Markdown, to be pasted into an issue. It has none of the user's paths. */
public final class BugReport {
    public static final String INPUT = "input.ll";
    public static final String INPUTS = "inputs.yaml";

    /** The fields of IR that hold a file's name, which may have spaces in it. */
    private static final Pattern FIELD = Pattern.compile(
            "((?:source_filename =|filename:|ModuleID =) [\"'])[^\"'\\n]*(?:/|\\\\5C|\\\\\\\\)|(directory: \")[^\"\\n]*");

    private static final Pattern FOLDERS = Pattern.compile(
            "(?<![\\w.:/%<>])(?:~|[A-Za-z]:|\\.\\.?)?(?:[/\\\\][^\\s/\\\\'\"():<>]+(?: [^\\s/\\\\'\"():<>]+)*(?=[/\\\\]))+[/\\\\]");

    private BugReport() {}

    /** {@code failure} is as it shows in {@code text}. */
    public static String of(Failure failure, SourceText text, String version, Toolchain tools) {
        Diagnostic got = failure.diagnostic();
        StringBuilder out = new StringBuilder("**" + INPUT + "**\n\n");
        out.append(fenced("llvm", withoutPaths(text.text())));
        if (!failure.inputs().isEmpty()) out.append("**" + INPUTS + "**\n\n").append(fenced("yaml", failure.inputs()));
        out.append("**Command**\n\n").append(fenced("sh", withoutFolders(failure.command()) + " " + INPUT));
        out.append("**Expected**\n\n").append(failure.expected()).append("\n\n");
        out.append("**Got**\n\n").append(fenced("text", withoutFolders(withoutPaths(got.render(text)))));
        Stream<String> theirs = failure.programs().stream()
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
