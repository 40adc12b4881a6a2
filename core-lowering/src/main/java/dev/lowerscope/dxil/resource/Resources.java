package dev.lowerscope.dxil.resource;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The resources that a module binds explicitly, in the order of its resource table. */
public final class Resources {
    public static final String UPDATE_COUNTER = "llvm.dx.resource.updatecounter";

    /** {@code id} counts within the resource class. {@code creations} are the calls that make its handles. */
    public record Resource(Binding binding, int id, List<Instruction> creations) {
        public HandleType type() {
            return binding.type();
        }

        public List<Instruction> counterUpdates() {
            return creations.stream()
                    .flatMap(handle -> handle.users().stream())
                    .filter(user -> user.calls(UPDATE_COUNTER))
                    .toList();
        }
    }

    private Resources() {}

    /** A call with a bad binding is reported and left out. */
    public static List<Resource> of(PassContext context) {
        Map<Binding, List<Instruction>> found = new LinkedHashMap<>();
        context.forEach(
                context.callsOf(Binding.EXPLICIT),
                call -> found.computeIfAbsent(Binding.of(call), unused -> new ArrayList<>())
                        .add(call));
        mergeCBuffers(context, found);
        Map<ResourceClass, Integer> counts = new EnumMap<>(ResourceClass.class);
        List<Binding> sorted = new ArrayList<>(found.keySet());
        sorted.sort(Comparator.comparing((Binding binding) -> binding.type().resourceClass())
                .thenComparingLong(Binding::space)
                .thenComparingLong(Binding::first)
                .thenComparingLong(Binding::count));
        List<Resource> resources = new ArrayList<>();
        for (Binding binding : sorted) {
            int id = counts.merge(binding.type().resourceClass(), 1, Integer::sum) - 1;
            resources.add(new Resource(binding, id, requireNonNull(found.get(binding))));
        }
        return resources;
    }

    /** A cbuffer's record has only its size, so one name at one range is one resource, with the largest of its layouts. */
    private static void mergeCBuffers(PassContext context, Map<Binding, List<Instruction>> found) {
        List<Binding> cbuffers = new ArrayList<>(found.keySet());
        cbuffers.removeIf(binding -> binding.type().kind() != ResourceKind.CBUFFER);
        cbuffers.sort(Comparator.comparingLong(binding -> -binding.type().size(context.layout())));
        Map<List<Object>, Binding> largest = new HashMap<>();
        for (Binding binding : cbuffers) {
            Binding kept = largest.putIfAbsent(
                    List.of(binding.name(), binding.space(), binding.first(), binding.count()), binding);
            if (kept != null) requireNonNull(found.get(kept)).addAll(requireNonNull(found.remove(binding)));
        }
    }

    /** Checks that no two resources overlap, and that each counter moves one way. */
    public static void validate(PassContext context) {
        Binding reach = null;
        for (Resource resource : of(context)) {
            Binding binding = resource.binding();
            Binding before = reach != null && reach.sharesRegistersWith(binding) ? reach : null;
            if (before != null && binding.first() <= before.last()) {
                String overlap = "resource %s at register %s overlaps with resource %s at register %s in space %s"
                        .formatted(binding.label(), binding.first(), before.label(), before.first(), binding.space());
                Rejection why = new Rejection(DxilKind.BINDING, overlap, "give one of them another register or space");
                context.refuse(resource.creations().get(0), why);
            }
            if (before == null || binding.last() > before.last()) reach = binding;
            checkCounter(context, resource.counterUpdates());
        }
    }

    private static void checkCounter(PassContext context, List<Instruction> updates) {
        Set<Long> directions = new HashSet<>();
        context.forEach(updates, update -> {
            if (update.operand(1) instanceof ConstantInt step) directions.add((long) Long.signum(step.signed()));
            if (directions.containsAll(List.of(1L, -1L)))
                throw new Rejection(
                        DxilKind.RESOURCE,
                        "RWStructuredBuffers may increment or decrement their counters, but not both");
        });
    }
}
