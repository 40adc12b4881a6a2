package dev.lowerscope.spirv.run;

import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import dev.lowerscope.spirv.module.BinaryReader;
import dev.lowerscope.spirv.module.Op;
import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Lays out the types of a binary: as its decorations say, and else as OpenCL does, or in a shader without any gaps in vectors. */
final class Shapes {
    /** The address space that stands for the storage class {@code Workgroup}. */
    static final int GROUP_SPACE = 3;

    final int pointerWidth;

    private final Annotations annotations;
    private final boolean kernel;
    private final Map<Op, Shape> known = new HashMap<>();

    Shapes(Annotations annotations, boolean kernel, int pointerWidth) {
        this.annotations = annotations;
        this.kernel = kernel;
        this.pointerWidth = pointerWidth;
    }

    Shape of(Op type) {
        Shape shape = known.get(type);
        if (shape == null) {
            shape = measure(type);
            known.put(type, shape);
        }
        return shape;
    }

    private Shape measure(Op type) {
        String name = type.entry().bareName();
        return switch (name) {
            case "TypeVoid" -> Shape.scalar(BasicType.VOID, 0);
            case "TypeBool" -> Shape.scalar(IntType.I1, 1);
            case "TypeInt" -> {
                if (type.number(0) < 1 || type.number(0) > IntType.MAX_WIDTH)
                    throw Rejection.unsupported("cannot run an integer of " + Words.count(type.number(0), "bit"));
                yield Shape.scalar(new IntType((int) type.number(0)), roundedUp((type.number(0) + 7) / 8));
            }
            case "TypeFloat" -> {
                FloatType format = BinaryReader.formatOf(type);
                if (format == null) throw Rejection.unsupported("cannot run this type of float");
                yield Shape.scalar(format, format.bits() / 8);
            }
            case "TypeVector" -> {
                Shape lane = of(type.op(0));
                long size = lane.size() * (kernel ? roundedUp(type.number(1)) : type.number(1));
                yield new Shape(
                        new VectorType(lane.type(), (int) type.number(1)),
                        size,
                        kernel ? size : lane.alignment(),
                        List.of(lane),
                        List.of(),
                        lane.size());
            }
            case "TypeMatrix" -> array(type, type.number(1));
            case "TypeArray" -> array(type, length(type.op(1)));
            case "TypeRuntimeArray" -> array(type, 0);
            case "TypeStruct" -> struct(type);
            case "TypePointer", "TypeUntypedPointerKHR" ->
                Shape.scalar(
                        new PointerType(type.enumerant(0).equals("Workgroup") ? GROUP_SPACE : 0, null),
                        pointerWidth / 8);
            // A sampled image takes both halves.
            default ->
                Shape.scalar(
                        new TargetType(name, List.of(), List.of()),
                        name.equals("TypeSampledImage") ? Long.BYTES : pointerWidth / 8);
        };
    }

    private static long roundedUp(long count) {
        return Long.bitCount(count) == 1 ? count : 2 * Long.highestOneBit(count);
    }

    static long length(Op constant) {
        if (!constant.is(Spv.OpConstant))
            throw Rejection.unsupported("cannot run an array whose length is a specialization constant");
        return constant.number(0);
    }

    private Shape array(Op type, long length) {
        Shape element = of(type.op(0));
        long stride = annotations.number(type, "ArrayStride").orElse(element.size());
        return new Shape(
                new ArrayType(element.type(), length),
                length * stride,
                element.alignment(),
                List.of(element),
                List.of(),
                stride);
    }

    private Shape struct(Op type) {
        boolean packed = annotations.has(type, "CPacked");
        List<Shape> members = new ArrayList<>();
        List<Long> offsets = new ArrayList<>();
        long end = 0;
        long alignment = 1;
        for (int i = 0; i < type.operandCount(); i++) {
            Shape member = of(type.op(i));
            OptionalLong stride = Annotations.number(annotations.ofMember(type, i, "MatrixStride"));
            if (stride.isPresent())
                member = ofMatrices(
                        member,
                        stride.getAsLong(),
                        annotations.ofMember(type, i, "RowMajor").isPresent());
            alignment = Math.max(alignment, packed ? 1 : member.alignment());
            members.add(member);
            offsets.add(Annotations.number(annotations.ofMember(type, i, "Offset"))
                    .orElse(packed ? end : DataLayout.alignUp(end, member.alignment())));
            end = Math.max(end, offsets.get(i) + member.size());
        }
        return new Shape(
                StructType.literal(members.stream().map(Shape::type).toList(), packed),
                DataLayout.alignUp(end, alignment),
                alignment,
                members,
                offsets,
                0);
    }

    /** A matrix, or arrays of them, as a member of a struct lays it out. */
    private static Shape ofMatrices(Shape shape, long stride, boolean byRows) {
        Shape inner = shape.part(0);
        if (!inner.type().isVector()) return shape.spaced(ofMatrices(inner, stride, byRows), shape.stride());
        return byRows ? shape.spaced(inner.spaced(inner.part(0), stride), inner.stride()) : shape.spaced(inner, stride);
    }
}
