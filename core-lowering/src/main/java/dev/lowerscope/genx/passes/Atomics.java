package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.AddressSpaces;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Atomic messages of one lane, and fences.
 *
 * @param hasLocalMemory whether a fence must order that too
 */
record Atomics(GenxContext context, boolean hasLocalMemory) {
    private static final Map<String, String> DATA_PORT = Words.pairs(
            "add=add sub=sub and=and or=or xor=xor xchg=xchg min=imin max=imax umin=min umax=max cmpxchg=cmpxchg");

    /** In the order of their numbers, from 11 on. */
    private static final List<String> LSC =
            Words.split("xchg add sub min max umin umax cmpxchg - - - - - and or xor", " ");

    private static final Set<String> WITHIN_GROUP = Set.of("workgroup", "subgroup", "singlethread");

    /** Whether an {@code atomicrmw} must be a loop around a compare-and-exchange. */
    static boolean needsLoop(Instruction update) {
        return !DATA_PORT.containsKey(update.access().operation());
    }

    /** Gives the old value. The operands are integers; those of {@code cmpxchg} are the expected value and the new one. */
    Value update(IrBuilder b, Instruction access, String operation, Value address, List<Value> operands) {
        Type type = operands.get(0).type();
        boolean local = AddressSpaces.isLocal(access.pointer().type());
        boolean wide = type.equals(IntType.I64)
                && !local
                && (context.platform().has(Feature.INT64) || context.platform().has(Feature.LSC));
        if (!(type.equals(IntType.I32) || wide) || !DATA_PORT.containsKey(operation))
            throw Rejection.unsupported(
                    "cannot access " + access.accessedType() + " atomically here",
                    "an atomic access has at most 32 bits, or in global memory 64");
        if (access.access().alignment() > 0 && access.access().alignment() < Elements.bytes(type))
            throw Rejection.unsupported("an atomic access must be aligned to its size");
        String orderings = String.join(" ", access.access().orderings());
        if (!access.is(Opcode.LOAD) && orderings.matches(".*(rel|seq_cst).*"))
            fence(b, access.access().scope());
        Type lane = new VectorType(type, 1);
        Value place = Calls.reinterpret(b, address, new VectorType(address.type(), 1));
        List<Value> data = operands.stream()
                .map(operand -> Calls.reinterpret(b, operand, lane))
                .toList();
        Value old = context.platform().has(Feature.DATA_PORT)
                ? onDataPort(b, operation, local, place, data)
                : LscMessages.atomic(b, 11 + LSC.indexOf(operation), LscMessages.Place.of(local, place), data);
        if (orderings.matches(access.is(Opcode.STORE) ? "seq_cst" : ".*(acq|seq_cst).*"))
            fence(b, access.access().scope());
        return b.bitcast(old, type);
    }

    /** Its {@code cmpxchg} takes the new value first. */
    private static Value onDataPort(IrBuilder b, String operation, boolean local, Value place, List<Value> data) {
        Type type = data.get(0).type();
        Value enabled = Constant.integer(type.withScalar(IntType.I1), 1);
        List<Value> arguments = new ArrayList<>(List.of(enabled));
        if (local) arguments.add(ConstantInt.i32(AddressSpaces.LOCAL_SURFACE));
        arguments.add(place);
        for (int i = data.size() - 1; i >= 0; i--) arguments.add(data.get(i));
        arguments.add(Constant.undef(type));
        return Calls.call(
                b,
                (local ? "dword" : "svm") + ".atomic." + DATA_PORT.get(operation),
                type,
                arguments,
                type,
                enabled.type(),
                place.type());
    }

    /** A group shares its first cache. For a wider scope, that is written back and emptied. */
    void fence(IrBuilder b, @Nullable String scope) {
        boolean near = scope != null && WITHIN_GROUP.contains(scope);
        if (!context.platform().has(Feature.LSC)) {
            if (hasLocalMemory) Calls.call(b, "fence", BasicType.VOID, List.of(ConstantInt.i8(0x21)));
            Calls.call(b, "fence", BasicType.VOID, List.of(ConstantInt.i8(near ? 0x01 : 0x41)));
            return;
        }
        if (hasLocalMemory) cachedFence(b, "slm", "none", "group");
        cachedFence(b, "ugm", near ? "none" : "evict", near ? "group" : "device".equals(scope) ? "gpu" : "sysrel");
    }

    private void cachedFence(IrBuilder b, String memory, String operation, String scope) {
        List<Value> arguments = List.of(
                ConstantInt.i1(true),
                named("sfid", memory),
                named("fence-operation", operation),
                named("scope", scope));
        Calls.call(b, "lsc.fence", BasicType.VOID, arguments, IntType.I1);
    }

    private Value named(String list, String name) {
        return context.ops().names(list).entrySet().stream()
                .filter(each -> each.getValue().equals(name))
                .map(each -> ConstantInt.i8(each.getKey()))
                .findFirst()
                .orElseThrow(() -> Rejection.unsupported("the table's list " + list + " lacks " + name));
    }
}
