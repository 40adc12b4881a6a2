package dev.lowerscope.spirv.run;

import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import java.util.ArrayList;
import java.util.List;

/**
 * A type of a binary, and how it lies in memory.
 *
 * @param parts the members of a struct, or the one element of anything else that has parts
 * @param offsets those of a struct's members
 * @param stride the distance between elements
 */
record Shape(Type type, long size, long alignment, List<Shape> parts, List<Long> offsets, long stride) {
    static Shape scalar(Type type, long size) {
        return new Shape(type, size, Math.max(1, size), List.of(), List.of(), 0);
    }

    Shape part(int index) {
        return parts.get(type instanceof StructType ? index : 0);
    }

    long offset(int index) {
        return type instanceof StructType ? offsets.get(index) : index * stride;
    }

    /** The same array or vector with other elements, or with them further apart. */
    Shape spaced(Shape element, long distance) {
        return new Shape(type, type.memberCount() * distance, alignment, List.of(element), offsets, distance);
    }

    Layout layout() {
        Reg.slotsOf(type);
        List<Layout.Cell> cells = new ArrayList<>();
        addCells(cells, 0);
        return new Layout(type, cells, size);
    }

    private void addCells(List<Layout.Cell> cells, long start) {
        if (Reg.slotsOf(type) == 0) return;
        if (parts.isEmpty() && type.bits() == 0) cells.add(new Layout.Cell(start, -1, (int) (8 * size), type));
        else if (parts.isEmpty()) cells.addAll(Layout.packed(type).movedBy(start));
        for (int i = 0; i < type.memberCount(); i++) part(i).addCells(cells, start + offset(i));
    }
}
