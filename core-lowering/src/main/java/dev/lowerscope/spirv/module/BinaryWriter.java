package dev.lowerscope.spirv.module;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Writes a module as a {@code .spv} file, in little-endian words. */
public final class BinaryWriter {
    private static final int MAGIC = 0x07230203;
    private static final int OP_NAME = 5;

    /** The number for a generator that Khronos has not registered. */
    private static final int GENERATOR = 0;

    private int[] words = new int[1 << 12];
    private int size;

    private BinaryWriter() {}

    public static byte[] write(SpirvModule module) {
        BinaryWriter out = new BinaryWriter();
        for (int word : new int[] {MAGIC, 1 << 16 | module.version() << 8, GENERATOR, module.assignIds(), 0})
            out.put(word);
        for (SpirvModule.Part part : SpirvModule.Part.values()) {
            if (part == SpirvModule.Part.NAMES) module.named().forEach(out::name);
            module.part(part).forEach(out::instruction);
        }
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * out.size).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(out.words, 0, out.size);
        return bytes.array();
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
        for (int i = 0; i < op.operands().size(); i++) operand(op.operands().get(i));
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
        if (size == words.length) words = Arrays.copyOf(words, 2 * size);
        words[size++] = word;
    }
}
