package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.hlsl.CBufferAccess;
import dev.lowerscope.hlsl.HandleForwarding;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.flow.Promotion;
import dev.lowerscope.transform.memory.Bounds;
import dev.lowerscope.transform.memory.Leaf;
import dev.lowerscope.transform.memory.MemoryCopies;
import dev.lowerscope.transform.memory.Pointer;
import org.jspecify.annotations.Nullable;

/** The intrinsics on resources, and the passes that make each use of a handle name its binding. */
public final class Resources {
    public static final String GET_POINTER = "llvm.spv.resource.getpointer";
    static final String GET_BASE_POINTER = "llvm.spv.resource.getbasepointer";
    public static final String NON_UNIFORM = "llvm.spv.resource.nonuniformindex";
    public static final String DIMENSIONS = "llvm.spv.resource.getdimensions.";
    public static final String LENGTH = DIMENSIONS + "x";
    public static final String LOAD_TEXEL = "llvm.spv.resource.load.typedbuffer";
    public static final String STORE_TEXEL = "llvm.spv.resource.store.typedbuffer";
    static final String UPDATE_COUNTER = "llvm.spv.resource.updatecounter";

    private Resources() {}

    /** The pass {@code spirv-cbuffer-access}. */
    public static void addressMembers(PassContext context) {
        new CBufferAccess(GET_POINTER, SpirvKind.RESOURCE, (layout, field) -> field).run(context);
    }

    /** The pass {@code spirv-forward-handles}. */
    public static void forwardHandles(PassContext context) {
        context.forEach(context.module().instructions(Opcode.ALLOCA), slot -> Bounds.fixCount(context, slot));
        promote(context);
        MemoryCopies.run(context, Resources::objectType);
        context.forEachInstruction(access -> splitAroundHandles(context, access));
        promote(context);
        HandleForwarding.run(context, Binding::isHandle, Binding::isCreation, SpirvKind.RESOURCE);
        context.forEachInstruction(store -> {
            if (store.is(Opcode.STORE) && Binding.isHandle(store.accessedType())) store.erase();
        });
        context.module().definitions().forEach(function -> DeadCode.sweep(function.instructions()));
    }

    /** The type of the variable, or of the buffer's element, that a pointer leads into; null if it is not known. */
    private static @Nullable Type objectType(Pointer pointer) {
        if (!(pointer.base() instanceof Instruction call) || !call.calls(GET_POINTER)) return pointer.objectType();
        Type handle = call.operand(0).type();
        if (handle.parts().size() != 1 || Binding.isOfBytes(handle)) return null;
        return handle.parts().get(0) instanceof ArrayType array ? array.element() : null;
    }

    private static void promote(PassContext context) {
        context.module().definitions().forEach(function -> Promotion.promoteAll(context, function));
    }

    /** A struct of handles that is copied whole, as a {@code byval} argument is. */
    private static void splitAroundHandles(PassContext context, Instruction store) {
        if (!store.is(Opcode.STORE) || !(store.operand(0) instanceof Instruction load)) return;
        if (!load.is(Opcode.LOAD) || !load.type().isAggregate() || !holdsHandle(load.type())) return;
        IrBuilder reading = context.before(load, "copy handle by handle");
        IrBuilder writing = context.before(store, "copy handle by handle");
        for (Leaf leaf : Leaf.of(load.type(), context.layout()))
            writing.store(
                    reading.load(leaf.type(), reading.offset(load.pointer(), leaf.offset()), 1),
                    writing.offset(store.pointer(), leaf.offset()),
                    1);
        DeadCode.eraseWithOperands(store);
    }

    static boolean holdsHandle(Type type) {
        return type.holds(Binding::isHandle);
    }
}
