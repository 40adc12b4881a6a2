package dev.lowerscope.ir;

import dev.lowerscope.ir.type.Type;

/** Stands for a value that is not there yet, until {@link #replaceAllUsesWith} puts the real one in its place. */
public final class Placeholder extends Value {
    public Placeholder(Type type) {
        super(type);
    }
}
