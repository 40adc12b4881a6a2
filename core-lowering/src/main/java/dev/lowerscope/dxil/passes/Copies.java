package dev.lowerscope.dxil.passes;

import dev.lowerscope.dxil.resource.ResourcePointers;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.memory.MemoryCopies;
import dev.lowerscope.transform.memory.Pointer;

/** The pass {@code dxil-mem-intrinsics}. */
public final class Copies {
    private Copies() {}

    public static void run(PassContext context, Function function) {
        context.forEach(function.calls(MemoryCopies::isCopyOrFill), call -> keepInside(call, context.layout()));
        MemoryCopies.run(context, function, ResourcePointers::objectType);
    }

    /** Clang 22 lays an array of three-lane vectors out tightly, but copies it as if each had four. */
    private static void keepInside(Instruction call, DataLayout layout) {
        for (Value address : call.arguments().subList(0, 2)) {
            Pointer pointer = Pointer.of(address, layout);
            Type object = pointer.objectType();
            long room = object == null || !pointer.offset().isConstant()
                    ? 0
                    : layout.size(object) - pointer.offset().constant();
            if (room > 0 && call.operand(2).asIndex() > room)
                call.setOperand(2, Constant.integer(call.operand(2).type(), room));
        }
    }
}
