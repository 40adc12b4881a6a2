package dev.lowerscope.genx.table;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Parser;
import dev.lowerscope.table.OpTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the table says of the call on one line, with that call's own values. */
final class CallFacts {
    private static final Pattern CALL = Pattern.compile("\\bcall\\s[^@;]*@[\\w.]+\\s*\\(");
    private static final Pattern VARIABLE = Pattern.compile("(.*\\s)[%@](?:[-\\w.$]+|\"[^\"]*\")");

    private CallFacts() {}

    static List<OpTable.Fact> of(GenxOp op, String line, Platform platform) {
        Matcher head = CALL.matcher(line);
        if (!head.find()) return List.of();
        List<String> arguments = arguments(line, head.end());
        Instruction instruction = parse(head.group(), arguments);
        if (instruction == null) return List.of();
        try {
            return describe(new OpCall(op, instruction, platform), arguments);
        } catch (Rejection misfit) {
            return List.of(new OpTable.Fact("Fault", requireNonNull(misfit.getMessage())));
        }
    }

    private static List<OpTable.Fact> describe(OpCall call, List<String> arguments) {
        GenxOp op = call.op();
        List<OpTable.Fact> facts = new ArrayList<>();
        BiConsumer<String, String> fact = (label, value) -> facts.add(new OpTable.Fact(label, value));
        if (op.sizeField() != null) {
            fact.accept("Execution size", Integer.toString(call.executionSize()));
            fact.accept("Allowed sizes", Words.either(op.sizes()) + " (0x" + Integer.toHexString(op.sizeMask()) + ")");
        }
        if (call.overriddenSize() > 0) fact.accept("Overridden size", Integer.toString(call.overriddenSize()));
        fact.accept("Predicated destination", yesOrNo(op.allowsPredicatedDestination()));
        fact.accept("Element-wise", yesOrNo(op.isElementWise()));
        int kept = call.trailingNullZoneStart();
        if (op.field(Category.ARGCOUNT) != null)
            fact.accept(
                    "Trailing null zone",
                    kept == arguments.size() ? "none" : "from arg" + kept + " to arg" + (arguments.size() - 1));
        Field result = op.fieldFor(Field.RESULT);
        if (result != null)
            fact.accept("result " + result.name(), call.instruction().type() + ": " + result.kind());
        for (int i = 0; i < kept; i++) {
            Field field = op.fieldFor(i);
            fact.accept(
                    "arg" + i + (field == null ? "" : " " + field.name()),
                    arguments.get(i) + ": " + (field == null ? "unused" : field.kind()));
        }
        return facts;
    }

    static String yesOrNo(boolean answer) {
        return answer ? "yes" : "no";
    }

    /** The text of each argument, from just after the opening parenthesis. */
    private static List<String> arguments(String line, int start) {
        List<String> arguments = new ArrayList<>();
        int depth = 0;
        int from = start;
        for (int at = start; at < line.length() && depth >= 0; at++) {
            char next = line.charAt(at);
            depth += "([{<".indexOf(next) >= 0 ? 1 : ")]}>".indexOf(next) >= 0 ? -1 : 0;
            if (depth < 0 || (depth == 0 && next == ',')) {
                if (!line.substring(from, at).isBlank())
                    arguments.add(line.substring(from, at).strip());
                from = at + 1;
            }
        }
        return arguments;
    }

    /** The call alone in a function, with a parameter for each value that other lines define; null if it is malformed. */
    private static @Nullable Instruction parse(String head, List<String> arguments) {
        List<String> parameters = new ArrayList<>();
        List<String> passed = new ArrayList<>();
        for (String argument : arguments) {
            Matcher variable = VARIABLE.matcher(argument);
            passed.add(variable.matches() ? variable.group(1) + "%p" + parameters.size() : argument);
            if (variable.matches()) parameters.add(passed.get(passed.size() - 1));
        }
        String text = "define void @f(" + String.join(", ", parameters) + ") {\n" + head + String.join(", ", passed)
                + ")\nret void\n}\n";
        Diagnostics diagnostics = new Diagnostics();
        IrModule module = Parser.parse(new SourceText("line", text), diagnostics);
        return diagnostics.hasErrors() ? null : module.instructions().get(0);
    }
}
