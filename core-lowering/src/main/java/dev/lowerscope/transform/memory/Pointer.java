package dev.lowerscope.transform.memory;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Operation;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A pointer taken apart: what is left under all its {@code getelementptr}s, and how far they move it. */
public record Pointer(Value base, Offset offset) {
    public static Pointer of(Value pointer, DataLayout layout) {
        Value base = pointer;
        Offset offset = Offset.ZERO;
        // Only in unreachable code can an address be computed from itself.
        Set<Value> seen = new HashSet<>();
        while (base instanceof Operation step && step.type().isPointer() && seen.add(base)) {
            if (step.opcode() == Opcode.GETELEMENTPTR)
                offset = distance(step, layout).plus(offset);
            else if (step.opcode() != Opcode.BITCAST) break;
            base = step.operand(0);
        }
        return new Pointer(base, offset);
    }

    /** Also from under a cast to another address space. */
    public Pointer inOwnSpace(DataLayout layout) {
        if (!(base instanceof Operation cast) || cast.opcode() != Opcode.ADDRSPACECAST) return this;
        Pointer under = of(cast.operand(0), layout);
        return new Pointer(under.base, under.offset.plus(offset));
    }

    private static Offset distance(Operation address, DataLayout layout) {
        Offset offset = Offset.ZERO;
        Type type = new ArrayType(address.sourceType(), 0);
        for (Value index : address.indices()) {
            offset = type instanceof StructType
                    ? offset.plus(layout.offset(type, index.asIndex()))
                    : offset.plus(index, layout.stride(type));
            type = requireNonNull(type.member(index.asIndex()));
        }
        return offset;
    }

    /** The type of the variable or stack slot that the base is; null if it is neither. */
    public @Nullable Type objectType() {
        if (base instanceof GlobalVariable variable) return variable.valueType();
        return base instanceof Instruction slot && slot.is(Opcode.ALLOCA) && slot.operandCount() == 0
                ? slot.allocation().allocated()
                : null;
    }
}
