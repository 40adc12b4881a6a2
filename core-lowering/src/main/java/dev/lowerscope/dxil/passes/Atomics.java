package dev.lowerscope.dxil.passes;

import dev.lowerscope.dxil.memory.Addresses;
import dev.lowerscope.dxil.memory.Memory;
import dev.lowerscope.dxil.resource.ResourcePointers;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.memory.AtomicLoops;
import java.util.Set;

/** DXIL's {@code atomicrmw} has the integer operations of LLVM 3.7 but {@code nand}, on groupshared memory and on resources. */
public final class Atomics {
    private static final Set<String> OPERATIONS =
            Set.of("", "xchg", "add", "sub", "and", "or", "xor", "max", "min", "umax", "umin");

    private static final String INTERLOCKED = "llvm.dx.interlocked.";

    private Atomics() {}

    /** The pass {@code atomic-expand}. */
    public static void expand(PassContext context) {
        context.droppingSpentIntrinsics(() -> context.forEach(
                context.module().calls(callee -> callee.intrinsic().startsWith(INTERLOCKED)),
                call -> context.replace(
                        call,
                        "an atomicrmw",
                        b -> b.atomic(
                                call.intrinsic().substring(INTERLOCKED.length()), call.operand(0), call.operand(1)))));
        Set<Instruction> inResources = ResourcePointers.all(context);
        AtomicLoops.run(context, atomic -> {
            if (isNative(atomic) || !Set.of(32L, 64L).contains(atomic.type().bits())) return false;
            // The operation on a resource exchanges the bits of a float too.
            if (inResources.contains(atomic.pointer()))
                return !atomic.access().operation().equals("xchg");
            return Memory.isGroupShared(
                    Addresses.of(atomic.pointer(), context.layout()).base());
        });
    }

    /** Of an {@code atomicrmw} or a {@code cmpxchg}. */
    static boolean isNative(Instruction atomic) {
        Type type = atomic.accessedType();
        return OPERATIONS.contains(atomic.access().operation())
                && (type.equals(IntType.I32) || type.equals(IntType.I64));
    }
}
