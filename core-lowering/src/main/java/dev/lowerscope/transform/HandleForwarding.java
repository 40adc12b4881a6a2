package dev.lowerscope.transform;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.analysis.Dominators;
import dev.lowerscope.ir.Blank;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A shader cannot keep a handle in memory, so each load of one is replaced by the
 * handle that was stored there.
 */
public final class HandleForwarding {
    private final PassContext context;
    private final Map<Pointer, List<Instruction>> stores = new HashMap<>();
    private final Map<Function, Dominators> dominators = new HashMap<>();

    private final Predicate<Instruction> isCreation;
    private final Kind fault;

    private HandleForwarding(PassContext context, Predicate<Instruction> isCreation, Kind fault) {
        this.isCreation = isCreation;
        this.fault = fault;
        this.context = context;
    }

    /** {@code isCreation} tells the calls that make a handle from a binding. */
    public static void run(
            PassContext context, Predicate<Type> isHandle, Predicate<Instruction> isCreation, Kind fault) {
        HandleForwarding pass = new HandleForwarding(context, isCreation, fault);
        if (context.module().instructions(Opcode.LOAD).isEmpty()) return;
        List<Instruction> accesses = context.module().definitions().stream()
                .flatMap(function -> ControlFlow.instructionsInOrder(function).stream())
                .filter(access ->
                        (access.is(Opcode.LOAD) || access.is(Opcode.STORE)) && isHandle.test(access.accessedType()))
                .toList();
        accesses.stream()
                .filter(access -> access.is(Opcode.STORE))
                .forEach(store -> pass.stores
                        .computeIfAbsent(pass.place(store), unused -> new ArrayList<>())
                        .add(store));
        context.forEach(
                accesses.stream().filter(access -> access.is(Opcode.LOAD)).toList(), pass::forward);
    }

    private Pointer place(Instruction access) {
        return Pointer.of(access.pointer(), context.layout());
    }

    private void forward(Instruction load) {
        Pointer place = place(load);
        List<Instruction> candidates = stores.getOrDefault(place, List.of()).stream()
                .filter(store -> !Blank.isUndefined(store.operand(0))
                        && store.accessedType().equals(load.type()))
                .toList();
        Value pointer = load.pointer();
        Instruction latest = latestBefore(load, candidates);
        Instruction only =
                candidates.stream().map(store -> store.operand(0)).distinct().count() == 1 ? candidates.get(0) : null;
        if (latest != null) {
            load.replaceWith(latest.operand(0));
        } else if (only != null && dominates(only, load)) {
            load.replaceWith(only.operand(0));
        } else if (only != null
                && only.operand(0) instanceof Instruction made
                && isCreation.test(made)
                && made.operands().stream().allMatch(Constant.class::isInstance)) {
            context.replace(load, "make the handle again", builder -> builder.like(made, made.type(), made.operands()));
        } else {
            throw untraceable(fault);
        }
        DeadCode.sweep(List.of(pointer));
    }

    public static Rejection untraceable(Kind fault) {
        return new Rejection(
                fault,
                "cannot tell which resource this handle stands for",
                "a handle must come from one binding in the same function; inline what passes it around, or compile with -O1 or higher");
    }

    private static @Nullable Instruction latestBefore(Instruction load, List<Instruction> stores) {
        if (stores.stream().noneMatch(store -> store.block() == load.block())) return null;
        Instruction latest = null;
        for (Instruction at = load.block().first(); at != null && at != load; at = at.next()) {
            if (at.is(Opcode.STORE) && stores.contains(at)) latest = at;
        }
        return latest;
    }

    private boolean dominates(Instruction store, Instruction load) {
        return store.function() == load.function()
                && store.block() != load.block()
                && dominators.computeIfAbsent(load.function(), Dominators::new).dominates(store.block(), load.block());
    }
}
