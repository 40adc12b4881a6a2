package dev.lowerscope.run.machine;

import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Where the bytes of a buffer's element lie, for IR whose addresses count otherwise than the buffer does. */
public final class Arrangement {
    private static final int MOST_BYTES = 1 << 20;

    /** For each byte as the IR counts, its place in the element; -1 for padding that the buffer does not have. */
    private final int[] places;

    private final long stride;

    public Arrangement(long writtenSize, long stride) {
        if (writtenSize > MOST_BYTES)
            throw new Rejection(
                    Kind.LIMIT, "cannot run a buffer whose element has more than " + Words.count(MOST_BYTES, "byte"));
        this.places = new int[(int) Math.max(1, writtenSize)];
        this.stride = stride;
        Arrays.fill(places, -1);
    }

    public void move(long written, long length, long actual) {
        for (int i = 0; i < length && written + i < places.length; i++) places[(int) written + i] = (int) actual + i;
    }

    /** Whether no byte moves, so that the buffer can be addressed as it is. */
    public boolean isIdentity() {
        return stride == places.length
                && IntStream.range(0, places.length).allMatch(at -> places[at] < 0 || places[at] == at);
    }

    public long writtenSize() {
        return places.length;
    }

    public long stride() {
        return stride;
    }

    static final class View extends Region {
        private static final long NOWHERE = Long.MIN_VALUE;

        private final Bytes buffer;
        private final Arrangement arrangement;

        View(Bytes buffer, Arrangement arrangement) {
            super(buffer.name());
            this.buffer = buffer;
            this.arrangement = arrangement;
        }

        private long place(long offset) {
            int size = arrangement.places.length;
            int within = arrangement.places[Math.floorMod(offset, size)];
            return within < 0 ? NOWHERE : Math.floorDiv(offset, size) * arrangement.stride + within;
        }

        private boolean staysTogether(long offset, int size) {
            return place(offset) != NOWHERE && place(offset + size - 1) == place(offset) + size - 1;
        }

        @Override
        public long load(Frame frame, long offset, int size, Type content) {
            if (staysTogether(offset, size)) return buffer.load(frame, place(offset), size, content);
            long bits = 0;
            int cause = 0;
            for (long at = offset + size - 1; at >= offset; at--) {
                boolean padding = place(at) == NOWHERE;
                bits = bits << 8 | (padding ? 0 : buffer.load(frame, place(at), 1, BasicType.VOID));
                cause = Math.max(
                        cause, padding ? frame.fault("reads padding that the buffer does not have") : frame.loaded);
            }
            frame.loaded = (char) cause;
            return bits;
        }

        @Override
        public void store(Frame frame, long offset, int size, long bits, int poison, Type content) {
            if (staysTogether(offset, size)) {
                buffer.store(frame, place(offset), size, bits, poison, content);
                return;
            }
            for (int i = 0; i < size; i++) {
                if (place(offset + i) != NOWHERE)
                    buffer.store(frame, place(offset + i), 1, bits >> (8 * i), poison, BasicType.VOID);
            }
        }
    }
}
