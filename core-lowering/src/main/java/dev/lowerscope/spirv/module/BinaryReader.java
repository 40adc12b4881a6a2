package dev.lowerscope.spirv.module;

import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Grammar;
import dev.lowerscope.spirv.table.Signature;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.spirv.table.Spv;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a {@code .spv} file. It checks what the grammar says of each instruction, and no more. */
public final class BinaryReader {
    /** The specification's limit. */
    private static final int MOST_IDS = 4_194_303;

    /** An instruction whose operands, which lie between two words, are yet to be read. */
    private record Unread(Op op, int start, int first, int end) {}

    private final IntBuffer words;
    private final Grammar grammar;
    private final Map<Integer, Op> byId = new HashMap<>();
    private int start;
    private int at;
    private int end;

    private BinaryReader(byte[] bytes, Grammar grammar) {
        this.words = ByteBuffer.wrap(bytes)
                .order(bytes[0] == 3 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN)
                .asIntBuffer();
        this.grammar = grammar;
    }

    public static boolean claims(byte[] bytes) {
        int first = bytes.length < Integer.BYTES ? 0 : ByteBuffer.wrap(bytes).getInt();
        return first == BinaryWriter.MAGIC || Integer.reverseBytes(first) == BinaryWriter.MAGIC;
    }

    /** Throws a {@link Rejection} that names the byte which is wrong. */
    public static SpirvModule read(byte[] bytes, Grammar grammar) {
        if (bytes.length % Integer.BYTES != 0 || bytes.length < Integer.BYTES * BinaryWriter.HEADER_WORDS)
            throw new Rejection(SpirvKind.BINARY, "this SPIR-V is cut off after " + Words.count(bytes.length, "byte"));
        return new BinaryReader(bytes, grammar).module();
    }

    private Rejection fault(String message) {
        return new Rejection(SpirvKind.BINARY, "at byte " + (long) Integer.BYTES * start + ", " + message);
    }

    /** Operands may name later results, so all instructions are made first. */
    private SpirvModule module() {
        SpirvModule module = new SpirvModule();
        module.setVersion(words.get(1) >> Byte.SIZE & 0xFF);
        module.generator = words.get(2);
        module.bound = words.get(3);
        if (module.bound < 1 || module.bound > MOST_IDS)
            throw fault("the header's bound of ids is not from 1 to " + MOST_IDS);
        List<Unread> all = new ArrayList<>();
        for (start = BinaryWriter.HEADER_WORDS; start < words.limit(); start = end) {
            Op op = head(module.bound);
            all.add(new Unread(op, start, at, end));
            module.part(SpirvModule.Part.READ).add(op);
        }
        for (Unread each : all) {
            start = each.start;
            at = each.first;
            end = each.end;
            operands(each.op);
        }
        return module;
    }

    private Op head(int bound) {
        int first = words.get(start);
        at = start + 1;
        end = start + (first >>> Short.SIZE);
        if (end == start || end > words.limit())
            throw fault(end == start ? "an instruction has no words" : "the file ends inside an instruction");
        Entry entry = grammar.section(Grammar.CORE).withNumber(first & 0xFFFF);
        if (entry == null) throw fault("the opcode " + (first & 0xFFFF) + " is not in the op table");
        Op op = new Op(
                entry, entry.signature().defines() == Signature.Defines.VALUE ? id() : null, List.of(), Origin.NONE);
        if (!op.hasResult()) return op;
        op.id = word();
        if (op.id < 1 || op.id >= bound || byId.put(op.id, op) != null)
            throw fault("the id " + Integer.toUnsignedString(op.id)
                    + " is defined twice, or lies outside the header's bound");
        return op;
    }

    private int word() {
        if (at == end) throw fault("an instruction lacks an operand");
        return words.get(at++);
    }

    private Op id() {
        int id = word();
        Op op = byId.get(id);
        if (op == null) throw fault("nothing defines the id " + Integer.toUnsignedString(id));
        return op;
    }

    private void operands(Op op) {
        if (op.is(Spv.OpExtInst)) extended(op);
        else if (op.is(Spv.OpSpecConstantOp))
            parameters(op, enumerant(op, Grammar.CORE).get(0));
        else parameters(op, op.entry());
        if (at < end) throw fault(op.entry().name() + " has " + Words.count(end - at, "word") + " too many");
    }

    /** In a set that the table lacks, such as one of debug information, a word counts as an id if it is one. */
    private void extended(Op op) {
        Op set = id();
        op.add(set);
        String name = set.is(Spv.OpExtInstImport) && set.operandCount() > 0 ? set.text(0) : "";
        if (name.equals(Grammar.OPENCL) || name.equals(Grammar.GLSL)) {
            parameters(op, enumerant(op, name).get(0));
            return;
        }
        op.add(Operand.literal(word()));
        while (at < end) op.add(byId.containsKey(words.get(at)) ? id() : Operand.literal(word()));
    }

    private void parameters(Op op, Entry entry) {
        for (Signature.Parameter parameter : entry.parameters()) {
            for (boolean more = at < end || !parameter.optional(); more; more = parameter.repeated() && at < end) {
                for (String kind : Words.split(parameter.isId() ? "id" : parameter.kind(), "\\+")) operand(op, kind);
            }
        }
    }

    private void operand(Op op, String kind) {
        switch (kind) {
            case "id" -> op.add(id());
            case "string" -> op.add(text());
            case "float" -> op.add(new Operand.Literal(Integer.toUnsignedLong(word()), false, FloatType.FLOAT));
            case "number" -> {
                op.add(number(op.type()));
                while (at < end) op.add(Operand.literal(word()));
            }
            case "int" ->
                op.add(
                        op.is(Spv.OpSwitch) && op.op(0).hasType()
                                ? number(op.op(0).type())
                                : Operand.literal(word()));
            default -> enumerant(op, kind).forEach(each -> parameters(op, each));
        }
    }

    private List<Entry> enumerant(Op op, String section) {
        long number = Integer.toUnsignedLong(word());
        List<Entry> entries = grammar.section(section).decode(number);
        if (entries.isEmpty()) throw fault("the op table has no " + number + " in " + section);
        op.add(new Operand.Named(entries));
        return entries;
    }

    private Operand number(Op type) {
        boolean real = type.is(Spv.OpTypeFloat);
        if (!(real || type.is(Spv.OpTypeInt)) || type.operandCount() == 0)
            throw fault("a literal has a type that is no number");
        long width = type.number(0);
        long bits = Integer.toUnsignedLong(word());
        if (width > Integer.SIZE) bits |= (long) word() << Integer.SIZE;
        return new Operand.Literal(
                bits, width > Integer.SIZE, real ? formatOf(type) : null, !real && type.number(1) != 0);
    }

    /** Of an {@code OpTypeFloat}; null for one of 8 bits. */
    public static @Nullable FloatType formatOf(Op type) {
        if (type.operandCount() > 1) return type.number(0) == Short.SIZE ? FloatType.BFLOAT : null;
        return Map.of(16L, FloatType.HALF, 32L, FloatType.FLOAT, 64L, FloatType.DOUBLE)
                .get(type.number(0));
    }

    private Operand text() {
        StringBuilder bytes = new StringBuilder();
        while (true) {
            int word = word();
            for (int bit = 0; bit < Integer.SIZE; bit += Byte.SIZE) {
                if ((word >> bit & 0xFF) == 0) return new Operand.Text(bytes.toString());
                bytes.append((char) (word >> bit & 0xFF));
            }
        }
    }
}
