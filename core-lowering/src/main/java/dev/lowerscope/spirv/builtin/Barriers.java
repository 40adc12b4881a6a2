package dev.lowerscope.spirv.builtin;

import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.BasicType;
import org.jspecify.annotations.Nullable;

/** OpenCL's barriers and fences. */
final class Barriers {
    private Barriers() {}

    static @Nullable Value lower(BuiltinCall site) {
        MemoryModel model = new MemoryModel(site.calls());
        return switch (site.name()) {
            case "barrier", "work_group_barrier" -> barrier(site, model, "Workgroup", "SequentiallyConsistent");
            case "sub_group_barrier" -> barrier(site, model, "Subgroup", "SequentiallyConsistent");
            case "intel_work_group_barrier_arrive" -> barrier(site, model, "Workgroup", "Release");
            case "intel_work_group_barrier_wait" -> barrier(site, model, "Workgroup", "Acquire");
            case "mem_fence" -> fence(site, model, model.scope("Workgroup"), model.semantics("AcquireRelease"));
            case "read_mem_fence" -> fence(site, model, model.scope("Workgroup"), model.semantics("Acquire"));
            case "write_mem_fence" -> fence(site, model, model.scope("Workgroup"), model.semantics("Release"));
            case "atomic_work_item_fence" ->
                fence(site, model, model.scopeOfOpenCl(site.i32Argument(2)), model.orderOfOpenCl(site.i32Argument(1)));
            default -> null;
        };
    }

    private static Value barrier(BuiltinCall site, MemoryModel model, String group, String order) {
        Value reach = site.count() > 1 ? model.scopeOfOpenCl(site.i32Argument(1)) : model.scope(group);
        Value semantics = model.with(model.semantics(order), model.memoryOfFenceFlags(site.i32Argument(0)));
        return site.served(BasicType.VOID, model.scope(group), reach, semantics);
    }

    private static Value fence(BuiltinCall site, MemoryModel model, Value scope, Value order) {
        return site.served(BasicType.VOID, scope, model.with(order, model.memoryOfFenceFlags(site.i32Argument(0))));
    }
}
