package dev.lowerscope.run.machine;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Plain memory: a stack slot, a variable, or one element of a buffer. */
public final class Bytes extends Region {
    /** The last store to a byte. {@code step} is the thread's count of steps at that time. */
    public record Write(Site site, ThreadId thread, long step, int offset, int size, Type content) {}

    /** What memory holds before it is written. It is not zero, so that code which relies on it goes wrong. */
    static final long GARBAGE = 0xA5A5_A5A5_A5A5_A5A5L;

    /** The elements that a buffer which is being invented has, if a shader asks. */
    private static final int INVENTED_LENGTH = 64;

    private byte[] data;
    private char[] poison;
    private @Nullable Write @Nullable [] writes;

    /** The size that it may grow to, as it is touched, and the poison of the new bytes. */
    private int limit;

    private char fresh = Poison.UNWRITTEN;
    private int extent;
    private boolean robust;
    private boolean recorded;
    private @Nullable String absence;
    private @Nullable Invention invention;

    Bytes(String name, int size) {
        super(name);
        data = new byte[0];
        poison = new char[0];
        limit = size;
    }

    /** A buffer of the host's, which records who writes it. */
    static Bytes of(String name, byte[] contents, int limit) {
        Bytes bytes = new Bytes(name, limit);
        bytes.data = contents.clone();
        bytes.poison = new char[contents.length];
        bytes.extent = contents.length;
        bytes.recorded = true;
        return bytes;
    }

    static Bytes invented(String name, int limit, Invention invention) {
        Bytes bytes = of(name, new byte[0], limit);
        bytes.fresh = Poison.UNTOUCHED;
        bytes.invention = invention;
        return bytes;
    }

    /** Stands for what the pipeline lacks. Any access ends the run with the message. */
    static Bytes absent(String name, String message) {
        Bytes bytes = new Bytes(name, 0);
        bytes.absence = message;
        return bytes;
    }

    /** Bytes that are not there yet read as zero, up to a multiple of a size. */
    void padTo(int multiple) {
        if (invention != null || absence != null) return;
        limit = (int) DataLayout.alignUp(limit, multiple);
        fresh = 0;
    }

    void setRobust(boolean robust) {
        this.robust = robust;
    }

    /** As a shader is told. A buffer that is being invented gets at least this size. */
    public int size(int least) {
        if (absence != null) throw new Rejection(RunKind.INPUTS, absence);
        if (invention != null) reach(Math.min(least, limit));
        return extent;
    }

    /** The elements of an array that takes all from a byte on. */
    public long length(long start, long stride) {
        return Math.max(0, size((int) Math.min(start + INVENTED_LENGTH * stride, Integer.MAX_VALUE)) - start)
                / Math.max(1, stride);
    }

    int capacity() {
        return limit;
    }

    /** Up to the last byte that was given or touched. */
    public int extent() {
        return extent;
    }

    public int byteAt(int offset) {
        return offset < extent ? data[offset] & 0xFF : (int) GARBAGE & 0xFF;
    }

    public char poisonAt(int offset) {
        return offset < extent ? poison[offset] : Poison.UNWRITTEN;
    }

    public long bits(int offset, int size) {
        long bits = 0;
        for (int i = size - 1; i >= 0; i--) bits = bits << 8 | byteAt(offset + i);
        return bits;
    }

    boolean isWritten() {
        return writes != null;
    }

    public @Nullable Write writeAt(int offset) {
        return writes == null || offset >= writes.length ? null : writes[offset];
    }

    @Nullable
    Invention invention() {
        return invention;
    }

    private void reach(int end) {
        extent = Math.max(extent, end);
        int old = data.length;
        if (end <= old) return;
        int length = (int) Math.min(limit, Math.max(Math.max(end, 32), 2L * old));
        data = Arrays.copyOf(data, length);
        poison = Arrays.copyOf(poison, length);
        Arrays.fill(data, old, length, fresh == 0 ? 0 : (byte) GARBAGE);
        Arrays.fill(poison, old, length, fresh);
    }

    private boolean holds(long offset, int size) {
        if (offset < 0 || offset > limit - size) return false;
        if (offset + size > extent) reach((int) offset + size);
        return true;
    }

    @Override
    public long load(Frame frame, long offset, int size, Type content) {
        if (!holds(offset, size)) return outside(frame, "reads", offset, size);
        long bits = 0;
        int cause = 0;
        for (int at = (int) offset + size - 1; at >= offset; at--) {
            if (poison[at] == Poison.UNTOUCHED) invent((int) offset, size, content);
            bits = bits << 8 | (data[at] & 0xFF);
            cause = Math.max(cause, poison[at]);
        }
        if (cause == Poison.UNWRITTEN && !frame.machine().conditions.strict()) cause = 0;
        boolean unwritten = cause == Poison.UNWRITTEN && !content.isVoid();
        frame.loaded = unwritten ? frame.fault("reads memory that was never written") : (char) cause;
        return bits;
    }

    /** Bytes that are only copied are invented by the word. */
    private void invent(int offset, int size, Type content) {
        int start = content.isVoid() ? offset & -4 : offset;
        int count = content.isVoid() ? Math.min(4, limit - start) : size;
        reach(start + count);
        long bits = requireNonNull(invention).next(start, count, content);
        for (int i = 0; i < count; i++) {
            if (poison[start + i] != Poison.UNTOUCHED) continue;
            data[start + i] = (byte) (bits >> (8 * i));
            poison[start + i] = 0;
            invention.keep(start + i, data[start + i]);
        }
    }

    @Override
    public void store(Frame frame, long offset, int size, long bits, int cause, Type content) {
        if (!holds(offset, size)) {
            outside(frame, "writes", offset, size);
            return;
        }
        if (recorded && frame.thread.isHelper()) return;
        int start = (int) offset;
        for (int i = 0; i < size; i++) {
            data[start + i] = (byte) (bits >> (8 * i));
            poison[start + i] = (char) cause;
        }
        if (!recorded) return;
        if (writes == null || writes.length < data.length)
            writes = writes == null ? new Write[data.length] : Arrays.copyOf(writes, data.length);
        Arrays.fill(
                writes,
                start,
                start + size,
                new Write(frame.site(), frame.thread.id, frame.thread.steps(), start, size, content));
        if (invention != null) invention.note(content, size);
    }

    /** Makes all of it read as zero. */
    void clear() {
        fresh = 0;
    }

    private long outside(Frame frame, String verb, long offset, int size) {
        if (absence != null) throw new Rejection(RunKind.INPUTS, absence);
        Supplier<String> what = () -> "this " + verb + " " + Words.count(size, "byte") + " at byte " + offset + " of "
                + name() + ", which has " + Words.count(limit, "byte");
        frame.loaded = 0;
        if (robust) {
            String outcome = verb.equals("reads") ? "; the result is zero" : "; nothing is written";
            frame.machine().findings.warn(frame, RunKind.OUT_OF_BOUNDS, () -> what.get() + outcome);
            return 0;
        }
        if (verb.equals("writes") || frame.machine().conditions.strict())
            throw new Rejection(RunKind.OUT_OF_BOUNDS, what.get());
        // An access that straddles the end keeps the bytes that are there.
        long bits = 0;
        for (int i = size - 1; i >= 0; i--)
            bits = bits << 8 | ((holds(offset + i, 1) ? data[(int) offset + i] : GARBAGE) & 0xFF);
        frame.loaded = frame.fault("reads out of bounds");
        return bits;
    }
}
