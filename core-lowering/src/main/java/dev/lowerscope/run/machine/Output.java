package dev.lowerscope.run.machine;

import dev.lowerscope.run.pipeline.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * One buffer as a run has left it.
 *
 * @param element its place in the array of that name
 * @param counts whether this is the counter of that element, and not its contents
 */
public record Output(String name, int element, boolean counts, Bytes bytes, Format format) {
    static List<Output> of(Resources resources) {
        List<Output> all = new ArrayList<>();
        for (Resources.Family family : resources.families.values()) {
            for (int i = 0; i < family.elements.size(); i++) {
                Resource element = family.elements.get(i);
                if (element.sampler != null) continue;
                all.add(new Output(
                        family.name,
                        i,
                        false,
                        element.bytes,
                        family.output ? formatOf(element.bytes) : element.format));
                if (element.counter != null)
                    all.add(new Output(family.name, i, true, element.counter.bytes, Format.INT32));
            }
        }
        return all;
    }

    /** The one format that was stored in it, and else words. */
    private static Format formatOf(Bytes bytes) {
        List<Format> stored = IntStream.range(0, bytes.extent())
                .mapToObj(bytes::writeAt)
                .filter(Objects::nonNull)
                .map(write -> Format.of(write.content(), write.size()))
                .distinct()
                .limit(2)
                .toList();
        return stored.size() == 1 ? stored.get(0) : Format.HEX32;
    }

    /** Stands for this buffer in a run that has never touched it. */
    public Output untouched() {
        return new Output(
                name, element, counts, Bytes.of(bytes.name(), new byte[counts ? Integer.BYTES : 0], 0), format);
    }

    public boolean isSameBuffer(Output other) {
        return name.equals(other.name) && element == other.element && counts == other.counts;
    }

    public boolean isWritten() {
        return bytes.isWritten();
    }

    /** The bytes that were stored to. */
    public IntStream written() {
        return IntStream.range(0, isWritten() ? bytes.extent() : 0).filter(offset -> bytes.writeAt(offset) != null);
    }

    /** The number that starts at a byte, for people. A dash stands for one that nothing has written. */
    public String show(int offset) {
        if (isPoison(offset)) return "poison";
        return bytes.poisonAt(offset) != 0 ? "-" : format.show(bytes.bits(offset, format.bytes));
    }

    public boolean isPoison(int offset) {
        return bytes.writeAt(offset) != null && bytes.poisonAt(offset) != 0;
    }

    /** Such as {@code Out[3]}, for the number that has a byte. */
    public String label(int offset) {
        return counts ? bytes.name() : bytes.name() + "[" + offset / format.bytes + "]";
    }
}
