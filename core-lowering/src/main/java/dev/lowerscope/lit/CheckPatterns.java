package dev.lowerscope.lit;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.inspect.Highlighter;
import dev.lowerscope.inspect.Highlighter.Style;
import dev.lowerscope.inspect.Outline;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.syntax.Statement;
import dev.lowerscope.target.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one output into checks, as LLVM's update scripts do: a name is captured where it is first met, and referred to from then on. */
final class CheckPatterns {
    /** What FileCheck or lit would take for its own. */
    private static final Pattern SPECIAL = Pattern.compile(
            "\\{(?=\\{)|(?<=\\{)\\{|\\[(?=\\[)|(?<=RUN|XFAIL|REQUIRES|UNSUPPORTED|DEFINE):|(?<=END)\\.");

    private static final Pattern UNCHECKED = Pattern.compile(
            "; (?:ModuleID|Function Attrs)|source_filename|target |!llvm\\.ident|!\\d+ = (?:distinct )?!(?:DI|\\{!\"[^\"]*version )");
    private static final Pattern REFUSAL = Pattern.compile("(?:error|LLVM ERROR): .*");

    /** {@code suffix} is such as {@code -NEXT}. */
    record Check(String suffix, String pattern) {}

    /** The checks of a function, or with the name "" those of what stands between functions. */
    record Block(String function, List<Check> checks) {}

    private final Page page;
    private final Map<String, String> shared = new HashMap<>();
    private final Map<String, String> local = new HashMap<>();
    private final Set<String> variables = new HashSet<>();
    private Set<String> localNames = Set.of();
    private Set<String> blockNames = Set.of();

    private CheckPatterns(Page page) {
        this.page = page;
    }

    static List<Block> of(TestRun.Reading reading, List<Target> targets) {
        SourceText text = reading.output().text();
        Notation notation = Optional.ofNullable(reading.output().notation())
                .or(() -> Driver.recognize(text, targets))
                .orElse(null);
        if (reading.refusal()) {
            Stream<String> errors = REFUSAL.matcher(text.text())
                    .results()
                    .map(error -> error.group().replaceFirst(" \\[[\\w-]+]$", ""));
            return List.of(new Block(
                    "", errors.map(error -> new Check("", escaped(error))).toList()));
        }
        return new CheckPatterns(Page.of(text, requireNonNullElse(notation, new Notation("", Pattern.compile("(?!)")))))
                .blocks();
    }

    private List<Block> blocks() {
        List<Block> blocks = new ArrayList<>();
        int done = 0;
        for (Outline.Entry function : page.outline().entries()) {
            blocks.add(new Block("", checks(done, function.first() - 1, new ArrayList<>())));
            blocks.add(new Block(
                    function.name(),
                    page.isIr() ? function(function) : checks(function.first(), function.last(), new ArrayList<>())));
            done = function.last() + 1;
        }
        blocks.add(new Block("", checks(done, page.lineCount() - 1, new ArrayList<>())));
        return blocks;
    }

    /** A label can capture nothing, so the arguments follow in a check of their own. */
    private List<Check> function(Outline.Entry function) {
        variables.removeAll(local.values());
        local.clear();
        localNames = page.statements(function.first(), function.last(), role -> true)
                .flatMap(statement -> statement.defined().stream())
                .map(Statement.Operand::text)
                .filter(name -> name.startsWith("%"))
                .collect(Collectors.toSet());
        blockNames = page.statements(function.first(), function.last(), role -> role == Statement.Role.LABEL)
                .map(Statement::definedName)
                .collect(Collectors.toSet());

        String heading = page.line(function.first());
        int arguments = heading.indexOf(
                        '(',
                        heading.indexOf("@" + function.name()) + function.name().length())
                + 1;
        List<Check> checks = new ArrayList<>(List.of(new Check("-LABEL", escaped(heading.substring(0, arguments)))));
        checks.add(new Check("-SAME", pattern(heading.substring(arguments))));
        checks(function.first() + 1, function.last() - 1, checks);
        localNames = Set.of();
        return checks;
    }

    /** After a line that is left out, the next may be anywhere further on. */
    private List<Check> checks(int first, int last, List<Check> checks) {
        boolean adjacent = !checks.isEmpty();
        for (int line = first; line <= last; line++) {
            String text = page.line(line);
            boolean table = page.isIr() && text.startsWith(";") && localNames.isEmpty();
            String pattern =
                    page.isIr() && UNCHECKED.matcher(text).lookingAt() ? "" : table ? escaped(text) : pattern(text);
            if (!pattern.isBlank() && !pattern.equals(";")) checks.add(new Check(adjacent ? "-NEXT" : "", pattern));
            adjacent = !pattern.isBlank() && !pattern.equals(";");
        }
        return checks;
    }

    private String pattern(String line) {
        List<Highlighter.Run> runs = Highlighter.runs(line, page.notation());
        String code = line.substring(
                        0,
                        runs.stream()
                                .filter(run -> run.style() == Style.COMMENT)
                                .mapToInt(Highlighter.Run::start)
                                .findFirst()
                                .orElse(line.length()))
                .stripTrailing();
        StringBuilder out = new StringBuilder();
        int done = 0;
        for (Highlighter.Run run : runs) {
            String variable =
                    run.end() > code.length() ? null : capture(code.substring(run.start(), run.end()), run.style());
            if (variable == null) continue;
            out.append(escaped(code.substring(done, run.start())).replaceFirst("\\[$", "{{\\\\[}}"))
                    .append(variable);
            done = run.end();
        }
        String pattern = out.append(escaped(code.substring(done))).toString();
        return page.isIr() || pattern.isBlank() ? pattern : anchored(pattern.strip(), code, runs);
    }

    /** In assembly one opcode is often the start or the end of another. */
    private static String anchored(String pattern, String code, List<Highlighter.Run> runs) {
        List<Highlighter.Run> opcodes =
                runs.stream().filter(run -> run.style() == Style.OPCODE).toList();
        boolean starts = opcodes.stream()
                .anyMatch(run ->
                        code.substring(0, run.start()).isBlank() && Character.isLowerCase(code.charAt(run.start())));
        boolean ends = opcodes.stream().anyMatch(run -> run.end() == code.length());
        return (starts ? "{{^ *}}" : "") + pattern + (ends ? "{{$}}" : "");
    }

    /** Null for a word that stands as it is. */
    private @Nullable String capture(String word, Style style) {
        if (!page.isIr()) {
            boolean named =
                    style == Style.LOCAL || style == Style.LABEL || (word.startsWith("%") && word.contains("_struct_"));
            return named
                    ? variable(
                            shared,
                            word,
                            word.replaceFirst("^%(?=\\d)", "ID"),
                            word.startsWith("%") ? "%[^ ]+" : "[A-Za-z0-9_]+")
                    : null;
        }
        if (word.matches("#\\d+")) return "#" + variable(shared, word, "ATTR" + word, "[0-9]+");
        if (word.matches("!\\d+")) return variable(shared, word, "META" + word, "![0-9]+");
        String name = style == Style.LABEL ? "%" + word.substring(0, word.length() - 1) : word;
        if (!localNames.contains(name)) return null;
        if (!blockNames.contains(name)) return variable(local, name, name.replaceFirst("^%(?=\\d)", "TMP"), "%.*");
        String block = variable(local, name, name.replaceFirst("^%(?=\\d)", "BB"), ".*");
        return style == Style.LABEL ? block + ":" : "%" + block;
    }

    private String variable(Map<String, String> scope, String name, String suggestion, String regex) {
        String known = scope.get(name);
        if (known != null) return "[[" + known + "]]";
        String wanted = suggestion
                .replaceAll("[%#!\"]", "")
                .replaceAll("\\W", "_")
                .toUpperCase(Locale.ROOT)
                .replaceFirst("^_+|^(?=\\d)|^$", "DOT");
        String fresh = wanted;
        for (int clashes = 1; !variables.add(fresh); clashes++) fresh = wanted + "_" + clashes;
        scope.put(name, fresh);
        return "[[" + fresh + ":" + regex + "]]";
    }

    private static String escaped(String text) {
        return SPECIAL.matcher(text).replaceAll(special -> special.group().equals(":") ? "{{:}}" : "{{[$0]}}");
    }
}
