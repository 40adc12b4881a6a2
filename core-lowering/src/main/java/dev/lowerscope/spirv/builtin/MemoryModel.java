package dev.lowerscope.spirv.builtin;

import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.table.Entry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SPIR-V's scopes and memory semantics for those of OpenCL and LLVM. OpenCL's need not be constants. */
record MemoryModel(Calls calls) {
    /** By the values of {@code memory_scope} and {@code memory_order}. */
    private static final List<String> SCOPES = List.of("Invocation", "Workgroup", "Device", "CrossDevice", "Subgroup");

    private static final List<String> ORDERS =
            List.of("Relaxed", "Acquire", "Acquire", "Release", "AcquireRelease", "SequentiallyConsistent");

    Value scope(String name) {
        return calls.constant("Scope", name);
    }

    Value semantics(String names) {
        return calls.constant("MemorySemantics", names);
    }

    Value scopeOfOpenCl(Value scope) {
        return calls.builder().pick(scope, SCOPES.stream().map(this::scope).toList());
    }

    Value orderOfOpenCl(Value order) {
        return calls.builder().pick(order, ORDERS.stream().map(this::semantics).toList());
    }

    /** {@code written} is as in {@code syncscope("workgroup")}. Vulkan has nothing wider than a device. */
    Value scopeOfLlvm(@Nullable String written) {
        return standingFor("Scope", written, calls.environment().isShader() ? "Device" : "CrossDevice");
    }

    Value orderOfLlvm(String ordering, Opcode opcode) {
        if (!calls.environment().isShader() || !ordering.equals("seq_cst"))
            return standingFor("MemorySemantics", ordering, "Relaxed");
        return semantics(opcode == Opcode.LOAD ? "Acquire" : opcode == Opcode.STORE ? "Release" : "AcquireRelease");
    }

    private Value standingFor(String section, @Nullable String llvmWord, String otherwise) {
        Entry entry = llvmWord == null
                ? null
                : calls.environment().grammar().section(section).standingFor(llvmWord);
        return calls.constant(section, entry == null ? otherwise : entry.name());
    }

    /** The order, for the memory that an atomic's pointer can reach. A relaxed one orders none. */
    Value on(Value order, Value pointer) {
        if (order.asIndex() == 0) return order;
        int space = pointer.type().addressSpace();
        if (space == 3) return with(order, semantics("WorkgroupMemory"));
        return with(order, space == 1 ? semantics("CrossWorkgroupMemory") : allMemory());
    }

    Value allMemory() {
        return semantics("WorkgroupMemory|"
                + (calls.environment().isShader() ? "UniformMemory|ImageMemory" : "CrossWorkgroupMemory"));
    }

    /** {@code CLK_LOCAL_MEM_FENCE}, {@code CLK_GLOBAL_MEM_FENCE} and {@code CLK_IMAGE_MEM_FENCE} are bits 0 to 2; here 8, 9 and 11. */
    Value memoryOfFenceFlags(Value flags) {
        IrBuilder b = calls.builder();
        return with(b.shl(b.and(flags, 3), 8), b.shl(b.and(flags, 4), 9));
    }

    Value with(Value order, Value memory) {
        return calls.builder().or(order, memory);
    }
}
