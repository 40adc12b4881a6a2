package dev.lowerscope.dxil.container;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/** The digest in a container's header. It has the rounds of MD5 but another padding, so no library's MD5 can give it. */
final class Checksum {
    static final int BYTES = 16;

    private static final int BLOCK = 64;
    private static final int[] SHIFTS = {7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};
    private static final int[] SINES = IntStream.rangeClosed(1, 64)
            .map(i -> (int) (long) (Math.abs(StrictMath.sin(i)) * 0x1p32))
            .toArray();

    private Checksum() {}

    /** The last block starts with the length in bits, and ends with twice the length in bytes, plus one. */
    static byte[] of(byte[] data) {
        int rest = data.length % BLOCK;
        int whole = data.length - rest;
        boolean fits = rest < BLOCK - 2 * Integer.BYTES;
        ByteBuffer padded =
                ByteBuffer.allocate(whole + (fits ? BLOCK : 2 * BLOCK)).order(ByteOrder.LITTLE_ENDIAN);
        padded.put(data, 0, whole)
                .position(whole + (fits ? Integer.BYTES : 0))
                .put(data, whole, rest)
                .put((byte) 0x80);
        padded.putInt(padded.capacity() - BLOCK, data.length << 3)
                .putInt(padded.capacity() - Integer.BYTES, data.length << 1 | 1);
        int[] state = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
        for (int start = 0; start < padded.capacity(); start += BLOCK) mix(state, padded, start);
        ByteBuffer digest = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
        digest.asIntBuffer().put(state);
        return digest.array();
    }

    /** RFC 1321, section 3.4. */
    private static void mix(int[] state, ByteBuffer data, int start) {
        int[] s = state.clone();
        for (int step = 0; step < SINES.length; step++) {
            int round = step / 16;
            int mixed = switch (round) {
                case 0 -> (s[1] & s[2]) | (~s[1] & s[3]);
                case 1 -> (s[1] & s[3]) | (s[2] & ~s[3]);
                case 2 -> s[1] ^ s[2] ^ s[3];
                default -> s[2] ^ (s[1] | ~s[3]);
            };
            int word = switch (round) {
                case 0 -> step;
                case 1 -> 5 * step + 1;
                case 2 -> 3 * step + 5;
                default -> 7 * step;
            };
            int sum = s[0] + mixed + SINES[step] + data.getInt(start + word % 16 * Integer.BYTES);
            s = new int[] {s[3], s[1] + Integer.rotateLeft(sum, SHIFTS[round * 4 + step % 4]), s[1], s[2]};
        }
        for (int i = 0; i < state.length; i++) state[i] += s[i];
    }
}
