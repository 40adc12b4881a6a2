package dev.lowerscope.dxil.resource;

import dev.lowerscope.dxil.table.DxilKind;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.expand.Expansion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Turns LLVM's atomic instructions on a resource into its intrinsics for them. Those take integers, and three coordinates. */
public final class ResourceAtomics {
    public static final String BINARY = "llvm.dx.resource.atomic.binop";
    public static final String COMPARE_EXCHANGE = "llvm.dx.resource.atomic.compare.exchange";

    /** In the order of DXIL's numbers. */
    private static final List<String> OPERATIONS =
            List.of("add", "and", "or", "xor", "min", "max", "umin", "umax", "xchg");

    private ResourceAtomics() {}

    public static boolean isIntrinsic(String name) {
        return name.equals(BINARY) || name.equals(COMPARE_EXCHANGE);
    }

    static void check(HandleType type, Instruction access) {
        Type moved = access.accessedType();
        if (!access.is(Opcode.LOAD)) type.requireWritable();
        if (moved.isVector() || (moved.bits() != Integer.SIZE && moved.bits() != Long.SIZE))
            throw Rejection.unsupported("DXIL has no atomic access of " + moved + " on a resource");
        if (type.kind().isTyped()
                && (type.element().lanes() != 1 || type.element().bits() != moved.bits()))
            throw new Rejection(
                    DxilKind.RESOURCE,
                    "an atomic access of " + moved + " needs a " + type.kind().hlsl() + " of just that, not of "
                            + type.element());
    }

    /** The result is what the instruction gives. */
    static Value build(IrBuilder b, Instruction access, Value handle, List<Value> coordinates) {
        Type moved = access.accessedType();
        IntType bits = new IntType((int) moved.bits());
        List<Value> place = new ArrayList<>(coordinates);
        place.addAll(Collections.nCopies(3 - place.size(), Constant.poison(IntType.I32)));
        if (access.is(Opcode.CMPXCHG)) {
            place.add(0, handle);
            place.addAll(access.operands().subList(1, 3));
            Value old = b.intrinsic(COMPARE_EXCHANGE, bits, place);
            return Expansion.pair(b, access, old, b.compare(Condition.EQ, old, access.operand(1)));
        }
        // load → or 0; store → xchg; sub x → add -x
        String operation = access.is(Opcode.LOAD)
                ? "or"
                : access.is(Opcode.STORE) ? "xchg" : access.access().operation();
        Value operand = access.is(Opcode.LOAD)
                ? Constant.zero(bits)
                : b.bitcast(access.operand(1 - access.pointerIndex()), bits);
        int code = OPERATIONS.indexOf(operation.equals("sub") ? "add" : operation);
        if (code < 0)
            throw Rejection.unsupported("DXIL has no atomicrmw " + operation, "atomic-expand turns it into a loop");
        place.addAll(0, List.of(handle, ConstantInt.i32(code)));
        place.add(operation.equals("sub") ? b.sub(Constant.zero(bits), operand) : operand);
        Value old = b.intrinsic(BINARY, bits, place);
        return access.is(Opcode.STORE) ? Constant.poison(access.type()) : b.bitcast(old, moved);
    }
}
