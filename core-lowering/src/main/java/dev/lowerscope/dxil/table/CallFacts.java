package dev.lowerscope.dxil.table;

import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Lexer;
import dev.lowerscope.syntax.Token;
import dev.lowerscope.table.OpTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one call of an operation, or of an intrinsic that maps to one: its operands by name, constants decoded. */
final class CallFacts {
    private static final Pattern CALL = Pattern.compile("\\bcall\\b.*?@((?:dx\\.op|llvm)\\.[\\w.]+)\\(");
    private static final Pattern OPCODE = Pattern.compile("i32\\s+(-?\\d{1,10})");

    private CallFacts() {}

    static List<OpTable.Fact> of(String line, DxilOps ops, Map<String, String> options) {
        Matcher call = CALL.matcher(line);
        if (!call.find()) return List.of();
        List<String> arguments = arguments(line.substring(call.end()));
        DxilOps.Rule rule = ops.ruleFor(Intrinsics.baseName(call.group(1)));
        if (rule != null) return facts(rule.op(), mapped(rule.mapping(), arguments), options);

        Matcher opcode = OPCODE.matcher(arguments.isEmpty() ? "" : arguments.get(0));
        List<String> name = Words.split(call.group(1), "\\.");
        DxilOp op = name.get(0).equals("dx") && opcode.matches()
                ? ops.withOpcode(Long.parseLong(opcode.group(1)) & 0xFFFF_FFFFL)
                : null;
        if (op == null) return List.of();
        List<OpTable.Fact> facts = facts(op, arguments.subList(1, arguments.size()), options);
        if (name.size() > 3) facts.add(new OpTable.Fact("Overload", String.join(".", name.subList(3, name.size()))));
        return facts;
    }

    /** The arguments up to the closing parenthesis, or to the end of a line that is wrapped. */
    private static List<String> arguments(String text) {
        List<String> arguments = new ArrayList<>();
        int depth = 0;
        int start = 0;
        Lexer lexer = new Lexer(text);
        while (lexer.next() != Token.END) {
            char mark = lexer.token() == Token.PUNCTUATION ? text.charAt(lexer.start()) : ' ';
            if ("([{<".indexOf(mark) >= 0) depth++;
            if (")]}>".indexOf(mark) >= 0 && --depth < 0) break;
            if (mark != ',' || depth > 0) continue;
            arguments.add(text.substring(start, lexer.start()).strip());
            start = lexer.end();
        }
        String last = text.substring(start, lexer.start()).strip();
        if (!last.isEmpty()) arguments.add(last);
        return arguments;
    }

    private static List<String> mapped(DxilOp.Mapping mapping, List<String> given) {
        if (mapping.arguments() == null) return given;
        return mapping.arguments().stream()
                .takeWhile(source -> source.literal() || source.number() < given.size())
                .map(source -> source.literal() ? Long.toString(source.number()) : given.get((int) source.number()))
                .toList();
    }

    private static List<OpTable.Fact> facts(DxilOp op, List<String> arguments, Map<String, String> options) {
        List<OpTable.Fact> facts = new ArrayList<>();
        List<DxilOp.Parameter> parameters = op.signature().parameters();
        for (int i = 0; i < Math.min(parameters.size(), arguments.size()); i++) {
            String argument = arguments.get(i);
            String meaning = Meanings.of(op, parameters.get(i), argument);
            String brief = argument.replaceFirst("^%dx\\.types\\.\\S+ ", "");
            facts.add(new OpTable.Fact(parameters.get(i).name(), meaning.isEmpty() ? brief : brief + " = " + meaning));
        }
        Version.parse(options.getOrDefault("shader-model", ""))
                .filter(model -> model.compareTo(op.since()) < 0)
                .ifPresent(
                        model -> facts.add(new OpTable.Fact("Needs", "shader model " + op.since() + ", not " + model)));
        ShaderStage stage = ShaderStage.named(options.getOrDefault("stage", ""));
        if (stage != null
                && stage != ShaderStage.LIBRARY
                && !op.stages().isEmpty()
                && !op.stages().contains(stage))
            facts.add(new OpTable.Fact("Needs", "stage " + Words.either(op.stages()) + ", not " + stage));
        return facts;
    }
}
