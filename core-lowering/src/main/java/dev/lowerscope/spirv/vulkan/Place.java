package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.ir.ConstantInt;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.transform.Offset;
import java.util.List;

/**
 * What a pointer or a handle stands for, in integers, which unlike pointers can pass through a phi.
 *
 * @param choice which of the roots it is in
 * @param descriptor which resource of an array
 * @param element which element of a buffer; the offset counts from there
 * @param merged whether it came through a phi or a select, so that the offset's terms are not those of an array's indices
 */
record Place(
        List<Root> roots,
        Value choice,
        Value descriptor,
        boolean nonUniform,
        Value element,
        Offset offset,
        boolean merged) {
    static final Value ZERO = ConstantInt.i32(0);

    sealed interface Root {}

    /** A variable or a stack slot. */
    record Variable(Value address, Type type) implements Root {}

    /** {@code texelBytes} is the size of an element of a texel buffer, or 0 if that is not known. */
    record Resource(Binding binding, long texelBytes) implements Root {}

    static Place start(Root root, Value descriptor, boolean nonUniform) {
        return new Place(List.of(root), ZERO, descriptor, nonUniform, ZERO, Offset.ZERO, false);
    }

    Root root() {
        return roots.get(0);
    }

    Place in(Root root) {
        return new Place(List.of(root), ZERO, descriptor, nonUniform, element, offset, merged);
    }

    Place plus(Offset distance) {
        return new Place(roots, choice, descriptor, nonUniform, element, offset.plus(distance), merged);
    }

    Place plus(long bytes) {
        return plus(Offset.ZERO.plus(bytes));
    }

    /** Makes the resource's handle anew, since a handle cannot be kept. */
    Instruction handle(IrBuilder builder, Binding binding) {
        return binding.create(
                builder,
                nonUniform && binding.count() != 1 ? builder.intrinsic(Resources.NON_UNIFORM, descriptor) : descriptor);
    }
}
