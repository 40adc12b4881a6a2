package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.constant.ConstantString;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.TargetType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Handles;
import dev.lowerscope.spirv.table.SpirvKind;
import java.util.List;

/**
 * A resource, or an array of them, at a binding of a descriptor set.
 *
 * @param count 1 for a single resource; {@link #UNBOUNDED} for an array of any length
 * @param name the pointer to its name, as the call has it
 */
public record Binding(TargetType type, long set, long number, long count, Value name) {
    /** Takes the set, the binding, the count, the index into the array, and the name. */
    public static final String EXPLICIT = "llvm.spv.resource.handlefrombinding";

    static final String IMPLICIT = "llvm.spv.resource.handlefromimplicitbinding";
    public static final long UNBOUNDED = 0xFFFF_FFFFL;

    private static final long STORAGE_BUFFER = 12;
    private static final long UNIFORM = 2;
    private static final Value NAMELESS = Constant.zero(PointerType.PTR);

    public static boolean isHandle(Type type) {
        return type instanceof TargetType && !DataLayout.isPadding(type);
    }

    static boolean isCreation(Instruction call) {
        return call.calls(EXPLICIT) || call.calls(IMPLICIT);
    }

    public static Binding of(Instruction call) {
        if (!(call.type() instanceof TargetType type)
                || !(isBuffer(type) || Image.is(type) || type.equals(Handles.SAMPLER)))
            throw Rejection.unsupported(
                    "a resource of type " + call.type() + " is not lowered; buffers, images and samplers are");
        long count = constant(call.operand(2));
        Value name = call.operand(4) instanceof Global ? call.operand(4) : NAMELESS;
        return new Binding(
                Image.is(type) ? new Image(type).asUsedBy(call.users()) : type,
                constant(call.operand(0)),
                constant(call.operand(1)),
                count == 0 ? UNBOUNDED : count,
                name);
    }

    static long constant(Value value) {
        if (!(value instanceof ConstantInt number))
            throw new Rejection(
                    SpirvKind.RESOURCE, "the set, the binding and the count of a resource must be constants");
        return number.unsigned();
    }

    private static boolean isBuffer(TargetType type) {
        return type.name().equals("spirv.VulkanBuffer")
                && type.parts().size() == 1
                && type.parts().get(0).isSized()
                && type.numbers().size() == 2
                && (type.numbers().get(0) == STORAGE_BUFFER || type.numbers().get(0) == UNIFORM);
    }

    public boolean holdsTexels() {
        return Image.is(type);
    }

    public Image image() {
        return new Image(type);
    }

    public boolean isSampler() {
        return type.equals(Handles.SAMPLER);
    }

    public boolean isBuffer() {
        return isBuffer(type);
    }

    public boolean isUniform() {
        return isBuffer() && type.numbers().get(0) == UNIFORM;
    }

    public boolean isWritable() {
        return holdsTexels()
                ? image().isStorage()
                : isBuffer() && !isUniform() && type.numbers().get(1) != 0;
    }

    /** What a buffer holds; for one of bytes, words. For an image, the type of a component. */
    public Type content() {
        if (isSampler()) throw new Rejection(SpirvKind.RESOURCE, "a sampler holds nothing");
        return isOfBytes(type) ? new ArrayType(IntType.I32, 0) : type.parts().get(0);
    }

    static boolean isOfBytes(Type handle) {
        return handle.parts().equals(List.of(new ArrayType(IntType.I8, 0)));
    }

    /** "" if it has none. */
    public String label() {
        return name instanceof GlobalVariable variable && variable.initializer() instanceof ConstantString text
                ? text.bytes().replace("\0", "")
                : "";
    }

    Binding withType(TargetType other) {
        return new Binding(other, set, number, count, name);
    }

    /** The handle of a buffer of bytes is made as one of words, which is what its indices count from here on. */
    Instruction create(IrBuilder builder, Value index) {
        var arguments = List.of(ConstantInt.i32(set), ConstantInt.i32(number), ConstantInt.i32(count), index, name);
        return builder.intrinsic(
                EXPLICIT,
                isSampler() ? type : new TargetType(type.name(), List.of(content()), type.numbers()),
                arguments);
    }
}
