package dev.lowerscope.genx.table;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Placeholder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.attribute.AttributeList;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Statement;
import dev.lowerscope.table.OpTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What the table says of one call, with that call's own values. */
final class CallFacts {
    private CallFacts() {}

    /** None unless the statement is a call in LLVM IR whose types are all known. */
    static List<OpTable.Fact> of(GenxOp op, Statement statement, Platform platform) {
        Instruction instruction = standIn(statement);
        if (instruction == null) return List.of();
        try {
            return describe(new OpCall(op, instruction, platform), statement.operands());
        } catch (Rejection misfit) {
            return List.of(new OpTable.Fact("Fault", requireNonNull(misfit.getMessage())));
        }
    }

    private static List<OpTable.Fact> describe(OpCall call, List<Statement.Operand> arguments) {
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
                    arguments.get(i).typed() + ": " + (field == null ? "unused" : field.kind()));
        }
        return facts;
    }

    static String yesOrNo(boolean answer) {
        return answer ? "yes" : "no";
    }

    /** A call outside any module, with the statement's constants and a placeholder for every other value. */
    private static @Nullable Instruction standIn(Statement statement) {
        Type result = statement.defined().isEmpty()
                ? BasicType.VOID
                : statement.defined().get(0).type();
        if (!statement.opcode().equals("call") || result == null) return null;
        List<Value> operands = new ArrayList<>();
        for (Statement.Operand argument : statement.operands()) {
            if (argument.type() == null) return null;
            operands.add(argument.constant() != null ? argument.constant() : new Placeholder(argument.type()));
        }
        FunctionType type = FunctionType.taking(result, operands);
        Detail site = new Detail.CallSite(type, "", AttributeList.EMPTY, operands.size(), List.of());
        return new Instruction(Opcode.CALL, Set.of(), site, result, operands);
    }
}
