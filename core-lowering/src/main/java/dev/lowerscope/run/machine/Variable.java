package dev.lowerscope.run.machine;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A global variable. Each of its owners gets a copy on first touching it. */
public final class Variable {
    public enum Owner {
        PROGRAM,
        GROUP,
        THREAD
    }

    final String name;
    final long size;
    final Owner owner;
    final boolean zeroed;

    /** Takes the address, and stores the first value. */
    final @Nullable Supplier<Code> initializer;

    public Variable(String name, long size, Owner owner, boolean zeroed, @Nullable Supplier<Code> initializer) {
        this.name = name;
        this.size = size;
        this.owner = owner;
        this.zeroed = zeroed;
        this.initializer = initializer;
    }
}
