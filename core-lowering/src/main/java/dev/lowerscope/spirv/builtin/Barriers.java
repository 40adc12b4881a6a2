package dev.lowerscope.spirv.builtin;

import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.BasicType;
import org.jspecify.annotations.Nullable;

/** OpenCL's barriers and fences. */
final class Barriers {
    private Barriers() {}

    static @Nullable Value lower(Site site) {
        Ordering ordering = new Ordering(site.calls());
        return switch (site.name()) {
            case "barrier", "work_group_barrier" -> barrier(site, ordering, "Workgroup");
            case "sub_group_barrier" -> barrier(site, ordering, "Subgroup");
            case "mem_fence" ->
                fence(site, ordering, ordering.scope("Workgroup"), ordering.semantics("AcquireRelease"));
            case "read_mem_fence" -> fence(site, ordering, ordering.scope("Workgroup"), ordering.semantics("Acquire"));
            case "write_mem_fence" -> fence(site, ordering, ordering.scope("Workgroup"), ordering.semantics("Release"));
            case "atomic_work_item_fence" ->
                fence(site, ordering, ordering.scopeOfOpenCl(site.word(2)), ordering.orderOfOpenCl(site.word(1)));
            default -> null;
        };
    }

    private static Value barrier(Site site, Ordering ordering, String group) {
        Value reach = site.count() > 1 ? ordering.scopeOfOpenCl(site.word(1)) : ordering.scope(group);
        Value semantics =
                ordering.with(ordering.semantics("SequentiallyConsistent"), ordering.memoryOfFenceFlags(site.word(0)));
        return site.calls().serving(site.name(), BasicType.VOID, ordering.scope(group), reach, semantics);
    }

    private static Value fence(Site site, Ordering ordering, Value scope, Value order) {
        return site.calls()
                .serving(
                        site.name(),
                        BasicType.VOID,
                        scope,
                        ordering.with(order, ordering.memoryOfFenceFlags(site.word(0))));
    }
}
