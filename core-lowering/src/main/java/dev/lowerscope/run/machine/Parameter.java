package dev.lowerscope.run.machine;

import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.run.pipeline.ResourceKind;

/**
 * What an entry point takes from its host.
 *
 * @param layout of the value; for {@code COPY}, of what the pointer leads to
 */
public record Parameter(String name, Passing passing, Layout layout) {
    public sealed interface Passing {}

    public enum Plain implements Passing {
        VALUE,
        /** The address of a buffer. */
        POINTER,
        /** The address of memory that each group has for itself. */
        LOCAL,
        /** The address of a copy of a value. */
        COPY,
        SAMPLER
    }

    public record Image(ResourceKind kind, Format format) implements Passing {}

    /** The kernel gets this number, by which it finds the buffer in a table. */
    public record Indexed(int index) implements Passing {}

    /** The runtime supplies it, so a pipeline has no argument for it. */
    public record Implicit(java.util.function.ToLongBiFunction<Invocation, Integer> lanes) implements Passing {}
}
