package dev.lowerscope.spirv.module;

import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Grammar;
import dev.lowerscope.spirv.table.Section;
import dev.lowerscope.spirv.table.Signature;
import dev.lowerscope.spirv.table.SpirvKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a {@code .spv} file. It checks what the grammar says of each instruction, and no more. */
public final class BinaryReader extends InstructionReader {

    /** An instruction whose operands, which lie between two words, are yet to be read. */
    private record Unread(Op op, int start, int first, int end) {}

    private final IntBuffer words;

    private final Map<Integer, Op> byId = new HashMap<>();
    private int start;
    private int at;
    private int end;

    private BinaryReader(byte[] bytes, Grammar grammar) {
        super(grammar);
        this.words = ByteBuffer.wrap(bytes)
                .order(bytes[0] == 3 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN)
                .asIntBuffer();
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

    @Override
    Rejection fault(String message) {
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
        op.id = next();
        if (op.id < 1 || op.id >= bound || byId.put(op.id, op) != null)
            throw fault("the id " + Integer.toUnsignedString(op.id)
                    + " is defined twice, or lies outside the header's bound");
        return op;
    }

    private int next() {
        if (at == end) throw fault("an instruction lacks an operand");
        return words.get(at++);
    }

    @Override
    boolean hasMore() {
        return at < end;
    }

    @Override
    boolean atId() {
        return byId.containsKey(words.get(at));
    }

    @Override
    Op id() {
        int id = next();
        Op op = byId.get(id);
        if (op == null) throw fault("nothing defines the id " + Integer.toUnsignedString(id));
        return op;
    }

    @Override
    Operand.Literal word() {
        return Operand.literal(next());
    }

    @Override
    long bits(long width, @Nullable FloatType format, boolean signed) {
        long low = Integer.toUnsignedLong(next());
        return width > Integer.SIZE ? low | (long) next() << Integer.SIZE : low;
    }

    @Override
    List<Entry> entries(Section section) {
        long number = Integer.toUnsignedLong(next());
        List<Entry> entries = section.decode(number);
        if (entries.isEmpty()) throw fault("the op table has no " + number + " in " + section.name());
        return entries;
    }

    /** Of an {@code OpTypeFloat}; null for one of 8 bits. */
    public static @Nullable FloatType formatOf(Op type) {
        if (type.operandCount() > 1) return type.number(0) == Short.SIZE ? FloatType.BFLOAT : null;
        return Map.of(16L, FloatType.HALF, 32L, FloatType.FLOAT, 64L, FloatType.DOUBLE)
                .get(type.number(0));
    }

    @Override
    Operand.Text text() {
        StringBuilder bytes = new StringBuilder();
        while (true) {
            int word = next();
            for (int bit = 0; bit < Integer.SIZE; bit += Byte.SIZE) {
                if ((word >> bit & 0xFF) == 0) return new Operand.Text(bytes.toString());
                bytes.append((char) (word >> bit & 0xFF));
            }
        }
    }
}
