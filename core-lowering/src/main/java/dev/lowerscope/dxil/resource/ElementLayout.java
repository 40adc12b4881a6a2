package dev.lowerscope.dxil.resource;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.machine.Arrangement;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.transform.memory.Leaf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where the bytes of a structured buffer's element lie in Direct3D: a vector takes only its lanes, and everything is aligned to its
 * scalars. The IR's addresses count otherwise. Clang 22 pads three lanes to four, and clang aligns nothing after a 16-bit member.
 *
 * <p>Clang never aligns a vector beyond its scalars. A struct with such a gap was laid out by other rules, and stays as it is.
 */
public final class ElementLayout {
    /** Bytes that stay together: their offset in the IR, their number, and their offset in the buffer. */
    record Run(long start, long length, long moved) {}

    /** {@code offsets} are those of a struct's members, with -1 for padding. It is {@code asWritten} if no byte moves. */
    private record Shape(long size, long alignment, List<Long> offsets, boolean asWritten) {}

    private final Type element;
    private final DataLayout written;
    private final Map<Type, Shape> shapes = new HashMap<>();
    private final NavigableMap<Long, Run> runs = new TreeMap<>();
    private final long stride;
    private boolean alignsVectors;

    public ElementLayout(Type element, DataLayout written) {
        this.element = element;
        this.written = written;
        long tight = shape(element).size();
        this.stride = alignsVectors ? writtenSize() : tight;
    }

    long stride() {
        return stride;
    }

    long writtenSize() {
        return written.size(element);
    }

    /** The size of the smallest scalar, up to a word. */
    long smallestScalar() {
        List<Leaf> leaves = Leaf.of(element, written);
        return leaves.stream().anyMatch(leaf -> leaf.type().scalarBits() == 16) ? 2 : 4;
    }

    boolean movesBytes() {
        return element.isAggregate() && !alignsVectors && !shape(element).asWritten();
    }

    /** The last run that starts at or before an offset in the IR. */
    @Nullable
    Run runBefore(long offset) {
        if (writtenSize() > Leaf.LIMIT)
            throw new Rejection(
                    Kind.LIMIT, "cannot lay out an element of more than " + Words.count(Leaf.LIMIT, "byte"));
        if (runs.isEmpty()) collect(element, 0, 0);
        Map.Entry<Long, Run> found = runs.floorEntry(offset);
        return found == null ? null : found.getValue();
    }

    /** The same, as a run needs it. */
    public Arrangement arrangement() {
        Arrangement arrangement = new Arrangement(writtenSize(), stride);
        if (!movesBytes()) arrangement.move(0, stride, 0);
        else if (runs.isEmpty()) collect(element, 0, 0);
        runs.values().forEach(run -> arrangement.move(run.start(), run.length(), run.moved()));
        return arrangement;
    }

    private void collect(Type type, long start, long moved) {
        Shape shape = shape(type);
        if (shape.size() == 0) return;
        if (shape.asWritten() || !type.isAggregate()) {
            Run last = runs.isEmpty() ? null : runs.lastEntry().getValue();
            if (last != null && last.start() + last.length() == start && last.moved() + last.length() == moved)
                runs.put(last.start(), new Run(last.start(), last.length() + shape.size(), last.moved()));
            else runs.put(start, new Run(start, shape.size(), moved));
            return;
        }
        for (int i = 0; i < type.memberCount(); i++) {
            Type member = requireNonNull(type.member(i));
            long offset = type instanceof StructType
                    ? shape.offsets().get(i)
                    : i * shape(member).size();
            if (offset >= 0) collect(member, start + written.offset(type, i), moved + offset);
        }
    }

    private Shape shape(Type type) {
        Shape shape = shapes.get(type);
        if (shape == null) {
            shape = type instanceof StructType struct ? measure(struct) : measure(type);
            shapes.put(type, shape);
        }
        return shape;
    }

    private Shape measure(Type type) {
        long whole = written.size(type);
        if (!(type instanceof ArrayType || type.isVector()))
            return new Shape(whole, DataLayout.isPadding(type) ? 1 : Math.max(1, whole), List.of(), true);
        Shape part = shape(type.parts().get(0));
        long size = type.memberCount() * part.size();
        return new Shape(size, part.alignment(), List.of(), part.asWritten() && size == whole);
    }

    private Shape measure(StructType struct) {
        List<Long> offsets = new ArrayList<>();
        long end = 0;
        long alignment = 1;
        boolean asWritten = true;
        for (int i = 0; i < struct.memberCount(); i++) {
            Shape member = shape(struct.parts().get(i));
            long offset = isPadding(struct, i) ? -1 : DataLayout.alignUp(end, member.alignment());
            offsets.add(offset);
            alignsVectors |= hasGap(struct, i, written.offset(struct, i), member.alignment());
            asWritten &= member.asWritten() && offset == written.offset(struct, i);
            if (offset >= 0) end = offset + member.size();
            alignment = Math.max(alignment, member.alignment());
        }
        alignsVectors |= hasGap(struct, struct.memberCount(), written.size(struct), alignment);
        long size = DataLayout.alignUp(end, alignment);
        return new Shape(size, alignment, offsets, asWritten && size == written.size(struct));
    }

    /** Whether a member, or the end, lies further on than its scalars and a fourth lane explain. */
    private boolean hasGap(StructType struct, long member, long start, long alignment) {
        if (member == 0 || followsThreeLanes(struct, member)) return false;
        long end =
                written.offset(struct, member - 1) + written.size(struct.parts().get((int) member - 1));
        return start > DataLayout.alignUp(end, alignment);
    }

    /** HLSL has no bytes. These stand for the fourth lanes of the vectors before them. */
    private static boolean isPadding(StructType struct, int member) {
        return struct.parts().get(member) instanceof ArrayType bytes
                && bytes.element().equals(IntType.I8)
                && followsThreeLanes(struct, member);
    }

    private static boolean followsThreeLanes(StructType struct, long member) {
        if (member == 0) return false;
        Type before = struct.parts().get((int) member - 1);
        while (before instanceof ArrayType array) before = array.element();
        return before.isVector() && before.lanes() == 3;
    }
}
