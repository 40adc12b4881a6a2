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
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.TargetType;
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

/** Lowers what is done to a resource without a pointer into it: texels, lengths and counters. */
record HandleUses(PassContext context, Place place, Place.Resource resource) {
    private static final int COMPONENTS = 4;
    /** The numbers of {@code R32f}, {@code R32i} and {@code R32ui}; and of {@code Rg32f}, {@code Rg32i} and {@code Rg32ui}. */
    private static final Set<Long> FORMATS_OF_ONE = Set.of(3L, 24L, 33L);

    private static final Set<Long> FORMATS_OF_TWO = Set.of(6L, 25L, 35L);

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

    private Type component() {
        Type component = resource.binding().content();
        if (!resource.binding().holdsTexels()) throw new Rejection(SpirvKind.RESOURCE, "this resource has no texels");
        if (component.bits() != 16 && component.bits() != 32)
            throw Rejection.unsupported("a Vulkan texel buffer cannot hold " + component);
        return component;
    }

    private Type texelType() {
        return new VectorType(component(), COMPONENTS);
    }

    /** Vulkan's texels have 32-bit components, whatever the format stores. */
    private Type wideTexelType() {
        return new VectorType(component().isFloat() ? FloatType.FLOAT : IntType.I32, COMPONENTS);
    }

    private Value handle(IrBuilder builder) {
        Binding binding = resource.binding();
        TargetType type = binding.type();
        if (!binding.holdsTexels()) return place.handle(builder, binding);
        TargetType wide = new TargetType(type.name(), List.of(wideTexelType().scalar()), type.numbers());
        return place.handle(builder, binding.withType(wide));
    }

    private Value length(IrBuilder builder) {
        if (!resource.binding().holdsTexels()
                && !(resource.binding().content() instanceof ArrayType array && array.length() == 0))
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
        if (access.isAtomic()) throw Rejection.unsupported("atomics on a texel buffer are not lowered");
        if (access.is(Opcode.LOAD)) {
            access.replaceWith(pick(builder, read(builder, place.element()), access.type(), place.offset()));
            return;
        }
        boolean whole = place.offset().isZero() && context.layout().size(access.accessedType()) >= texelBytes();
        Value others = whole ? Constant.zero(texelType()) : read(builder, place.element());
        write(builder, access, place.element(), put(builder, others, access.operand(0), place.offset()));
    }

    /** By the call if it says so, else by the format. */
    private long texelBytes() {
        if (resource.texelBytes() > 0) return resource.texelBytes();
        long format = resource.binding().type().numbers().get(5);
        int components = FORMATS_OF_ONE.contains(format) ? 1 : FORMATS_OF_TWO.contains(format) ? 2 : COMPONENTS;
        return components * component().bits() / Byte.SIZE;
    }

    private Value read(IrBuilder builder, Value index) {
        Value wide = builder.intrinsic(Resources.LOAD_TEXEL, wideTexelType(), List.of(handle(builder), index));
        return builder.cast(component().isFloat() ? Opcode.FPTRUNC : Opcode.TRUNC, wide, texelType());
    }

    private void write(IrBuilder builder, Instruction old, Value index, Value texel) {
        requireWritable(resource);
        Opcode widening = component().isFloat()
                ? Opcode.FPEXT
                : resource.binding().type().name().contains("Signed") ? Opcode.SEXT : Opcode.ZEXT;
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
