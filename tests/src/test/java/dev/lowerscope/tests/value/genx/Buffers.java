package dev.lowerscope.tests.value.genx;

import dev.lowerscope.ir.type.FloatType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import java.util.function.LongUnaryOperator;

/**
 * The four buffers that a kernel under test reads and writes. Its first parameter points to the first, or is that surface, and
 * so on.
 */
final class Buffers {
    static final int BUFFERS = 4;
    static final int BUFFER_BYTES = 4096;
    static final int BYTES = BUFFERS * BUFFER_BYTES;

    /** The second buffer crosses a multiple of 4 GiB, so that a lost carry shows. */
    private static final long BASE = (7L << 32) - BUFFER_BYTES - 256;

    private Buffers() {}

    static long address(int buffer) {
        return BASE + (long) buffer * BUFFER_BYTES;
    }

    static int index(long address) {
        return Math.toIntExact(address - BASE);
    }

    static ByteBuffer view(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Noise, with the zeros, ones and extremes of every width. */
    static byte[] integers() {
        byte[] bytes = new byte[BYTES];
        Random random = new Random(1);
        random.nextBytes(bytes);
        long[] edges = {
            0, -1, 1, Long.MIN_VALUE, Long.MAX_VALUE, 1L << 31, 1L << 32, 0x8000_8080L, 0x7FC0_0000_7F80_0000L
        };
        for (int at = 0; at < BYTES; at += 8) {
            if (random.nextInt(3) == 0) view(bytes).putLong(at, edges[random.nextInt(edges.length)]);
        }
        return bytes;
    }

    /** Numbers of one format: the special ones, those at and next to a tie of any shorter format, and noise. */
    static byte[] floats(FloatType format, long seed) {
        Random random = new Random(seed);
        int size = (int) format.bits() / 8;
        byte[] bytes = new byte[BYTES];
        for (int at = 0; at < BYTES; at += size) {
            long bits = magnitude(format, random) | (random.nextBoolean() ? format.signMask() : 0);
            for (int i = 0; i < size; i++) bytes[at + i] = (byte) (bits >> (8 * i));
        }
        return bytes;
    }

    private static long magnitude(FloatType format, Random random) {
        long infinity = format.exponentMask();
        long fraction = format.fractionMask();
        long[] special = {0, 0, 1, fraction, fraction + 1, infinity - 1, infinity, infinity | format.quietMask()};
        LongUnaryOperator near = range -> format.narrow(Double.doubleToLongBits(
                Math.scalb(1 + random.nextDouble(), random.nextInt((int) range) - (int) range / 3)));
        int kept = random.nextInt(4) == 0 ? random.nextInt(24) : new int[] {1, 8, 11, 24}[random.nextInt(4)];
        long bits = switch (random.nextInt(8)) {
            case 0 -> special[random.nextInt(special.length)];
            case 1 -> random.nextLong() & (fraction >> random.nextInt(8));
            case 2, 3 -> random.nextLong() & (format.signMask() - 1);
            case 4 -> near.applyAsLong(100);
            case 5 -> near.applyAsLong(6) & ~(fraction >> random.nextInt(4));
            default -> (near.applyAsLong(45) & ~(fraction >> kept)) + random.nextInt(3) - 1;
        };
        // What becomes of a signalling NaN is left open.
        return bits < 0 ? 0 : bits > infinity ? bits | format.quietMask() : bits;
    }
}
