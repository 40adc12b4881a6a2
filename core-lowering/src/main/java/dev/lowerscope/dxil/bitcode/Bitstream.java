package dev.lowerscope.dxil.bitcode;

import java.io.ByteArrayOutputStream;
import java.util.stream.LongStream;

/** LLVM's bitstream: nested blocks of records, each a code and some numbers. No record is abbreviated. */
final class Bitstream {
    private static final int ID_WIDTH = 2;
    private static final int END_BLOCK = 0;
    private static final int ENTER_BLOCK = 1;
    private static final int RECORD = 3;

    private final ByteArrayOutputStream words = new ByteArrayOutputStream();
    private long pending;
    private int pendingBits;

    /** A file with one block. */
    static byte[] file(int id, Bitstream content) {
        Bitstream file = new Bitstream();
        file.fixed(0xDEC04342L, Integer.SIZE);
        file.block(id, content);
        return file.words.toByteArray();
    }

    void record(int code, long... operands) {
        fixed(RECORD, ID_WIDTH);
        variable(code, 6);
        variable(operands.length, 6);
        for (long operand : operands) variable(operand, 6);
    }

    void record(int code, LongStream operands) {
        record(code, operands.toArray());
    }

    /** Some numbers, and then the bytes of a string. */
    void text(int code, String bytes, long... first) {
        record(code, LongStream.concat(LongStream.of(first), bytes.chars().asLongStream()));
    }

    /** Ends the other stream, and nests it in this one unless it is empty. */
    void block(int id, Bitstream content) {
        if (content.words.size() == 0 && content.pendingBits == 0) return;
        content.fixed(END_BLOCK, ID_WIDTH);
        content.align();
        fixed(ENTER_BLOCK, ID_WIDTH);
        variable(id, 8);
        variable(ID_WIDTH, 4);
        align();
        fixed(content.words.size() / Integer.BYTES, Integer.SIZE);
        words.writeBytes(content.words.toByteArray());
    }

    /** The sign goes to the lowest bit, which keeps small negative numbers short. */
    static long signed(long value) {
        return value >= 0 ? value << 1 : (-value << 1) | 1;
    }

    /** An alignment's exponent plus one, and 0 for none. */
    static int alignment(long bytes) {
        return Long.SIZE - Long.numberOfLeadingZeros(bytes);
    }

    static long bit(boolean set) {
        return set ? 1 : 0;
    }

    /** In chunks whose top bit says that another follows. */
    private void variable(long value, int width) {
        long more = 1L << (width - 1);
        for (; (value & -more) != 0; value >>>= width - 1) fixed((value & (more - 1)) | more, width);
        fixed(value, width);
    }

    private void fixed(long value, int width) {
        pending |= value << pendingBits;
        pendingBits += width;
        if (pendingBits < Integer.SIZE) return;
        for (int i = 0; i < Integer.BYTES; i++, pending >>>= Byte.SIZE) words.write((int) pending);
        pendingBits -= Integer.SIZE;
    }

    private void align() {
        if (pendingBits > 0) fixed(0, Integer.SIZE - pendingBits);
    }
}
