package dev.lowerscope.lit;

import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a test says to lit.
 *
 * @param requires with the other two, conditions on the features that are at hand
 */
public record TestFile(List<Run> runs, List<String> requires, List<String> unsupported, List<String> expectedFailures) {
    private static final Pattern DIRECTIVE =
            Pattern.compile("(RUN|REQUIRES|UNSUPPORTED|XFAIL|(?:RE)?DEFINE):(.*)|END\\.\\s*$");
    private static final Pattern DEFINITION = Pattern.compile("(%\\{[\\w:-]+})\\s*=\\s*(.*)");

    /** Definitions can double a line with each of them. */
    private static final int LONGEST_SCRIPT = 100_000;

    /** A command, with the test's own definitions put in, and the lines that it takes, counted from 0. */
    public record Run(int first, int last, String script) {}

    public static TestFile of(SourceText source) {
        TestFile test = new TestFile(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        if (!source.text().contains("RUN:")) return test;
        Map<String, String> definitions = new LinkedHashMap<>();
        StringBuilder text = new StringBuilder();
        int first = 0;
        for (int line = 0; line < source.lineCount(); line++) {
            Matcher directive = DIRECTIVE.matcher(source.line(line));
            if (!directive.find()) continue;
            if (directive.group(1) == null) break;
            if (text.isEmpty()) first = line;
            String part = directive.group(2).strip();
            boolean continued = part.endsWith("\\");
            text.append(part, 0, part.length() - (continued ? 1 : 0)).append(' ');
            if (continued) continue;
            test.add(directive.group(1), new Run(first, line, text.toString().strip()), definitions);
            text.setLength(0);
        }
        return test;
    }

    private void add(String keyword, Run whole, Map<String, String> definitions) {
        Matcher definition = DEFINITION.matcher(whole.script());
        switch (keyword) {
            case "RUN" -> runs.add(new Run(whole.first(), whole.last(), expanded(whole.script(), definitions)));
            case "REQUIRES" -> requires.addAll(Words.split(whole.script(), ","));
            case "UNSUPPORTED" -> unsupported.addAll(Words.split(whole.script(), ","));
            case "XFAIL" -> expectedFailures.addAll(Words.split(whole.script(), ","));
            default -> {
                if (definition.matches()) definitions.put(definition.group(1), definition.group(2));
            }
        }
    }

    /** The latest first, so that one may use those before it. */
    private static String expanded(String script, Map<String, String> definitions) {
        List<Map.Entry<String, String>> all = new ArrayList<>(definitions.entrySet());
        Collections.reverse(all);
        String text = script;
        for (Map.Entry<String, String> definition : all) {
            if ((long) text.length() * definition.getValue().length() < 100L * LONGEST_SCRIPT
                    && text.length() < LONGEST_SCRIPT) text = text.replace(definition.getKey(), definition.getValue());
        }
        return text;
    }
}
