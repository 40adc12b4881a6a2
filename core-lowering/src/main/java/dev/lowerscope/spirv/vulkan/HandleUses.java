package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.transform.Members;
import dev.lowerscope.transform.memory.Offset;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers what is done to a resource without a pointer into it: texels, lengths and counters. */
record HandleUses(PassContext context, Place place, Place.Resource resource) {
    private static final int COMPONENTS = 4;

    static void requireWritable(Place.Root root) {
        if (root instanceof Place.Resource resource && !resource.binding().isWritable()) {
            String name = Spelling.readable(resource.binding().label());
            throw new Rejection(
                    SpirvKind.RESOURCE, (name.isEmpty() ? "this resource" : "the resource " + name) + " is read-only");
        }
        if (root.addressSpace() == Place.INPUT_SPACE || root.addressSpace() == Place.PUSH_CONSTANT_SPACE)
            throw new Rejection(SpirvKind.RESOURCE, "a shader cannot write to its inputs or its push constants");
    }

    void lower(Instruction use) {
        IrBuilder builder = context.before(
                use, resource.binding().holdsTexels() ? "a texel has four components" : "name the resource");
        if (TextureUses.isQuery(use.intrinsic())
                && (resource.binding().holdsTexels() || !use.calls(Resources.LENGTH))) {
            new TextureUses(builder, use, image(), handle(builder)).query();
            return;
        }
        switch (use.intrinsic()) {
            case Resources.LENGTH -> use.replaceWith(length(builder));
            case Resources.UPDATE_COUNTER -> use.replaceWith(count(builder, use.operand(1)));
            case Resources.LOAD_TEXEL ->
                use.replaceWith(pick(builder, read(builder, use.operand(1)), use.type(), Offset.ZERO));
            case Resources.STORE_TEXEL ->
                write(
                        builder,
                        use,
                        use.operand(1),
                        put(builder, Constant.zero(texelType()), use.operand(2), Offset.ZERO));
            default -> access(builder, use);
        }
    }

    /** {@code sampler} is the place of the call's, or null for a load. */
    void lowerRead(Instruction use, @Nullable Place sampler) {
        IrBuilder builder = context.before(use, "a texel has four components");
        if (sampler != null
                && !(sampler.root() instanceof Place.Resource own
                        && own.binding().isSampler())) throw new Rejection(SpirvKind.RESOURCE, "this is no sampler");
        new TextureUses(builder, use, image(), handle(builder))
                .read(sampler == null ? null : sampler.handle(builder, ((Place.Resource) sampler.root()).binding()));
    }

    private Image image() {
        if (!resource.binding().holdsTexels()) throw new Rejection(SpirvKind.RESOURCE, "this resource has no texels");
        Image image = resource.binding().image();
        if (!Set.of(16L, 32L, 64L).contains(image.component().bits())
                || image.component().isVector())
            throw Rejection.unsupported("a Vulkan image cannot hold " + image.component());
        return image;
    }

    /** The units in which a texel is taken apart. Where a 64-bit component is a pair of words, they are those. */
    private Type component() {
        return image().component().bits() == Long.SIZE
                ? image().declared().parts().get(0)
                : image().component();
    }

    private Type texelType() {
        return new VectorType(component(), COMPONENTS);
    }

    private Type wideTexelType() {
        return new VectorType(image().declared().parts().get(0), COMPONENTS);
    }

    private Value handle(IrBuilder builder) {
        Binding binding = resource.binding();
        return place.handle(builder, binding.holdsTexels() ? binding.withType(image().declared()) : binding);
    }

    private Value length(IrBuilder builder) {
        if (!(resource.binding().content() instanceof ArrayType array && array.length() == 0))
            throw new Rejection(SpirvKind.RESOURCE, "this resource has no length");
        Value length = builder.intrinsic(Resources.LENGTH, IntType.I32, List.of(handle(builder)));
        return Binding.isOfBytes(resource.binding().type()) ? builder.shl(length, 2) : length;
    }

    /** An increment gives the value before it, and a decrement the value after it. */
    private Value count(IrBuilder builder, Value step) {
        if (resource.binding().holdsTexels() || !resource.binding().content().equals(IntType.I32))
            throw new Rejection(SpirvKind.RESOURCE, "this is no counter's handle");
        Type pointer = context.module().pointerTo(IntType.I32, Place.STORAGE_BUFFER_SPACE);
        Value counter = builder.intrinsic(Resources.GET_POINTER, pointer, List.of(handle(builder), Place.ZERO));
        Value change = builder.resize(step, IntType.I32, true);
        Value before = builder.atomic("add", counter, change);
        return step.asIndex() == 1
                ? before
                : builder.add(before, builder.select(builder.compare(Condition.SLT, change, 0), change, Place.ZERO));
    }

    private void access(IrBuilder builder, Instruction access) {
        if (image().isCube()) throw new Rejection(SpirvKind.RESOURCE, "a cube has no texels to point at");
        Value index = TextureUses.vector(builder, place.coordinates().subList(0, image().coordinates()));
        if (access.isAtomic() && (image().isStorage() || !access.is(Opcode.LOAD))) {
            access.setOperand(access.pointerIndex(), texelPointer(builder, access.accessedType(), index));
            return;
        }
        if (access.is(Opcode.LOAD)) {
            access.replaceWith(pick(builder, read(builder, index), access.type(), place.offset()));
            return;
        }
        boolean whole = place.offset().isZero() && context.layout().size(access.accessedType()) >= texelBytes();
        Value others = whole ? Constant.zero(texelType()) : read(builder, index);
        write(builder, access, index, put(builder, others, access.operand(0), place.offset()));
    }

    private Value texelPointer(IrBuilder builder, Type moved, Value index) {
        requireWritable(resource);
        if (image().components() != 1
                || !moved.equals(wideTexelType().scalar())
                || !moved.equals(image().component())
                || !place.offset().isZero())
            throw Rejection.unsupported(
                    "an atomic access of " + moved + " needs an image whose format is just that",
                    "such as R32ui, which clang 23 gives a RWBuffer<uint>");
        return builder.intrinsic(
                Resources.GET_POINTER,
                context.module().pointerTo(moved, Place.IMAGE_SPACE),
                List.of(handle(builder), index));
    }

    /** By the call if it says so, else by the format. */
    private long texelBytes() {
        if (resource.texelBytes() > 0) return resource.texelBytes();
        return image().components() * component().bits() / Byte.SIZE;
    }

    private Value read(IrBuilder builder, Value index) {
        Value wide = builder.intrinsic(Resources.LOAD_TEXEL, wideTexelType(), List.of(handle(builder), index));
        return builder.cast(component().isFloat() ? Opcode.FPTRUNC : Opcode.TRUNC, wide, texelType());
    }

    private void write(IrBuilder builder, Instruction old, Value index, Value texel) {
        requireWritable(resource);
        if (image().isMultisampled()) throw Rejection.unsupported("a store to a multisampled texture is not lowered");
        Opcode widening = component().isFloat() ? Opcode.FPEXT : image().isSigned() ? Opcode.SEXT : Opcode.ZEXT;
        Value wide = builder.cast(widening, texel, wideTexelType());
        builder.intrinsic(Resources.STORE_TEXEL, BasicType.VOID, List.of(handle(builder), index, wide));
        old.erase();
    }

    /** The numbers of the components that a value of this type covers from an offset on. */
    private List<Value> components(IrBuilder builder, Type type, Offset offset) {
        long bytes = component().bits() / Byte.SIZE;
        if (type.bits() == 0
                || type.bits() % component().bits() != 0
                || offset.constant() < 0
                || offset.constant() * Byte.SIZE + type.bits() > texelType().bits()
                || !offset.remainder(bytes).isZero())
            throw Rejection.unsupported("this access does not cover whole components of one texel");
        return LongStream.range(0, type.bits() / component().bits())
                .mapToObj(i -> offset.plus(i * bytes).build(builder, bytes))
                .toList();
    }

    private Type vectorOf(int components) {
        return components == 1 ? component() : new VectorType(component(), components);
    }

    private Value pick(IrBuilder builder, Value texel, Type type, Offset offset) {
        List<Value> lanes = components(builder, type, offset);
        Stream<Value> parts = lanes.stream().map(lane -> builder.extractElement(texel, lane));
        Value picked = lanes.size() == COMPONENTS ? texel : builder.gather(vectorOf(lanes.size()), parts.toList());
        return builder.bitcast(picked, type);
    }

    private Value put(IrBuilder builder, Value texel, Value value, Offset offset) {
        List<Value> lanes = components(builder, value.type(), offset);
        Value given = builder.bitcast(value, vectorOf(lanes.size()));
        if (lanes.size() == COMPONENTS) return given;
        Value result = texel;
        for (int i = 0; i < lanes.size(); i++)
            result = builder.insertElement(result, Members.lane(builder, given, i), lanes.get(i));
        return result;
    }
}
