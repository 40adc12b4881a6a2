package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where things lie in a buffer, as in Direct3D: a vector takes only its lanes, and everything is aligned to its scalars.
 * The module's data layout serves only to read the IR's addresses, since clang 22's gives three lanes the room of four,
 * and clang's structs are all packed.
 */
public final class BufferLayout {
    /** {@code offsets} are those of a struct's members. */
    private record Shape(long size, long alignment, List<Long> offsets) {}

    private static final long ROW = 16;

    private final DataLayout module;
    private final boolean inCBuffer;
    private final Map<Type, Shape> shapes = new HashMap<>();

    /** In a cbuffer, clang writes all padding out, and the next member may follow a struct at once. */
    public BufferLayout(DataLayout module, boolean inCBuffer) {
        this.module = module;
        this.inCBuffer = inCBuffer;
    }

    /**
     * A cbuffer's array has no padding after its last element, so clang peels that off: {@code <{ [3 x <{ T, Padding }>], T }>}.
     * Gives the array with all four; null for any other type.
     */
    public static @Nullable ArrayType wholeArray(Type type) {
        if (!(type instanceof StructType) || type.memberCount() != 2) return null;
        if (!(type.parts().get(0) instanceof ArrayType array) || !(array.element() instanceof StructType padded))
            return null;
        boolean peeled = padded.memberCount() == 2
                && padded.parts().get(0).equals(type.parts().get(1))
                && DataLayout.isPadding(padded.parts().get(1));
        return peeled ? new ArrayType(padded, array.length() + 1) : null;
    }

    /** Whether a member of this type holds nothing, and so has no counterpart in SPIR-V. */
    public static boolean isVacant(Type member) {
        return DataLayout.isPadding(member)
                || (member.isAggregate()
                        && (member.memberCount() == 0 || member.parts().stream().allMatch(BufferLayout::isVacant)));
    }

    public long offset(StructType struct, int member) {
        return shape(struct).offsets().get(member);
    }

    /** The distance between the elements of an array, or the lanes of a vector. */
    public long stride(Type sequence) {
        Type part = sequence.parts().get(0);
        Shape element = shape(part);
        boolean isMiscounted = inCBuffer && sequence instanceof ArrayType && element.size() != module.size(part);
        return DataLayout.alignUp(element.size(), isMiscounted ? ROW : element.alignment());
    }

    private Shape shape(Type type) {
        Shape shape = shapes.get(type);
        if (shape == null) {
            shape = measure(type);
            shapes.put(type, shape);
        }
        return shape;
    }

    private Shape measure(Type type) {
        ArrayType whole = wholeArray(type);
        if (whole != null) return sequence(whole, type.parts().get(1));
        if (type instanceof ArrayType || type.isVector())
            return sequence(type, type.parts().get(0));
        if (type instanceof StructType struct) return inCBuffer ? padded(struct) : natural(struct);
        return new Shape(module.size(type), DataLayout.isPadding(type) ? 1 : module.size(type), List.of());
    }

    private Shape sequence(Type type, Type last) {
        long size = type.memberCount() == 0
                ? 0
                : (type.memberCount() - 1) * stride(type) + shape(last).size();
        return new Shape(size, shape(last).alignment(), List.of(0L));
    }

    private Shape natural(StructType struct) {
        List<Long> offsets = new ArrayList<>();
        long end = 0;
        for (Type part : struct.parts()) {
            offsets.add(DataLayout.alignUp(end, shape(part).alignment()));
            end = offsets.get(offsets.size() - 1) + shape(part).size();
        }
        return new Shape(DataLayout.alignUp(end, alignment(struct)), alignment(struct), offsets);
    }

    /**
     * clang 22 counts three lanes as four inside an array or a struct, so the padding that it writes after one is wrong. From
     * there on, a member that it has only aligned goes where Direct3D's rule puts it, and any other at its {@code packoffset}.
     */
    private Shape padded(StructType struct) {
        List<Long> offsets = new ArrayList<>();
        long end = 0;
        long counted = 0;
        long padding = 0;
        for (Type part : struct.parts()) {
            Shape member = shape(part);
            if (DataLayout.isPadding(part)) {
                offsets.add(end + padding);
                padding += member.size();
                continue;
            }
            long start = DataLayout.alignUp(end == counted ? end + padding : end, member.alignment());
            if (end != counted) {
                if (part.isAggregate() || start % ROW + member.size() > ROW) start = DataLayout.alignUp(start, ROW);
                if (counted + padding > DataLayout.alignUp(counted, Math.max(ROW, module.alignment(part))))
                    start = counted + padding;
            }
            offsets.add(start);
            end = start + member.size();
            counted = DataLayout.alignUp(counted + padding, member.alignment()) + module.storeSize(part);
            padding = 0;
        }
        return new Shape(end == counted ? end + padding : end, alignment(struct), offsets);
    }

    private long alignment(StructType struct) {
        return struct.parts().stream()
                .mapToLong(part -> shape(part).alignment())
                .max()
                .orElse(1);
    }
}
