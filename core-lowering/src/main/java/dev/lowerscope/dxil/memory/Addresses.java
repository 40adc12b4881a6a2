package dev.lowerscope.dxil.memory;

import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Operation;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.transform.memory.Offset;
import dev.lowerscope.transform.memory.Pointer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What can be known of an address without running the code. */
public final class Addresses {
    private Addresses() {}

    public static List<Instruction> accesses(IrModule module) {
        return module.instructions(Opcode.LOAD, Opcode.STORE, Opcode.ATOMICRMW, Opcode.CMPXCHG);
    }

    /** Whether it is computed by a {@code getelementptr} over {@code i8}. */
    static boolean countsBytes(Value address) {
        Set<Value> seen = new HashSet<>();
        Value at = address;
        while (at instanceof Operation step && step.opcode() == Opcode.GETELEMENTPTR && seen.add(at)) {
            if (step.sourceType().equals(IntType.I8)) return true;
            at = step.operand(0);
        }
        return false;
    }

    /** Like {@link Pointer#of}, but also looks through casts between address spaces. */
    public static Pointer of(Value address, DataLayout layout) {
        Pointer pointer = Pointer.of(address, layout);
        Set<Value> seen = new HashSet<>();
        while (pointer.base() instanceof Operation cast
                && cast.opcode() == Opcode.ADDRSPACECAST
                && seen.add(pointer.base())) {
            Pointer inner = Pointer.of(cast.operand(0), layout);
            pointer = new Pointer(inner.base(), inner.offset().plus(pointer.offset()));
        }
        return pointer;
    }

    /**
     * The greatest power of two, up to {@code most}, that divides an offset. Where that depends on the values of its indices,
     * {@code promised} counts too, but not for steps such as 6 or 12: clang 22 promises three lanes the alignment of four.
     */
    public static long alignment(Offset offset, long most, long promised) {
        long step = most;
        long believed = promised;
        for (Offset.Term term : offset.terms()) {
            step = DataLayout.commonAlignment(step, term.scale());
            if (Long.bitCount(Math.abs(term.scale())) > 1)
                believed = DataLayout.commonAlignment(believed, term.scale());
        }
        long known = DataLayout.commonAlignment(step, offset.constant());
        return known < step ? known : Math.min(most, Math.max(known, believed));
    }
}
