package dev.lowerscope.dxil.resource;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.hlsl.Heaps;
import dev.lowerscope.hlsl.TextureCall;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.PointerType;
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

        public boolean hasWideAtomics() {
            return creations.stream()
                    .flatMap(handle -> handle.users().stream())
                    .anyMatch(user -> ResourceAtomics.isIntrinsic(user.intrinsic())
                            && user.type().bits() == Long.SIZE);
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
        return withHeaps(context).stream()
                .filter(resource -> !resource.binding().isHeap())
                .toList();
    }

    /** The same with one more for each type that is taken from a descriptor heap. */
    public static List<Resource> withHeaps(PassContext context) {
        Map<Binding, List<Instruction>> found = new LinkedHashMap<>();
        context.forEach(
                context.callsOf(Binding.EXPLICIT),
                call -> found.computeIfAbsent(Binding.of(call), unused -> new ArrayList<>())
                        .add(call));
        mergeCBuffers(context, found);
        markComparisons(found);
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

    /** Clang gives a SamplerComparisonState the type of a plain sampler, so its uses must tell. A heap may hold both kinds. */
    private static void markComparisons(Map<Binding, List<Instruction>> found) {
        for (Binding binding : List.copyOf(found.keySet())) {
            List<Instruction> all = requireNonNull(found.get(binding));
            if (binding.type().kind() != ResourceKind.SAMPLER || all.stream().noneMatch(Resources::compares)) continue;
            List<Instruction> moved = all.stream()
                    .filter(each -> !binding.isHeap() || compares(each))
                    .toList();
            all.removeAll(moved);
            if (all.isEmpty()) found.remove(binding);
            Binding comparing = new Binding(
                    HandleType.COMPARISON_SAMPLER, binding.name(), binding.space(), binding.first(), binding.count());
            found.computeIfAbsent(comparing, unused -> new ArrayList<>()).addAll(moved);
        }
    }

    private static boolean compares(Instruction sampler) {
        return sampler.users().stream()
                .anyMatch(user ->
                        TextureCall.is(user.intrinsic()) && TextureCall.of(user).has(TextureCall.Role.REFERENCE));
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

    /** The pass {@code dxil-heap-handles}. As an array, a heap needs no rules of its own until its handles are made. */
    public static void bindHeaps(PassContext context) {
        Value unbounded = ConstantInt.i32(Binding.UNBOUNDED);
        context.forEach(
                context.callsOf("llvm.dx.resource.handlefromheap"),
                call -> context.replace(call, "a heap is an array", builder -> {
                    Value nameless = Constant.zero(PointerType.PTR);
                    return builder.intrinsic(
                            Binding.EXPLICIT,
                            call.type(),
                            List.of(
                                    ConstantInt.i32(Heaps.SPACE),
                                    ConstantInt.i32(0),
                                    unbounded,
                                    call.operand(0),
                                    nameless));
                }));
    }
}
