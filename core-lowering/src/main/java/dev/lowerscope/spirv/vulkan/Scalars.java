package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.transform.memory.Offset;
import java.util.ArrayList;
import java.util.List;

/** Finds the scalars of a variable or a buffer that an offset can land in, without making any code. */
record Scalars(DataLayout layout, Ranges ranges) {
    /** {@code bytes} are the places within the scalar. */
    record Hit(Type scalar, Range bytes) {}

    List<Hit> at(Place.Root root, Offset offset, long alignment) {
        Range reach = terrain(root, alignment).reachOf(offset);
        List<Hit> hits = new ArrayList<>();
        collect(root.type(), root.isElement() ? reach.modulo(Math.max(1, layout.size(root.type()))) : reach, hits);
        return hits;
    }

    private void collect(Type type, Range reach, List<Hit> hits) {
        Range inside = reach.within(0, layout.storeSize(type));
        if (inside.isEmpty() || DataLayout.isPadding(type)) return;
        if (type instanceof StructType) {
            for (int i = 0; i < type.memberCount(); i++)
                collect(type.parts().get(i), inside.plus(-layout.offset(type, i)), hits);
        } else if (type.memberCount() > 0) {
            collect(type.parts().get(0), inside.modulo(layout.stride(type)), hits);
        } else {
            hits.add(new Hit(type, inside));
        }
    }

    /** An access's alignment is believed only in memory of one kind of scalar. In its packed structs, clang overstates it. */
    Descent.Terrain terrain(Place.Root root, long alignment) {
        Type scalar = root.type();
        while (scalar instanceof ArrayType array) scalar = array.element();
        long believed = scalar instanceof StructType ? 1 : Math.min(alignment, layout.size(scalar.scalar()));
        return new Descent.Terrain(layout, ranges, root.isLaidOut(), Math.max(1, believed));
    }
}
