package dev.lowerscope.spirv.builtin;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.calls.Legality;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Rule;
import dev.lowerscope.spirv.table.Spv;
import dev.lowerscope.transform.Bits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** LLVM's atomic instructions, and OpenCL's atomic functions of both generations. */
public final class Atomics {
    private Atomics() {}

    /** Whether an {@code atomicrmw} is one instruction, if only with an extension. */
    public static boolean hasInstruction(Instruction atomic, Environment environment) {
        return entryFor(atomic, environment) != null && !isMovedAsBits(atomic.accessedType());
    }

    private static boolean isMovedAsBits(Type type) {
        return type.isVector() || type == FloatType.BFLOAT;
    }

    static Value lower(Instruction atomic, Calls calls) {
        IrBuilder b = calls.builder();
        MemoryModel model = new MemoryModel(calls);
        Value scope = model.scopeOfLlvm(atomic.access().scope());
        List<String> orderings = atomic.access().orderings();
        Value order =
                model.orderOfLlvm(atomic.is(Opcode.CMPXCHG) ? onSuccess(orderings) : orderings.get(0), atomic.opcode());
        if (atomic.is(Opcode.FENCE))
            return calls.serving(
                    atomic.opcode().toString(), BasicType.VOID, scope, model.with(order, model.allMemory()));
        Type moved = atomic.accessedType();
        Type type = valueType(moved, calls.environment());
        Opcode toValue = moved.isPointer() ? Opcode.PTRTOINT : Opcode.BITCAST;
        List<Value> operands = new ArrayList<>(
                List.of(calls.pointing(atomic.pointer(), type), scope, model.on(order, atomic.pointer())));
        if (atomic.is(Opcode.CMPXCHG)) {
            operands.add(model.on(model.orderOfLlvm(orderings.get(1), Opcode.LOAD), atomic.pointer()));
            operands.add(b.cast(toValue, atomic.operand(2), type));
        }
        if (!atomic.is(Opcode.LOAD)) {
            Value value = b.cast(toValue, atomic.operand(1 - atomic.pointerIndex()), type);
            operands.add(atomic.access().operation().equals("fsub") ? b.negate(value) : value);
        }
        Entry entry = entryFor(atomic, calls.environment());
        String spelled = nameOf(atomic).replace('.', ' ');
        if (entry == null) throw Rejection.unsupported("SPIR-V has no instruction for " + spelled);
        Value old = calls.call(entry, atomic.is(Opcode.STORE) ? BasicType.VOID : type, operands);
        if (atomic.is(Opcode.STORE)) return old;
        Value result = b.cast(moved.isPointer() ? Opcode.INTTOPTR : Opcode.BITCAST, old, moved);
        if (!atomic.is(Opcode.CMPXCHG)) return result;
        Value pair = b.insertValue(Constant.poison(atomic.type()), result, 0);
        return b.insertValue(pair, b.compare(Condition.EQ, old, operands.get(operands.size() - 1)), 1);
    }

    /** An atomic instruction takes neither a pointer nor a vector as its value. */
    private static Type valueType(Type moved, Environment environment) {
        if (moved.isPointer()) return environment.sizeType();
        if (moved.bits() < Byte.SIZE || !Legality.isLegalWidth((int) moved.bits()))
            throw Rejection.unsupported("SPIR-V has no atomic access of " + moved);
        return isMovedAsBits(moved) ? new IntType((int) moved.bits()) : moved;
    }

    /** In SPIR-V a comparison that fails cannot order more than one that succeeds. */
    private static String onSuccess(List<String> orderings) {
        String success = orderings.get(0);
        return switch (orderings.get(1)) {
            case "seq_cst" -> "seq_cst";
            case "acquire" -> success.equals("monotonic") ? "acquire" : success.equals("release") ? "acq_rel" : success;
            default -> success;
        };
    }

    private static @Nullable Entry entryFor(Instruction atomic, Environment environment) {
        return environment.grammar().instruction(nameOf(atomic), Rule.Subject.ANY);
    }

    private static String nameOf(Instruction atomic) {
        return atomic.is(Opcode.ATOMICRMW)
                ? "atomicrmw." + atomic.access().operation()
                : atomic.is(Opcode.CMPXCHG) ? "cmpxchg" : "atomic." + atomic.opcode();
    }

    /** The functions of OpenCL 1 are relaxed. Those of OpenCL 2 take orders and a scope after their values, or are sequentially consistent. */
    static Value lower(Entry entry, BuiltinCall site) {
        MemoryModel model = new MemoryModel(site.calls());
        Value pointer = site.pointer(0);
        boolean legacy = site.name().matches("atom(ic)?_(add|sub|xchg|inc|dec|cmpxchg|min|max|and|or|xor)");
        int orders = entry.is(Spv.OpAtomicCompareExchange) ? 2 : 1;
        int values = entry.parameters().size() - 2 - orders;
        int scopeAt = 1 + values + orders;
        List<Value> operands = new ArrayList<>(List.of(
                pointer,
                site.count() > scopeAt ? model.scopeOfOpenCl(site.i32Argument(scopeAt)) : model.scope("Device")));
        for (int at = 1 + values; at < scopeAt; at++) {
            Value order = site.count() > at
                    ? model.orderOfOpenCl(site.i32Argument(at))
                    : model.semantics(legacy ? "Relaxed" : "SequentiallyConsistent");
            operands.add(model.on(order, pointer));
        }
        if (orders == 2 && !legacy) return compareAndExchange(entry, operands, site);
        for (int at = values; at > 0; at--) operands.add(site.argument(at));
        if (entry.is(Spv.OpAtomicFAddEXT) && site.name().contains("_sub"))
            operands.set(3, site.builder().negate(operands.get(3)));
        if (!entry.is(Spv.OpAtomicFlagTestAndSet)) return InstructionCalls.call(entry, site.type(), operands, site);
        return site.result(InstructionCalls.call(entry, IntType.I1, operands, site));
    }

    /** The expected value comes by pointer, and gets the one that was found. Floats are compared by their bits. */
    private static Value compareAndExchange(Entry entry, List<Value> operands, BuiltinCall site) {
        IrBuilder b = site.builder();
        if (site.argument(2).type().bits() == 0) throw site.fault("exchanges only numbers");
        Value desired = Bits.of(b, site.argument(2));
        Value place = b.pointing(site.pointer(1), desired.type());
        Value expected = b.load(desired.type(), place, 0);
        operands.addAll(List.of(desired, expected));
        Value found = InstructionCalls.call(entry, desired.type(), operands, site);
        b.store(found, place, 0);
        return site.result(b.compare(Condition.EQ, found, expected));
    }
}
