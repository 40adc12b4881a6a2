package dev.lowerscope.source;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is worked out when it is first asked for. If that fails or is cancelled, the next asker tries again. */
public final class Lazy<T> {
    private final Supplier<T> make;
    private volatile @Nullable T value;

    public Lazy(Supplier<T> make) {
        this.make = make;
    }

    /** Takes no lock, so no asker waits for another. Two at once may both do the work. */
    public T get() {
        T known = value;
        if (known == null) {
            known = make.get();
            value = known;
        }
        return known;
    }
}
