package dev.lowerscope.spirv.vulkan;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.ArrayType;
import dev.lowerscope.ir.ConstantInt;
import dev.lowerscope.ir.DataLayout;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.StructType;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.VectorType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Offset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The way from a variable, or from an element of a buffer, down to what lies at an offset: the indices so far and what is left. */
record Descent(Value element, List<Value> indices, Type type, Offset offset, boolean exact) {
    /** From a buffer's element: whole elements of the offset move to the index. */
    static Descent of(IrBuilder builder, Place place, Type type, boolean isElement, DataLayout layout) {
        long stride = Math.max(1, layout.size(type));
        Offset offset = place.offset();
        if (!isElement) return new Descent(Place.ZERO, List.of(), type, offset, place.merged());
        Offset whole = offset.remainder(stride).isConstant()
                ? offset.wholeUnits(stride)
                : new Offset(0, offset.wholeUnits(stride).terms());
        Value element = whole.isZero()
                ? place.element()
                : whole.plus(place.element(), stride).build(builder, stride);
        return new Descent(
                element,
                List.of(),
                type,
                new Offset(
                        offset.constant() - whole.constant(),
                        offset.remainder(stride).terms()),
                place.merged());
    }

    boolean isAt(Type wanted) {
        return offset.isZero() && type.equals(wanted);
    }

    /** Goes down until the wanted type, a scalar, padding, or a struct whose member is not known before run time. */
    Descent toward(IrBuilder builder, Type wanted, DataLayout layout) {
        Descent at = this;
        while (!at.isAt(wanted) && (at.type.isAggregate() || at.type instanceof VectorType)) {
            Descent next = at.type instanceof StructType ? at.intoStruct(layout) : at.intoSequence(builder, layout);
            if (next == null) break;
            at = next;
        }
        return at;
    }

    Descent member(int number, DataLayout layout) {
        return step(ConstantInt.i32(number), offset.plus(-layout.offset(type, number)), exact);
    }

    private Descent step(Value index, Offset rest, boolean isExact) {
        List<Value> longer = Stream.concat(indices.stream(), Stream.of(index)).toList();
        return new Descent(element, longer, requireNonNull(type.member(index.asIndex())), rest, isExact);
    }

    private @Nullable Descent intoStruct(DataLayout layout) {
        int number = memberAt(type, offset.constant(), layout);
        boolean certain = offset.isConstant() || (!exact && startsSequence(type, offset.constant(), layout));
        return number >= 0 && certain ? member(number, layout) : null;
    }

    /** -1 in padding and outside. */
    private static int memberAt(Type struct, long offset, DataLayout layout) {
        for (int i = 0; i < struct.memberCount(); i++) {
            Type member = struct.parts().get(i);
            long distance = offset - layout.offset(struct, i);
            if (distance >= 0 && distance < layout.storeSize(member)) return DataLayout.isPadding(member) ? -1 : i;
        }
        return -1;
    }

    /** An offset that is the start of an array plus an index is taken to stay within that array, as it does in HLSL. */
    private static boolean startsSequence(Type type, long offset, DataLayout layout) {
        if (!(type instanceof StructType))
            return offset == 0 && (type instanceof ArrayType || type instanceof VectorType);
        int number = memberAt(type, offset, layout);
        return number >= 0 && startsSequence(type.parts().get(number), offset - layout.offset(type, number), layout);
    }

    private @Nullable Descent intoSequence(IrBuilder builder, DataLayout layout) {
        long stride = Math.max(1, layout.stride(type));
        if (offset.isConstant() && (offset.constant() < 0 || offset.constant() / stride >= type.memberCount()))
            return null;
        Offset whole = offset.wholeUnits(stride);
        Offset rest = offset.remainder(stride);
        if (rest.isConstant()
                || (!exact && !whole.isConstant() && startsSequence(type.parts().get(0), rest.constant(), layout)))
            return step(whole.build(builder, stride), rest, exact);
        long unit = rest.terms().stream().mapToLong(Offset.Term::scale).reduce(stride, Places::gcd);
        Value units = offset.wholeUnits(unit).build(builder, unit);
        Offset within = new Offset(
                Math.floorMod(offset.constant(), unit),
                List.of(new Offset.Term(builder.binary(Opcode.UREM, units, stride / unit), unit)));
        return step(builder.binary(Opcode.UDIV, units, stride / unit), within, true);
    }

    /** At a scalar: the byte of it that the offset names. */
    long byteInScalar(DataLayout layout) {
        if (offset.isConstant()) return offset.constant();
        long unit = offset.terms().stream().mapToLong(Offset.Term::scale).reduce(0, Places::gcd);
        if (unit < layout.storeSize(type))
            throw new Rejection(
                    Kind.UNSUPPORTED,
                    "this address may lie anywhere within a " + type + ", and Vulkan cannot address part of one",
                    "access the memory by its own type");
        return Math.floorMod(offset.constant(), unit);
    }
}
