package dev.lowerscope.inspect;

import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fits an op table's example into a source so that the source stays valid. */
public final class Snippet {
    private static final Pattern TYPE = Pattern.compile("(%\\S+) = type .*");
    private static final Pattern DECLARATION = Pattern.compile("declare .*?(@[^(]+)\\(.*");
    private static final Pattern OPERAND = Pattern.compile("(<\\d+ x \\w+>|\\w+) (%\\w+)(?=[,)])");
    private static final Pattern RESULT = Pattern.compile("(%[\\w.]+) = ");

    /** Text to insert at an offset of the source as it was. */
    public record Insertion(int offset, String text) {}

    private Snippet() {}

    /**
     * The call goes after the instruction on a line, or as near to it as a call may stand; outside a function it gets one
     * of its own. The first insertion is the call.
     */
    public static List<Insertion> place(Page source, int line, String example) {
        String text = source.text().text();
        StringBuilder body = new StringBuilder();
        StringBuilder types = new StringBuilder();
        StringBuilder declarations = new StringBuilder();
        for (String each : Words.split(example, "\n")) {
            Matcher type = TYPE.matcher(each);
            Matcher declaration = DECLARATION.matcher(each);
            if (type.matches()) {
                if (!text.contains(type.group(1) + " = type"))
                    types.append(each).append('\n');
            } else if (declaration.matches()) {
                if (Symbol.global(source, declaration.group(1)).definition().isEmpty())
                    declarations.append('\n').append(each).append('\n');
            } else {
                defineOperands(each, body);
                body.append("  ").append(each).append('\n');
            }
        }
        String code = withFreshResults(body.toString(), text);
        String ending = text.isEmpty() || text.endsWith("\n") ? "" : "\n";
        List<Insertion> insertions = new ArrayList<>();
        OptionalInt inside = following(source, line);
        if (inside.isPresent()) {
            insertions.add(new Insertion(source.text().lineStart(inside.getAsInt()), code));
            if (!declarations.isEmpty()) insertions.add(new Insertion(text.length(), ending + declarations));
        } else {
            String function = "define void " + fresh("@example", text) + "() {\n" + code + "  ret void\n}\n";
            insertions.add(new Insertion(text.length(), ending + "\n" + function + declarations));
        }
        if (types.isEmpty()) return insertions;
        // A type must be defined before a constant of it is written.
        List<Outline.Entry> functions = source.outline().entries();
        if (functions.isEmpty()) {
            String call = insertions.get(0).text().substring(ending.length());
            return List.of(new Insertion(text.length(), ending + types + call));
        }
        insertions.add(new Insertion(source.text().lineStart(functions.get(0).first()), types + "\n"));
        return insertions;
    }

    /** An operand that the example only names gets a stand-in, which the user can replace. */
    private static void defineOperands(String instruction, StringBuilder body) {
        for (MatchResult operand : OPERAND.matcher(instruction).results().toList()) {
            if (body.indexOf(operand.group(2) + " = ") < 0)
                body.append("  " + operand.group(2) + " = freeze " + operand.group(1) + " zeroinitializer\n");
        }
    }

    /** The line before which a call can go. */
    private static OptionalInt following(Page source, int line) {
        Outline.Entry function = source.outline().at(line).orElse(null);
        if (function == null) return OptionalInt.empty();
        return source.statements(Math.min(line, function.last() - 1), function.last(), role -> true)
                .filter(each -> each.role() == Statement.Role.TERMINATOR
                        || (each.isInstruction() && !each.opcode().equals("phi") && source.firstLine(each) > line))
                .mapToInt(source::firstLine)
                .filter(found -> found > function.first())
                .findFirst();
    }

    private static String withFreshResults(String code, String text) {
        String renamed = code;
        for (MatchResult result : RESULT.matcher(code).results().toList()) {
            renamed = renamed.replaceAll(Pattern.quote(result.group(1)) + "(?![\\w.])", fresh(result.group(1), text));
        }
        return renamed;
    }

    private static String fresh(String name, String text) {
        String candidate = name;
        for (int number = 1; !new Search(candidate, true, true, false).in(text).isEmpty(); number++)
            candidate = name + "." + number;
        return candidate;
    }
}
