package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.hlsl.HandleForwarding;
import dev.lowerscope.hlsl.Heaps;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Linkage;
import dev.lowerscope.ir.Spelling;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.constant.ConstantString;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.calls.Handles;
import dev.lowerscope.spirv.table.SpirvKind;
import dev.lowerscope.transform.DeadCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The pass {@code spirv-legalize-implicit-binding}: what has no binding gets the first free one of its set, in the order of the source. */
public final class ImplicitBindings {
    private static final String COUNTER = "llvm.spv.resource.counterhandlefrombinding";
    private static final String IMPLICIT_COUNTER = "llvm.spv.resource.counterhandlefromimplicitbinding";

    private static final String HEAP = "llvm.spv.resource.handlefromheap";
    private static final String HEAP_COUNTER = "llvm.spv.resource.counterhandlefromheap";

    private record Slot(long set, long number) {}

    private final PassContext context;
    private final Map<Slot, String> taken = new HashMap<>();

    /** By set and order, and apart for counters, which may share their buffer's order. */
    private final Map<List<Object>, Long> given = new HashMap<>();

    private ImplicitBindings(PassContext context) {
        this.context = context;
    }

    public static void run(PassContext context) {
        // An unused counter takes no binding, or the others' would depend on the level of optimization.
        Stream.of(IMPLICIT_COUNTER, HEAP_COUNTER)
                .flatMap(name -> context.callsOf(name).stream())
                .filter(call -> !call.isUsed())
                .forEach(DeadCode::eraseWithOperands);
        ImplicitBindings pass = new ImplicitBindings(context);
        context.forEach(context.callsOf(Binding.EXPLICIT), pass::reserve);
        context.forEach(
                context.callsOf(COUNTER),
                call -> pass.taken.put(
                        new Slot(Binding.constant(call.operand(2)), Binding.constant(call.operand(1))), "a counter"));
        List<Instruction> implicit = new ArrayList<>(context.callsOf(Binding.IMPLICIT));
        implicit.addAll(context.callsOf(IMPLICIT_COUNTER));
        implicit.sort(Comparator.comparing(
                call -> call.operand(call.calls(Binding.IMPLICIT) ? 0 : 1).asIndex()));
        context.forEach(implicit, pass::place);
        pass.bindHeaps();
        context.forEach(context.callsOf(COUNTER), pass::bindCounter);
    }

    /** HLSL numbers its t, u and b registers apart, and Vulkan has one row of bindings. */
    private void reserve(Instruction call) {
        Binding binding = Binding.of(call);
        String other = taken.putIfAbsent(new Slot(binding.set(), binding.number()), binding.label());
        if (other != null && !other.equals(binding.label())) {
            context.warn(
                    call,
                    SpirvKind.RESOURCE,
                    Spelling.readable(binding.label()) + " shares binding " + binding.number() + " of set "
                            + binding.set() + " with " + Spelling.readable(other),
                    "unless they are meant to alias, give one another register or [[vk::binding]]");
        }
    }

    private void place(Instruction call) {
        boolean counter = call.calls(IMPLICIT_COUNTER);
        long set = Binding.constant(call.operand(counter ? 2 : 1));
        long order = Binding.constant(call.operand(counter ? 1 : 0));
        Value number = ConstantInt.i32(given.computeIfAbsent(
                List.of(set, order, counter ? Binding.of(owner(call)).name() : ""), unused -> firstFree(set)));
        List<Value> arguments = counter
                ? List.of(call.operand(0), number, call.operand(2))
                : List.of(call.operand(1), number, call.operand(2), call.operand(3), call.operand(4));
        String explicit = counter ? COUNTER : Binding.EXPLICIT;
        context.replace(call, "take the first free binding", b -> b.intrinsic(explicit, call.type(), arguments));
    }

    /** As in DXC and LLVM, the resources, the samplers and the counters are three unbounded arrays, last in set 0. */
    private void bindHeaps() {
        for (boolean samplers : List.of(false, true)) {
            String heap = Heaps.name(samplers);
            List<Instruction> calls = context.callsOf(HEAP).stream()
                    .filter(call -> call.type().equals(Handles.SAMPLER) == samplers)
                    .toList();
            context.forEach(
                    calls,
                    call -> context.replace(
                            call,
                            "a heap is an array",
                            b -> b.intrinsic(
                                    Binding.EXPLICIT,
                                    call.type(),
                                    List.of(
                                            Place.ZERO,
                                            bindingOfHeap(heap),
                                            Place.ZERO,
                                            call.operand(0),
                                            name(b, heap)))));
        }
        context.forEach(
                context.callsOf(HEAP_COUNTER),
                call -> context.replace(
                        call,
                        "a heap is an array",
                        b -> b.intrinsic(
                                COUNTER,
                                call.type(),
                                List.of(call.operand(0), bindingOfHeap(HEAP_COUNTER), Place.ZERO))));
    }

    private Value bindingOfHeap(String heap) {
        return ConstantInt.i32(given.computeIfAbsent(List.of(heap), unused -> firstFree(0)));
    }

    private long firstFree(long set) {
        long number = 0;
        while (taken.putIfAbsent(new Slot(set, number), "") != null) number++;
        return number;
    }

    private static Instruction owner(Instruction counter) {
        if (counter.operand(0) instanceof Instruction buffer && Binding.isCreation(buffer)) return buffer;
        throw HandleForwarding.untraceable(SpirvKind.RESOURCE);
    }

    /** A counter is a buffer of its own, in an array if its owner is. */
    private void bindCounter(Instruction call) {
        Instruction owner = owner(call);
        String label = Binding.of(owner).label() + ".counter";
        context.replace(call, "a counter is a buffer", builder -> {
            List<Value> arguments =
                    List.of(call.operand(2), call.operand(1), owner.operand(2), owner.operand(3), name(builder, label));
            return builder.intrinsic(Binding.EXPLICIT, call.type(), arguments);
        });
    }

    private Value name(IrBuilder builder, String label) {
        Global present = context.module().global(label + ".name");
        if (present != null) return present;
        GlobalVariable name = context.module()
                .addVariable(label + ".name", new ConstantString(label + "\0"), 0, true, builder.declarationOrigin());
        name.setLinkage(Linkage.PRIVATE);
        return name;
    }
}
