package dev.lowerscope.spirv.module;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes a module as a {@code .spv} file, in little-endian words. */
public final class BinaryWriter {
    static final int MAGIC = 0x07230203;
    private static final int OP_NAME = 5;

    /** The number for a generator that Khronos has not registered. */
    private static final int GENERATOR = 0;

    static final int HEADER_WORDS = 5;

    private final ByteBuffer buffer;

    private BinaryWriter(int words) {
        buffer = ByteBuffer.allocate(Integer.BYTES * words).order(ByteOrder.LITTLE_ENDIAN);
    }

    public static byte[] write(SpirvModule module) {
        BinaryWriter out = new BinaryWriter(HEADER_WORDS + module.wordCount());
        for (int word : new int[] {MAGIC, 1 << 16 | module.version() << 8, GENERATOR, module.assignIds(), 0})
            out.put(word);
        for (SpirvModule.Part part : SpirvModule.Part.values()) {
            if (part == SpirvModule.Part.NAMES) module.named().forEach(out::name);
            module.part(part).forEach(out::instruction);
        }
        return out.buffer.array();
    }

    private void name(Op op) {
        String name = requireNonNull(op.name);
        put(SpirvModule.wordsToName(name) << 16 | OP_NAME);
        put(op.id);
        string(name);
    }

    private void instruction(Op op) {
        put(op.wordCount() << 16 | (int) op.entry().number());
        if (op.hasType()) put(op.type().id);
        if (op.hasResult()) put(op.id);
        for (int i = 0; i < op.operandCount(); i++) operand(op.operand(i));
    }

    private void operand(Operand operand) {
        if (operand instanceof Op op) {
            put(op.id);
        } else if (operand instanceof Operand.Named named) {
            put((int) named.number());
        } else if (operand instanceof Operand.Literal literal) {
            put((int) literal.bits());
            if (literal.wide()) put((int) (literal.bits() >>> Integer.SIZE));
        } else if (operand instanceof Operand.Text text) {
            string(text.bytes());
        }
    }

    /** The last word has at least one zero byte. */
    private void string(String bytes) {
        for (int start = 0; start <= bytes.length(); start += Integer.BYTES) {
            int word = 0;
            for (int i = Math.min(bytes.length(), start + Integer.BYTES) - 1; i >= start; i--)
                word = word << Byte.SIZE | (bytes.charAt(i) & 0xFF);
            put(word);
        }
    }

    private void put(int word) {
        buffer.putInt(word);
    }
}
