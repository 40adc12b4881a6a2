package dev.lowerscope.run.pipeline;

import java.util.ArrayList;
import java.util.List;

/**
 * Named data: a buffer or a texture, or an array of them. The bytes are never changed.
 *
 * @param elements the bytes of each element of the array; one if it is no array
 * @param counters for each element, or none at all
 */
public record Buffer(
        String name, Format format, int channels, List<byte[]> elements, Extent extent, List<Long> counters) {
    public Buffer(String name, Format format, List<byte[]> elements) {
        this(name, format, 1, elements, Extent.NONE, List.of());
    }

    /** The name of an element. */
    public String label(int element) {
        return elements.size() == 1 ? name : name + "[" + element + "]";
    }

    /** The same with another number at a byte of an element. */
    public Buffer with(int element, int offset, long bits) {
        List<byte[]> changed = new ArrayList<>(elements);
        changed.set(element, elements.get(element).clone());
        format.put(changed.get(element), offset, bits);
        return new Buffer(name, format, channels, changed, extent, counters);
    }
}
