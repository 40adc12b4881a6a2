package dev.lowerscope.run.pipeline;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a shader the buffer or the sampler of a name.
 *
 * @param places one for each API that the file speaks of
 * @param counter the binding of its counter in Vulkan, where that is a buffer of its own
 * @param mappedBytes how much of a reserved buffer has memory
 */
public record Binding(
        String name,
        ResourceKind kind,
        boolean writable,
        List<Place> places,
        @Nullable Place counter,
        long mappedBytes) {
    public static final long ALL_MAPPED = Long.MAX_VALUE;
    static final int TILE_BYTES = 1 << 16;

    public Binding(String name, ResourceKind kind, boolean writable, List<Place> places, @Nullable Place counter) {
        this(name, kind, writable, places, counter, ALL_MAPPED);
    }
}
