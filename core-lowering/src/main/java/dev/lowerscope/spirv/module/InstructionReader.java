package dev.lowerscope.spirv.module;

import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Grammar;
import dev.lowerscope.spirv.table.Section;
import dev.lowerscope.spirv.table.Signature;
import dev.lowerscope.spirv.table.Spv;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the operands that the grammar gives an instruction, from words or from text. It checks that, and no more. */
abstract sealed class InstructionReader permits BinaryReader, TextReader {
    /** The specification's limit. */
    static final int MOST_IDS = 4_194_303;

    final Grammar grammar;

    InstructionReader(Grammar grammar) {
        this.grammar = grammar;
    }

    abstract Rejection fault(String message);

    /** Whether the instruction has more to read. */
    abstract boolean hasMore();

    abstract boolean atId();

    abstract Op id();

    abstract Operand.Literal word();

    /** {@code format} is null for an integer, and for a float of 8 bits. */
    abstract long bits(long width, @Nullable FloatType format, boolean signed);

    abstract Operand.Text text();

    /** One enumerant, or the bits of a mask from the lowest on. */
    abstract List<Entry> entries(Section section);

    final void operands(Op op) {
        if (op.is(Spv.OpExtInst)) extended(op);
        else if (op.is(Spv.OpSpecConstantOp))
            parameters(op, enumerant(op, Grammar.CORE).get(0));
        else parameters(op, op.entry());
        if (hasMore()) throw fault(op.entry().name() + " has too many operands");
    }

    /** In a set that the table lacks, an operand is an id if it can be one. */
    private void extended(Op op) {
        Op set = id();
        op.add(set);
        String name = set.is(Spv.OpExtInstImport) && set.operandCount() > 0 ? set.text(0) : "";
        if (grammar.hasInstructionSet(name)) {
            parameters(op, enumerant(op, name).get(0));
            return;
        }
        op.add(word());
        while (hasMore()) op.add(atId() ? id() : word());
    }

    private void parameters(Op op, Entry entry) {
        for (Signature.Parameter parameter : entry.parameters()) {
            for (boolean more = hasMore() || !parameter.optional(); more; more = parameter.repeated() && hasMore()) {
                for (String kind : Words.split(parameter.isId() ? "id" : parameter.kind(), "\\+")) operand(op, kind);
            }
        }
    }

    private void operand(Op op, String kind) {
        switch (kind) {
            case "id" -> op.add(id());
            case "string" -> op.add(text());
            case "float" ->
                op.add(new Operand.Literal(bits(Integer.SIZE, FloatType.FLOAT, false), false, FloatType.FLOAT));
            case "number" -> {
                op.add(number(op.type()));
                while (hasMore()) op.add(word());
            }
            case "int" ->
                op.add(
                        op.is(Spv.OpSwitch) && op.op(0).hasType()
                                ? number(op.op(0).type())
                                : word());
            default -> enumerant(op, kind).forEach(each -> parameters(op, each));
        }
    }

    private List<Entry> enumerant(Op op, String section) {
        List<Entry> entries = entries(grammar.section(section));
        op.add(new Operand.Named(entries));
        return entries;
    }

    private Operand number(Op type) {
        boolean real = type.is(Spv.OpTypeFloat);
        if (!(real || type.is(Spv.OpTypeInt)) || type.operandCount() < (real ? 1 : 2))
            throw fault("a literal has a type that is no number");
        long width = type.number(0);
        FloatType format = real ? BinaryReader.formatOf(type) : null;
        boolean signed = !real && type.number(1) != 0;
        return new Operand.Literal(bits(width, format, signed), width > Integer.SIZE, format, signed);
    }
}
