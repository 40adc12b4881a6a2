package dev.lowerscope.spirv.module;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Writes a module as a {@code .spv} file, in little-endian words. */
public final class BinaryWriter {
    private static final int MAGIC = 0x07230203;
    private static final int HEADER_WORDS = 5;

    /** The number for a generator that Khronos has not registered. */
    private static final int GENERATOR = 0;

    private BinaryWriter() {}

    public static byte[] write(SpirvModule module) {
        int bound = module.assignIds();
        List<Op> ops = module.ops();
        ByteBuffer out = ByteBuffer.allocate(
                        4 * (HEADER_WORDS + ops.stream().mapToInt(Op::wordCount).sum()))
                .order(ByteOrder.LITTLE_ENDIAN);
        out.putInt(MAGIC)
                .putInt(1 << 16 | module.version() << 8)
                .putInt(GENERATOR)
                .putInt(bound)
                .putInt(0);
        for (Op op : ops) {
            out.putInt(op.wordCount() << 16 | (int) op.entry().number());
            if (op.hasType()) out.putInt(op.type().id);
            if (op.hasResult()) out.putInt(op.id);
            for (Operand operand : op.operands()) put(out, operand);
        }
        return out.array();
    }

    private static void put(ByteBuffer out, Operand operand) {
        if (operand instanceof Op op) {
            out.putInt(op.id);
        } else if (operand instanceof Operand.Named named) {
            out.putInt((int) named.number());
        } else if (operand instanceof Operand.Literal literal) {
            if (literal.wide()) out.putLong(literal.bits());
            else out.putInt((int) literal.bits());
        } else if (operand instanceof Operand.Text text) {
            out.put(Arrays.copyOf(text.bytes().getBytes(StandardCharsets.ISO_8859_1), 4 * text.words()));
        }
    }
}
