package dev.lowerscope.dxil.table;

import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Statement;
import dev.lowerscope.syntax.Statement.Operand;
import dev.lowerscope.table.OpTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One call of an operation, or of an intrinsic that maps to one: its operands by name, constants decoded. */
record CallFacts(DxilOp op, List<Operand> arguments, String overload) {
    static Optional<CallFacts> of(Statement call, DxilOps ops) {
        List<Operand> given = call.operands();
        if (!call.callee().startsWith(DxilOp.FUNCTION_PREFIX)) {
            return Optional.ofNullable(ops.ruleFor(Intrinsics.baseName(call.callee())))
                    .map(rule -> new CallFacts(rule.op(), mapped(rule.mapping(), given), ""));
        }
        if (given.isEmpty() || !(given.get(0).constant() instanceof ConstantInt opcode)) return Optional.empty();
        int dot = call.callee().indexOf('.', DxilOp.FUNCTION_PREFIX.length());
        String overload = dot < 0 ? "" : call.callee().substring(dot + 1);
        return Optional.ofNullable(ops.withOpcode(opcode.unsigned()))
                .map(op -> new CallFacts(op, given.subList(1, given.size()), overload));
    }

    private static List<Operand> mapped(DxilOp.Mapping mapping, List<Operand> given) {
        if (mapping.arguments() == null) return given;
        return mapping.arguments().stream()
                .takeWhile(source -> source.literal() || source.number() < given.size())
                .map(source -> source.literal()
                        ? new Operand(Long.toString(source.number()), null, ConstantInt.i64(source.number()), -1)
                        : given.get((int) source.number()))
                .toList();
    }

    List<OpTable.Fact> facts(OperandMeanings meanings, Map<String, String> options) {
        List<OpTable.Fact> facts = new ArrayList<>();
        List<DxilOp.Parameter> parameters = op.signature().parameters();
        for (int i = 0; i < Math.min(parameters.size(), arguments.size()); i++) {
            Operand argument = arguments.get(i);
            Constant constant = argument.constant();
            String meaning = constant == null ? "" : meanings.of(op, parameters.get(i), constant);
            String brief = argument.typed().replaceFirst("^%dx\\.types\\.\\S+ ", "");
            facts.add(new OpTable.Fact(parameters.get(i).name(), meaning.isEmpty() ? brief : brief + " = " + meaning));
        }
        Version.parse(options.getOrDefault("shader-model", ""))
                .filter(model -> model.compareTo(op.since()) < 0)
                .ifPresent(
                        model -> facts.add(new OpTable.Fact("Needs", "shader model " + op.since() + ", not " + model)));
        ShaderStage stage = ShaderStage.named(options.getOrDefault("stage", ""));
        if (stage != null && stage != ShaderStage.LIBRARY && !op.allows(stage))
            facts.add(new OpTable.Fact("Needs", "stage " + Words.either(op.stages()) + ", not " + stage));
        if (!overload.isEmpty()) facts.add(new OpTable.Fact("Overload", overload));
        return facts;
    }
}
