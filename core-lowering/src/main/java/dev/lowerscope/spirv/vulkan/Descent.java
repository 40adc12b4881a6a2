package dev.lowerscope.spirv.vulkan;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.transform.memory.Offset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A point on the way from a variable, or from an element of a buffer, down to what lies at an offset. The optimizer folds
 * and merges addresses freely, so an index is never taken to stay within its own array: it goes wherever its range allows.
 *
 * @param indices the path so far
 * @param type what they lead to
 * @param offset what is left to go from there
 * @param reach the values that this offset can have
 */
record Descent(Terrain terrain, Value element, List<Value> indices, Type type, Offset offset, Range reach) {
    /**
     * What holds for the whole way.
     *
     * @param laidOut whether the memory is a buffer or push constants
     * @param alignment that of the offset
     */
    record Terrain(DataLayout layout, Ranges ranges, boolean laidOut, long alignment) {
        Range reachOf(Offset offset) {
            return ranges.of(offset).alignedTo(alignment);
        }
    }

    /** A run of bytes of the type: a member, or a gap if that is -1. All of an array, a vector or a scalar is member 0. */
    record Stretch(long start, long end, int member) {
        boolean isGap() {
            return member < 0;
        }
    }

    /** A number of strides, and what is left over. */
    private record Split(Value index, Offset rest) {}

    Descent {
        if (reach.isSingle()) offset = Offset.ZERO.plus(reach.low());
    }

    static Descent of(IrBuilder builder, Terrain terrain, Place place) {
        Type type = place.root().type();
        long size = Math.max(1, terrain.layout().size(type));
        if (!place.root().isElement()) {
            Range reach = terrain.reachOf(place.offset()).within(0, size);
            if (place.member() >= 0) {
                long start = terrain.layout().offset(type, place.member());
                Range own = reach.within(
                        start, start + terrain.layout().storeSize(type.parts().get(place.member())));
                if (!own.isEmpty()) reach = own;
            }
            return new Descent(terrain, Place.ZERO, List.of(), type, place.offset(), reach);
        }
        Offset offset = place.offset().plus(place.element(), size);
        long skipped = offset.constant() - place.offset().constant();
        Split split = staysInElement(type, place.offset(), size)
                ? splitAt(builder, offset, size, skipped / size)
                : split(builder, terrain, offset, size);
        Range reach = terrain.reachOf(split.rest()).within(0, size);
        return new Descent(terrain, split.index(), List.of(), type, split.rest(), reach);
    }

    /**
     * An index into an array of a buffer's element cannot leave that element: each has a pointer of its own, and the
     * optimizer cannot derive one from another.
     */
    private static boolean staysInElement(Type element, Offset offset, long size) {
        return element instanceof StructType
                && hasSequence(element)
                && !offset.remainder(size).isConstant();
    }

    private static boolean hasSequence(Type type) {
        return type instanceof StructType
                ? type.parts().stream().anyMatch(Descent::hasSequence)
                : type.memberCount() > 0;
    }

    private static Split split(IrBuilder builder, Terrain terrain, Offset offset, long stride) {
        Offset loose = new Offset(offset.constant(), offset.remainder(stride).terms());
        Range reach = terrain.reachOf(loose);
        long strides = Math.floorDiv(reach.low(), stride);
        if (strides == Math.floorDiv(reach.high(), stride)) return splitAt(builder, offset, stride, strides);
        long unit = loose.terms().stream().mapToLong(Offset.Term::scale).reduce(stride, Offset::gcd);
        Value units = offset.wholeUnits(unit).build(builder, unit);
        Offset.Term within = new Offset.Term(builder.binary(Opcode.UREM, units, stride / unit), unit);
        return new Split(
                builder.binary(Opcode.UDIV, units, stride / unit),
                new Offset(Math.floorMod(offset.constant(), unit), List.of(within)));
    }

    /** The index takes the terms that are whole strides, and so many more. */
    private static Split splitAt(IrBuilder builder, Offset offset, long stride, long more) {
        Offset whole = new Offset(more * stride, offset.wholeUnits(stride).terms());
        Offset rest = new Offset(
                offset.constant() - more * stride, offset.remainder(stride).terms());
        return new Split(whole.build(builder, stride), rest);
    }

    private DataLayout layout() {
        return terrain.layout();
    }

    boolean isAt(Type wanted) {
        return offset.isZero() && type.equals(wanted);
    }

    /** Whether so many bytes from the offset on are all within the type. */
    boolean holds(long bytes) {
        return reach.high() + bytes <= layout().storeSize(type);
    }

    boolean isAtScalar() {
        return !type.isAggregate() && !type.isVector();
    }

    /** The same point, for the part of an access that starts so many bytes into it. */
    Descent piece(long bytes) {
        Terrain looser = new Terrain(
                layout(), terrain.ranges(), terrain.laidOut(), DataLayout.commonAlignment(terrain.alignment(), bytes));
        return new Descent(looser, element, indices, type, offset.plus(bytes), reach.plus(bytes));
    }

    Descent within(Stretch stretch) {
        return new Descent(terrain, element, indices, type, offset, reach.within(stretch.start(), stretch.end()));
    }

    /** The stretches that the offset can lie in, in order. */
    List<Stretch> stretches() {
        List<Stretch> reached = new ArrayList<>();
        Consumer<Stretch> offer = stretch -> {
            if (!reach.within(stretch.start(), stretch.end()).isEmpty()) reached.add(stretch);
        };
        long end = 0;
        if (type instanceof StructType struct && !isPeeled()) {
            int first = layout().fieldAt(struct, reach.low());
            while (first > 0 && DataLayout.isPadding(struct.parts().get(first))) first--;
            if (first > 0) end = layout().offset(struct, first);
            for (int i = first; i < type.memberCount() && end <= reach.high(); i++) {
                Type member = type.parts().get(i);
                if (DataLayout.isPadding(member)) continue;
                long start = layout().offset(type, i);
                offer.accept(new Stretch(end, start, -1));
                end = start + layout().storeSize(member);
                offer.accept(new Stretch(start, end, i));
            }
        } else {
            end = layout().storeSize(type);
            offer.accept(new Stretch(0, end, 0));
        }
        offer.accept(new Stretch(end, Math.max(end, layout().size(type)), -1));
        return reached;
    }

    private boolean isPeeled() {
        return terrain.laidOut() && BufferLayout.wholeArray(type) != null;
    }

    /** Goes one level down, into the only stretch that the offset can lie in. */
    Descent into(IrBuilder builder, Stretch stretch) {
        if (isPeeled()) return step(Place.ZERO, requireNonNull(BufferLayout.wholeArray(type)), offset, reach);
        if (type instanceof StructType)
            return step(
                    ConstantInt.i32(stretch.member()),
                    type.parts().get(stretch.member()),
                    offset.plus(-stretch.start()),
                    reach.plus(-stretch.start()));
        Type part = type.parts().get(0);
        if (type.isVector()) Pieces.requireBytes(part);
        long stride = layout().stride(type);
        long first = reach.low() / stride;
        if (first == reach.high() / stride)
            return step(ConstantInt.i32(first), part, offset.plus(-first * stride), reach.plus(-first * stride));
        Split split = split(builder, terrain, offset, stride);
        return step(
                split.index(), part, split.rest(), terrain.reachOf(split.rest()).within(0, stride));
    }

    private Descent step(Value index, Type inner, Offset rest, Range restReach) {
        List<Value> longer = Stream.concat(indices.stream(), Stream.of(index)).toList();
        return new Descent(terrain, element, longer, inner, rest, restReach);
    }
}
