package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.transform.memory.Offset;
import java.util.List;

/**
 * What a pointer or a handle stands for, in integers, which unlike pointers can pass through a phi.
 *
 * @param choice which of the roots it is in
 * @param descriptor which resource of an array
 * @param coordinates three, of which the first is the element of a buffer; the offset counts from there
 * @param member the member of a cbuffer that it was made from, and so stays within; -1 if there is none
 */
record Place(List<Root> roots, Value choice, Value descriptor, List<Value> coordinates, int member, Offset offset) {
    static final Value ZERO = ConstantInt.i32(0);

    static final List<Value> ORIGIN = List.of(ZERO, ZERO, ZERO);
    static final int WORKGROUP_SPACE = 3;
    static final int INPUT_SPACE = 7;
    static final int OUTPUT_SPACE = 8;
    static final int STORAGE_BUFFER_SPACE = 11;
    static final int UNIFORM_SPACE = 12;
    static final int PUSH_CONSTANT_SPACE = 13;
    static final int IMAGE_SPACE = 14;

    sealed interface Root {
        /** What an offset counts into. */
        Type type();

        int addressSpace();

        /** Whether that is one element of a buffer. */
        default boolean isElement() {
            return false;
        }

        /** Whether its members have offsets that the host knows. */
        default boolean isLaidOut() {
            return addressSpace() >= STORAGE_BUFFER_SPACE;
        }

        /** Whether nothing outside the shader knows its type. */
        default boolean isPlain() {
            return !isLaidOut() && addressSpace() != INPUT_SPACE && addressSpace() != OUTPUT_SPACE;
        }

        default boolean isCBuffer() {
            return addressSpace() == UNIFORM_SPACE;
        }

        /** Whether other threads can write to it. */
        default boolean isShared() {
            return addressSpace() == WORKGROUP_SPACE || addressSpace() == STORAGE_BUFFER_SPACE;
        }
    }

    /** A variable or a stack slot. A null pointer is one that holds nothing. */
    record Variable(Value address, Type type) implements Root {
        @Override
        public int addressSpace() {
            return address.type().addressSpace();
        }

        ArrayType asWords(DataLayout layout) {
            return new ArrayType(IntType.I32, DataLayout.alignUp(layout.size(type), Integer.BYTES) / Integer.BYTES);
        }

        boolean isNull() {
            return address instanceof Blank;
        }
    }

    /** {@code texelBytes} is the size of a texel, or 0 if the call does not say. */
    record Resource(Binding binding, long texelBytes) implements Root {
        @Override
        public Type type() {
            return isElement() ? binding.content().parts().get(0) : binding.content();
        }

        @Override
        public int addressSpace() {
            return binding.isUniform() ? UNIFORM_SPACE : STORAGE_BUFFER_SPACE;
        }

        @Override
        public boolean isElement() {
            return binding.content() instanceof ArrayType;
        }
    }

    static Place start(Root root, Value descriptor) {
        return new Place(List.of(root), ZERO, descriptor, ORIGIN, -1, Offset.ZERO);
    }

    Value element() {
        return coordinates.get(0);
    }

    Root root() {
        return roots.get(0);
    }

    Place in(Root root) {
        return new Place(List.of(root), ZERO, descriptor, coordinates, member, offset);
    }

    /** The same in a root that has other members. */
    Place inAllOf(Root root) {
        return new Place(List.of(root), ZERO, descriptor, coordinates, -1, offset);
    }

    Place plus(Offset distance) {
        return new Place(roots, choice, descriptor, coordinates, member, offset.plus(distance));
    }

    Place plus(long bytes) {
        return plus(Offset.ZERO.plus(bytes));
    }

    /** Makes the resource's handle anew, since a handle cannot be kept. */
    Instruction handle(IrBuilder builder, Binding binding) {
        boolean marked = descriptor instanceof Instruction made && made.calls(Resources.NON_UNIFORM);
        boolean plain = marked || binding.count() == 1 || Uniformity.isUniform(descriptor);
        return binding.create(builder, plain ? descriptor : builder.intrinsic(Resources.NON_UNIFORM, descriptor));
    }
}
