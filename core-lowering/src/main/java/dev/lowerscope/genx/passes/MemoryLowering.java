package dev.lowerscope.genx.passes;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import java.util.OptionalLong;
import java.util.Set;

/**
 * The pass {@code genx-load-store-lowering}: addresses become 64-bit integers, and global memory is reached by SVM messages.
 * Where the data layout gives a pointer fewer bits, the spare ones hold anything.
 */
public record MemoryLowering(GenxContext context) {
    /** Global, constant and generic. A generic pointer is global too, since no other can be cast to one. */
    private static final Set<Integer> GLOBAL_SPACES = Set.of(1, 2, 4);

    public static void run(GenxContext context) {
        MemoryLowering lowering = new MemoryLowering(context);
        context.pass().droppingSpentIntrinsics(() -> {
            context.forEach(context.module().instructions(Opcode.LOAD), load -> ConstantTables.lower(context, load));
            for (Function function : context.module().definitions())
                context.forEach(ControlFlow.instructionsInOrder(function), lowering::lower);
        });
        LscTranslation.run(context);
    }

    private void lower(Instruction at) {
        Type type = at.type();
        switch (at.opcode()) {
            case GETELEMENTPTR -> context.replace(at, "compute an address", b -> pointer(b, address(b, at), type));
            case PTRTOINT, PTRTOADDR -> {
                if (at.is(Opcode.PTRTOADDR)
                        || type.scalarBits() != 64
                        || !inMemory(at.operand(0).type()).equals(type))
                    context.replace(at, "an address has 64 bits", b -> b.resize(exact(b, at.operand(0)), type, false));
            }
            case INTTOPTR -> {
                if (at.operand(0).scalarBits() != 64)
                    context.replace(at, "an address has 64 bits", b -> pointer(b, at.operand(0), type));
            }
            case ADDRSPACECAST -> {
                if (!isGlobal(type) || !isGlobal(at.operand(0).type()))
                    throw Rejection.unsupported(
                            "cannot cast " + at.operand(0).type() + " to " + type,
                            "a generic pointer reaches only global memory");
                context.replace(at, "global memory has one address", b -> pointer(b, exact(b, at.operand(0)), type));
            }
            case ICMP -> {
                if (!at.operand(0).scalarType().isPointer()) return;
                Value x = at.operand(0);
                context.replace(
                        at, "compare addresses", b -> b.compare(at.condition(), exact(b, x), exact(b, at.operand(1))));
            }
            case SELECT -> {
                if (type.scalar().isPointer()) context.replace(at, "select an address", b -> select(b, at));
            }
            case LOAD, STORE -> access(at);
            default -> {
                if (Calls.is(at, "llvm.genx.svm.block.ld.unaligned")
                        && !requireNonNull(context.callOf(at)).op().fromUser())
                    context.replace(
                            at,
                            "gather an unaligned block",
                            b -> new SvmMessages(b, wideAddress(b, at.operand(0)), type, 4).load(type, false));
            }
        }
    }

    private static Value select(IrBuilder b, Instruction at) {
        return pointer(b, b.select(at.operand(0), integer(b, at.operand(1)), integer(b, at.operand(2))), at.type());
    }

    private static boolean isGlobal(Type pointer) {
        return GLOBAL_SPACES.contains(pointer.addressSpace());
    }

    private static Value pointer(IrBuilder b, Value address, Type type) {
        return b.cast(Opcode.INTTOPTR, b.resize(address, type.withScalar(IntType.I64), false), type);
    }

    /** The 64 bits of the pointer's register. */
    private static Value integer(IrBuilder b, Value pointer) {
        Type type = pointer.type().withScalar(IntType.I64);
        if (pointer instanceof Blank blank) return blank.as(type);
        if (pointer instanceof Instruction cast
                && cast.is(Opcode.INTTOPTR)
                && cast.operand(0).type().equals(type)) return cast.operand(0);
        return b.cast(Opcode.PTRTOINT, pointer, type);
    }

    /** The bits that the pointer has in memory. Any other value is itself. */
    private Value exact(IrBuilder b, Value value) {
        return value.scalarType().isPointer() ? b.resize(integer(b, value), inMemory(value.type()), false) : value;
    }

    private Type inMemory(Type type) {
        if (!type.scalar().isPointer()) return type;
        return type.withScalar(new IntType(8 * (int) context.pass().layout().storeSize(type.scalar())));
    }

    private Value wideAddress(IrBuilder b, Value address) {
        return b.resize(exact(b, address), IntType.I64, false);
    }

    private Value address(IrBuilder b, Instruction gep) {
        DataLayout layout = context.pass().layout();
        Type wide = gep.type().withScalar(IntType.I64);
        Value sum = Calls.spread(b, integer(b, gep.operand(0)), wide);
        long constant = 0;
        Type outer = new ArrayType(gep.sourceType(), 0);
        for (Value index : gep.indices()) {
            OptionalLong known = Constants.splat(index);
            if (known.isPresent()) constant += layout.offset(outer, known.getAsLong());
            else {
                Value steps = Calls.spread(b, b.resize(index, index.type().withScalar(IntType.I64), true), wide);
                long stride = layout.stride(outer);
                sum = b.add(sum, stride == 1 ? steps : b.mul(steps, stride));
            }
            outer = requireNonNull(outer.member(outer instanceof StructType ? known.orElse(0) : 0));
        }
        return constant == 0 ? sum : b.add(sum, constant);
    }

    private void access(Instruction access) {
        Type type = inMemory(access.accessedType());
        if (!isGlobal(access.pointer().type()))
            throw Rejection.unsupported(
                    "cannot " + access.opcode() + " in address space "
                            + access.pointer().type().addressSpace(),
                    "pointers reach global memory, in address space 1, 2 or 4; keep private data in vectors, and reach local memory with an intrinsic");
        if (access.has(Flag.ATOMIC)) throw Rejection.unsupported("cannot " + access.opcode() + " atomically");
        if (!Elements.isData(type)) throw Rejection.unsupported("cannot " + access.opcode() + " " + type);
        IrBuilder b = context.pass().before(access, "reach global memory by SVM");
        SvmMessages messages = new SvmMessages(
                b, wideAddress(b, access.pointer()), type, access.access().alignment());
        if (access.is(Opcode.STORE)) {
            messages.store(exact(b, access.operand(0)));
            access.erase();
        } else {
            Value loaded = messages.load(type, access.has(Flag.VOLATILE));
            access.replaceWith(type.equals(access.type()) ? loaded : pointer(b, loaded, access.type()));
        }
    }
}
