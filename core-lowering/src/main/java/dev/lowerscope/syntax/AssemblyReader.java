package dev.lowerscope.syntax;

import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.SourceText;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the statements of another program's assembly, whose lines have the shape {@code name = opcode operand ...} or {@code label:}.
 *
 * @param constantOpcode that of the instructions which give a name to the integer that they end in; "" if there are none
 */
public record AssemblyReader(String constantOpcode) implements Function<SourceText, Statements> {
    /** In machine code a slot index may come first, and a register has its class after a colon. */
    private static final Pattern HEAD = Pattern.compile("(?:\\d++B\\t)?+\\s*+(?:([^\\s:;]++)\\S*+ = )?(\\w++)");

    private static final Pattern WORD = Pattern.compile("\"(?:\\\\.|[^\"\\\\])*+\"|;|[^\\s,;]+");

    @Override
    public Statements apply(SourceText source) {
        Statements.Builder out = new Statements.Builder();
        Map<String, Value> constants = new HashMap<>();
        for (int line = 0; line < source.lineCount(); line++) {
            Cancellation.check();
            String text = source.line(line);
            int start = source.lineStart(line);
            Matcher head = HEAD.matcher(text);
            if (!head.lookingAt()) continue;
            if (text.startsWith(":", head.end())) {
                out.defines(start + head.start(2), start + head.end(), null);
                out.statement(start, start + text.length(), Statement.Role.LABEL, "", "");
                continue;
            }
            if (head.group(1) != null) out.defines(start + head.start(1), start + head.end(1), null);
            Matcher word = WORD.matcher(text).region(head.end(), text.length());
            while (word.find() && !word.group().equals(";")) {
                out.operand(start + word.start(), start + word.end(), constants.get(word.group()));
                if (head.group(2).equals(constantOpcode) && word.group().matches("\\d{1,10}"))
                    constants.put(head.group(1), ConstantInt.i64(Long.parseLong(word.group())));
            }
            out.statement(start, start + text.length(), Statement.Role.INSTRUCTION, head.group(2), "");
        }
        return out.build(source.text());
    }
}
