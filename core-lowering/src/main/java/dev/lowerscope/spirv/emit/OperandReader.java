package dev.lowerscope.spirv.emit;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Signature;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Turns the values that the input gives an entry into its operands: ids, literals or enumerants, as its signature says. */
record OperandReader(Assembler out, Kind fault, java.util.function.Function<Value, Op> ids) {
    /** The operands of a metadata node from an index on, as values. */
    static List<Value> valuesOf(MetadataNode node, int first) {
        return node.operands().stream()
                .skip(first)
                .map(operand ->
                        operand instanceof Metadata.OfValue mention ? mention.value() : new Metadata.AsOperand(operand))
                .toList();
    }

    List<Operand> read(Entry entry, List<Value> values) {
        Deque<Value> rest = new ArrayDeque<>(values);
        List<Operand> operands = new ArrayList<>();
        read(entry, rest, operands);
        if (!rest.isEmpty())
            throw new Rejection(
                    fault, entry.title() + " gets " + Words.count(rest.size(), "operand") + " too many", takes(entry));
        return operands;
    }

    /** An entry without operands may be given a number that switches it on or off. Empty if it is off. */
    Optional<List<Operand>> readSwitched(Entry entry, List<Value> values) {
        if (entry.parameters().isEmpty() && values.size() == 1 && values.get(0) instanceof ConstantInt on)
            return on.isZero() ? Optional.empty() : Optional.of(List.of());
        return Optional.of(read(entry, values));
    }

    private static String takes(Entry entry) {
        return "it takes (" + Spelling.list(entry.parameters()) + ")";
    }

    private void read(Entry entry, Deque<Value> rest, List<Operand> operands) {
        for (Signature.Parameter parameter : entry.parameters()) {
            if (rest.isEmpty() && !parameter.optional())
                throw new Rejection(fault, entry.title() + " lacks its operand " + parameter.label(), takes(entry));
            for (boolean more = true; more && !rest.isEmpty(); more = parameter.repeated()) {
                Operand operand = operand(entry, parameter, rest.pop());
                operands.add(operand);
                if (operand instanceof Operand.Named named)
                    named.entries().forEach(enumerant -> read(enumerant, rest, operands));
            }
        }
    }

    private Operand operand(Entry entry, Signature.Parameter parameter, Value value) {
        String kind = parameter.kind();
        if (parameter.isId() && !(value instanceof Metadata.AsOperand)) return ids.apply(value);
        if (kind.equals("string")
                && value instanceof Metadata.AsOperand mention
                && mention.metadata() instanceof Metadata.Text text) return new Operand.Text(text.bytes());
        if (kind.equals("float") && value instanceof ConstantFloat real)
            return new Operand.Literal(
                    ConstantFloat.of(FloatType.FLOAT, real.value()).bits(), false, FloatType.FLOAT);
        if (kind.equals("int") && value instanceof ConstantInt number) return Operand.literal(number.unsigned());
        if (!parameter.section().isEmpty() && value instanceof ConstantInt number)
            return new Operand.Named(out.decode(parameter.section(), number.unsigned(), fault));
        String wanted = parameter.isId()
                ? "a value"
                : kind.equals("string") ? "a string" : "a constant " + (kind.equals("float") ? "float" : "integer");
        throw new Rejection(fault, "the operand " + parameter.label() + " of " + entry.title() + " must be " + wanted);
    }
}
