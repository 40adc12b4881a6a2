package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.ir.ArrayType;
import dev.lowerscope.ir.DataLayout;
import dev.lowerscope.ir.StructType;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.VectorType;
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

    private final DataLayout scalars;
    private final boolean hasExplicitPadding;
    private final Map<Type, Shape> shapes = new HashMap<>();

    /** In a cbuffer, clang writes all padding out, and the next member may follow a struct at once. */
    public BufferLayout(DataLayout scalars, boolean hasExplicitPadding) {
        this.scalars = scalars;
        this.hasExplicitPadding = hasExplicitPadding;
    }

    /**
     * A cbuffer's array has no padding after its last element, so clang peels that off: {@code <{ [3 x <{ T, Padding }>], T }>}.
     * Gives the array with all four; null for any other type.
     */
    public static @Nullable ArrayType wholeArray(Type type) {
        if (!(type instanceof StructType)
                || type.memberCount() != 2
                || !(type.parts().get(0) instanceof ArrayType array)
                || !(array.element() instanceof StructType padded)) return null;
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
        Shape element = shape(sequence.parts().get(0));
        return DataLayout.alignUp(element.size(), element.alignment());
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
        if (type instanceof ArrayType || type instanceof VectorType)
            return new Shape(
                    type.memberCount() * stride(type),
                    shape(type.parts().get(0)).alignment(),
                    List.of());
        if (!(type instanceof StructType))
            return new Shape(scalars.size(type), DataLayout.isPadding(type) ? 1 : scalars.size(type), List.of());
        List<Long> offsets = new ArrayList<>();
        long end = 0;
        long alignment = 1;
        for (Type part : type.parts()) {
            Shape member = shape(part);
            long start = DataLayout.alignUp(end, member.alignment());
            offsets.add(start);
            end = start + member.size();
            alignment = Math.max(alignment, member.alignment());
        }
        return new Shape(hasExplicitPadding ? end : DataLayout.alignUp(end, alignment), alignment, offsets);
    }
}
