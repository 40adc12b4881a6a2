package dev.lowerscope.dxil.resource;

import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.hlsl.Heaps;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.constant.ConstantString;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;

/** A resource and the registers that it takes. {@code first} is the ordering number while the binding is implicit. */
public record Binding(HandleType type, String name, long space, long first, long count) {
    public static final String EXPLICIT = "llvm.dx.resource.handlefrombinding";
    public static final String IMPLICIT = "llvm.dx.resource.handlefromimplicitbinding";
    /** The count of an array without a bound, and the last register of a space. */
    public static final long UNBOUNDED = 0xFFFF_FFFFL;

    public boolean isHeap() {
        return space == Heaps.SPACE;
    }

    public static boolean isCreation(Value value) {
        return value instanceof Instruction call && (call.calls(EXPLICIT) || call.calls(IMPLICIT));
    }

    /** What a call that makes a handle says. An array without a bound has the count -1 from clang 22, and 0 from clang 23. */
    public static Binding of(Instruction creation) {
        boolean implicit = creation.calls(IMPLICIT);
        Binding binding = new Binding(
                HandleType.of(creation.type()),
                name(creation.operand(4)),
                constant(creation, implicit ? 1 : 0),
                constant(creation, implicit ? 0 : 1),
                constant(creation, 2) == 0 ? UNBOUNDED : constant(creation, 2));
        if (!implicit && binding.last() > UNBOUNDED)
            throw new Rejection(
                    DxilKind.BINDING,
                    "a range of " + Words.count(binding.count, "register") + " cannot be bound here",
                    "0 or -1 means all that follow");
        return binding;
    }

    private static long constant(Instruction creation, int index) {
        if (creation.operand(index) instanceof ConstantInt number) return number.unsigned();
        throw new Rejection(
                DxilKind.BINDING,
                "the space, register and range of a binding must be constants",
                "inline the function that makes the handle, or compile with -O1 or higher");
    }

    private static String name(Value pointer) {
        if (!(pointer instanceof GlobalVariable variable) || !(variable.initializer() instanceof ConstantString text))
            return "";
        return text.bytes().substring(0, (text.bytes() + '\0').indexOf('\0'));
    }

    public long last() {
        return last(first, count);
    }

    public static long last(long first, long count) {
        return count == UNBOUNDED ? UNBOUNDED : first + count - 1;
    }

    /** Whether both are in the same register file and space. */
    public boolean sharesRegistersWith(Binding other) {
        return type.resourceClass() == other.type.resourceClass() && space == other.space;
    }

    public String label() {
        return name.isEmpty() ? "(unnamed)" : name;
    }
}
