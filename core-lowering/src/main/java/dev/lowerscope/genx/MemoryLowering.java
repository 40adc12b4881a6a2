package dev.lowerscope.genx;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.ArrayType;
import dev.lowerscope.ir.BasicType;
import dev.lowerscope.ir.Blank;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantInt;
import dev.lowerscope.ir.DataLayout;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IntType;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.PointerType;
import dev.lowerscope.ir.StructType;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.VectorType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** The pass {@code genx-load-store-lowering}: addresses become 64-bit integers, and global memory is reached by SVM messages. */
final class MemoryLowering {
    private static final int OWORD = 16;
    private static final int LARGEST_BLOCK = 8 * OWORD;
    private static final int MOST_SCATTERED = 16;

    /** Global, constant and generic. */
    private static final Set<Integer> GLOBAL_SPACES = Set.of(1, 2, 4);

    private final GenxContext context;

    private MemoryLowering(GenxContext context) {
        this.context = context;
    }

    static void run(GenxContext context) {
        context.rewrite(new MemoryLowering(context)::lower);
    }

    private void lower(Instruction at) {
        Type type = at.type();
        switch (at.opcode()) {
            case GETELEMENTPTR ->
                context.replace(at, "compute an address", b -> b.cast(Opcode.INTTOPTR, address(b, at), type));
            case PTRTOINT -> {
                if (type.scalar().bits() != 64)
                    context.replace(
                            at, "an address has 64 bits", b -> b.resize(integer(b, at.operand(0)), type, false));
            }
            case INTTOPTR -> {
                if (at.operand(0).type().scalar().bits() != 64)
                    context.replace(
                            at,
                            "an address has 64 bits",
                            b -> b.cast(
                                    Opcode.INTTOPTR,
                                    b.resize(at.operand(0), type.withScalar(IntType.I64), false),
                                    type));
            }
            case ICMP -> {
                if (at.operand(0).type().scalar() instanceof PointerType)
                    context.replace(
                            at,
                            "compare addresses",
                            b -> b.compare(at.condition(), integer(b, at.operand(0)), integer(b, at.operand(1))));
            }
            case SELECT -> {
                if (type.scalar() instanceof PointerType)
                    context.replace(
                            at,
                            "select an address",
                            b -> b.cast(
                                    Opcode.INTTOPTR,
                                    b.select(at.operand(0), integer(b, at.operand(1)), integer(b, at.operand(2))),
                                    type));
            }
            case LOAD, STORE -> access(at);
            default -> {}
        }
    }

    private static Value integer(IrBuilder b, Value pointer) {
        Type type = pointer.type().withScalar(IntType.I64);
        if (pointer instanceof Blank blank) return blank.as(type);
        if (pointer instanceof Instruction cast
                && cast.is(Opcode.INTTOPTR)
                && cast.operand(0).type().equals(type)) return cast.operand(0);
        return b.cast(Opcode.PTRTOINT, pointer, type);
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
                sum = b.binary(
                        Opcode.ADD,
                        sum,
                        layout.stride(outer) == 1 ? steps : b.binary(Opcode.MUL, steps, layout.stride(outer)));
            }
            outer = requireNonNull(outer.member(outer instanceof StructType ? known.orElse(0) : 0));
        }
        return constant == 0 ? sum : b.binary(Opcode.ADD, sum, constant);
    }

    private void access(Instruction access) {
        Type type = access.accessedType();
        int space = ((PointerType) access.pointer().type()).addressSpace();
        if (!GLOBAL_SPACES.contains(space))
            throw new Rejection(
                    Kind.UNSUPPORTED,
                    "cannot " + access.opcode() + " in address space " + space,
                    "pointers reach global memory, in address space 1, 2 or 4; keep private data in vectors, and reach local memory with an intrinsic");
        if (access.has(Flag.ATOMIC)
                || type.isAggregate()
                || Elements.isPredicate(type)
                || Integer.bitCount(Elements.bytes(type)) != 1)
            throw new Rejection(
                    Kind.UNSUPPORTED,
                    "cannot " + access.opcode() + (access.has(Flag.ATOMIC) ? " atomically" : " " + type));
        IrBuilder b = context.pass().before(access, "reach global memory by SVM");
        Value base = integer(b, access.pointer());
        int size = Elements.totalBytes(type);
        int unit = size % 4 == 0 && access.access().alignment() >= 4 ? 4 : 1;
        Type flat = new VectorType(new IntType(unit * 8), size / unit);
        boolean load = access.is(Opcode.LOAD);
        Value data = load
                ? Constant.undef(flat)
                : Calls.reinterpret(
                        b,
                        type.scalar() instanceof PointerType ? integer(b, access.operand(0)) : access.operand(0),
                        flat);
        for (int done = 0, bytes; done < size; done += bytes) {
            boolean block = size - done >= OWORD && access.access().alignment() >= (load ? 4 : OWORD) && unit == 4;
            bytes = Integer.highestOneBit(Math.min(size - done, block ? LARGEST_BLOCK : MOST_SCATTERED * unit));
            Value address = done == 0 ? base : b.binary(Opcode.ADD, base, done);
            Region part = Region.strided(flat, done / unit, bytes / unit, 1);
            Type partType = new VectorType(flat.scalar(), part.lanes());
            if (load) {
                String name = access.access().alignment() < OWORD ? "svm.block.ld.unaligned" : "svm.block.ld";
                Value loaded = block ? Calls.mixed(b, name, partType, address) : gather(b, address, partType);
                data = part.isAllOf(flat) ? loaded : Calls.write(b, data, loaded, part);
            } else if (block) {
                Calls.call(
                        b,
                        "svm.block.st",
                        BasicType.VOID,
                        List.of(address, Calls.read(b, data, part)),
                        IntType.I64,
                        partType);
            } else scatter(b, address, Calls.read(b, data, part));
        }
        if (!load) access.erase();
        else if (type.scalar() instanceof PointerType)
            access.replaceWith(b.cast(Opcode.INTTOPTR, Calls.reinterpret(b, data, type.withScalar(IntType.I64)), type));
        else access.replaceWith(Calls.reinterpret(b, data, type));
    }

    private static Value gather(IrBuilder b, Value address, Type type) {
        Type padded = padded(type);
        List<Value> arguments = scattered(b, address, type, Constant.undef(padded));
        Value gathered = Calls.call(
                b,
                "svm.gather",
                padded,
                arguments,
                padded,
                arguments.get(0).type(),
                arguments.get(2).type());
        return Calls.read(b, gathered, Region.strided(type, 0, type.lanes(), padded.lanes() / type.lanes()));
    }

    private static void scatter(IrBuilder b, Value address, Value data) {
        Type type = data.type();
        Type padded = padded(type);
        Value payload = padded.equals(type)
                ? data
                : Calls.write(b, Constant.undef(padded), data, Region.strided(type, 0, type.lanes(), 4));
        List<Value> arguments = scattered(b, address, type, payload);
        Calls.call(
                b,
                "svm.scatter",
                BasicType.VOID,
                arguments,
                arguments.get(0).type(),
                arguments.get(2).type(),
                padded);
    }

    /** A scattered message gives each lane four bytes, even if it moves only one. */
    private static Type padded(Type type) {
        return new VectorType(type.scalar(), type.lanes() * 4 / Elements.bytes(type));
    }

    private static List<Value> scattered(IrBuilder b, Value address, Type type, Value data) {
        Type addresses = type.withScalar(IntType.I64);
        Value each = Calls.spread(b, address, addresses);
        if (type.lanes() > 1)
            each = b.binary(
                    Opcode.ADD,
                    each,
                    Constants.of(addresses, lane -> ConstantInt.i64((long) lane * Elements.bytes(type))));
        return List.of(Constant.integer(type.withScalar(IntType.I1), 1), ConstantInt.i32(0), each, data);
    }
}
