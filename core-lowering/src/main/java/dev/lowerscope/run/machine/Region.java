package dev.lowerscope.run.machine;

import dev.lowerscope.ir.type.Type;

/** What a pointer can point into. */
public abstract class Region {
    private final String name;
    long address;

    protected Region(String name) {
        this.name = name;
    }

    public final String name() {
        return name;
    }

    /** Of its first byte. */
    public final long address() {
        return address;
    }

    /**
     * Reads up to eight bytes, and leaves their poison in {@link Frame#loaded}.
     *
     * @param content the scalar that they are taken for; {@code void} if they are only copied
     */
    public abstract long load(Frame frame, long offset, int size, Type content);

    public abstract void store(Frame frame, long offset, int size, long bits, int poison, Type content);
}
