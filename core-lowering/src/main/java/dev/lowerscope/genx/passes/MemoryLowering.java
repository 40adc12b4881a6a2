package dev.lowerscope.genx.passes;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.AddressSpaces;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Kernel;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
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
import dev.lowerscope.transform.Members;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * The pass {@code genx-load-store-lowering}: addresses become 64-bit integers, and accesses become messages.
 * Where the data layout gives a pointer fewer bits, the spare ones hold anything.
 */
public record MemoryLowering(GenxContext context, boolean hasLocalMemory) {
    /** Private, global, constant and generic. A generic pointer that may lead to local memory has been cast by now. */
    private static final Set<Integer> GLOBAL_SPACES = Set.of(0, 1, 2, 4);

    public static void run(GenxContext context) {
        LocalMemory local = new LocalMemory(context);
        local.reserve();
        MemoryLowering lowering = new MemoryLowering(
                context, local.isUsed() || Kernel.of(context.module()).stream().anyMatch(Kernel::statesLocalMemory));
        local.run();
        context.pass().droppingSpentIntrinsics(() -> {
            ConstantTables.run(context);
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
            case ADDRSPACECAST ->
                context.replace(
                        at,
                        "a generic pointer is an address, or an offset with a tag",
                        b -> pointer(b, cast(b, at), type));
            case ICMP -> {
                if (!at.operand(0).scalarType().isPointer()) return;
                Value x = at.operand(0);
                context.replace(
                        at, "compare addresses", b -> b.compare(at.condition(), exact(b, x), exact(b, at.operand(1))));
            }
            case SELECT -> {
                if (type.scalar().isPointer()) context.replace(at, "select an address", b -> select(b, at));
            }
            case LOAD, STORE, ATOMICRMW, CMPXCHG -> {
                if (!isGlobal(at.pointer().type())
                        && !AddressSpaces.isLocal(at.pointer().type()))
                    throw Rejection.unsupported(
                            "cannot " + at.opcode() + " in address space "
                                    + at.pointer().type().addressSpace(),
                            "GenX has the address spaces 0 to 4");
                if (at.isAtomic()) accessAtomically(at);
                else access(at);
            }
            case FENCE -> {
                new Atomics(context, hasLocalMemory)
                        .fence(
                                context.pass().before(at, "order memory accesses"),
                                at.access().scope());
                at.erase();
            }
            default -> {
                if (Calls.is(at, "llvm.genx.svm.block.ld.unaligned")
                        && !requireNonNull(context.callOf(at)).op().fromUser())
                    context.replace(
                            at,
                            "gather an unaligned block",
                            b -> new Messages(b, context.platform(), wideAddress(b, at.operand(0)), type, 4)
                                    .load(type, false));
            }
        }
    }

    /** Null stays null. */
    private Value cast(IrBuilder b, Instruction cast) {
        Type from = cast.operand(0).type();
        Type to = cast.type();
        if (isGlobal(from) && isGlobal(to)) return exact(b, cast.operand(0));
        Type generic = AddressSpaces.isLocal(from) ? to : from;
        if (generic.addressSpace() != AddressSpaces.GENERIC
                || AddressSpaces.isLocal(from) == AddressSpaces.isLocal(to)
                || inMemory(generic).scalarBits() != Long.SIZE)
            throw Rejection.unsupported(
                    "cannot cast " + from + " to " + to,
                    "local memory is reached by its own pointers, and by generic ones of 64 bits");
        Value offset = b.resize(integer(b, cast.operand(0)), to.withScalar(IntType.I32), false);
        if (AddressSpaces.isLocal(to)) return offset;
        Value tag = b.select(
                b.compare(Condition.EQ, offset, 0),
                Constant.zero(offset.type()),
                Constant.integer(offset.type(), LocalMemory.TAG >> Integer.SIZE));
        return new Halves(offset, tag).join(b, to.withScalar(IntType.I64));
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

    /** An address of 64 bits, or in local memory an offset of 32. */
    private Value place(IrBuilder b, Instruction access) {
        return AddressSpaces.isLocal(access.pointer().type())
                ? b.resize(integer(b, access.pointer()), IntType.I32, false)
                : wideAddress(b, access.pointer());
    }

    /** A load adds nothing, and a store is an exchange. */
    private void accessAtomically(Instruction access) {
        IrBuilder b = context.pass().before(access, "an atomic message of one lane");
        Type type = access.accessedType();
        Type bits = new IntType((int) inMemory(type).bits());
        List<Value> operands = access.operands().stream()
                .filter(operand -> !access.is(Opcode.LOAD))
                .skip(access.is(Opcode.STORE) ? 0 : 1)
                .limit(access.is(Opcode.CMPXCHG) ? 2 : 1)
                .map(operand -> b.bitcast(exact(b, operand), bits))
                .toList();
        String operation = switch (access.opcode()) {
            case LOAD -> "or";
            case STORE -> "xchg";
            case CMPXCHG -> "cmpxchg";
            default -> access.access().operation();
        };
        Value old = new Atomics(context, hasLocalMemory)
                .update(
                        b,
                        access,
                        operation,
                        place(b, access),
                        operands.isEmpty() ? List.of(Constant.zero(bits)) : operands);
        if (access.is(Opcode.STORE)) {
            access.erase();
            return;
        }
        Value result = type.isPointer() ? pointer(b, old, type) : b.bitcast(old, type);
        if (access.is(Opcode.CMPXCHG))
            Members.replace(b, access, member -> member == 0 ? result : b.compare(Condition.EQ, old, operands.get(0)));
        else access.replaceWith(result);
    }

    private void access(Instruction access) {
        Type type = inMemory(access.accessedType());
        if (!Elements.isData(type)) throw Rejection.unsupported("cannot " + access.opcode() + " " + type);
        IrBuilder b = context.pass()
                .before(
                        access,
                        AddressSpaces.isLocal(access.pointer().type())
                                ? "reach local memory by its surface"
                                : "reach global memory by SVM");
        Messages messages = new Messages(
                b, context.platform(), place(b, access), type, access.access().alignment());
        if (access.is(Opcode.STORE)) {
            messages.store(exact(b, access.operand(0)));
            access.erase();
        } else {
            Value loaded = messages.load(type, access.has(Flag.VOLATILE));
            access.replaceWith(type.equals(access.type()) ? loaded : pointer(b, loaded, access.type()));
        }
    }
}
