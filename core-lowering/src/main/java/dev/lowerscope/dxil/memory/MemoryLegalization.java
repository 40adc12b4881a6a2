package dev.lowerscope.dxil.memory;

import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.memory.Initializers;
import dev.lowerscope.transform.memory.Offset;
import dev.lowerscope.transform.memory.Pointer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The pass {@code dxil-legalize-memory}. DXIL has no bytes in memory and no casts of pointers, so each access must meet a scalar of
 * its own type. An object where that is not so becomes one array: of the type that all its accesses have, or else of words.
 * Every byte stays where it was.
 */
public final class MemoryLegalization {
    private static final String RULE = "memory as one array";

    private final PassContext context;
    private final DataLayout layout;
    private final boolean exactShorts;

    private MemoryLegalization(PassContext context) {
        this.context = context;
        this.layout = context.layout();
        this.exactShorts = Memory.hasExactShorts(context.module());
    }

    public static void run(PassContext context) {
        MemoryLegalization pass = new MemoryLegalization(context);
        Map<Value, List<Instruction>> byBase = new LinkedHashMap<>();
        for (Instruction access : Addresses.accesses(context.module()))
            byBase.computeIfAbsent(pass.place(access).base(), unused -> new ArrayList<>())
                    .add(access);
        byBase.values().forEach(accesses -> context.forEach(accesses.subList(0, 1), first -> pass.legalize(accesses)));
    }

    private Pointer place(Instruction access) {
        return Pointer.of(access.pointer(), layout);
    }

    private void legalize(List<Instruction> accesses) {
        Pointer first = place(accesses.get(0));
        Type object = first.objectType();
        if (object == null || (first.base() instanceof GlobalVariable variable && !Memory.isOwn(variable))) {
            accesses.forEach(this::stepByElements);
            return;
        }
        if (isLegal(object) && accesses.stream().allMatch(access -> meetsItsType(access, object))) return;
        // What holds a pointer or a handle is refused elsewhere.
        if (accesses.stream().map(Instruction::accessedType).anyMatch(type -> type.bits() == 0 || type.isVector()))
            return;
        Type unit = unitFor(accesses);
        ArrayType array =
                new ArrayType(unit, DataLayout.alignUp(layout.size(object), layout.size(unit)) / layout.size(unit));
        Value base = first.base();
        if (base instanceof GlobalVariable variable)
            Memory.reshape(context, RULE, variable, array, (old, unused) -> Initializers.asArray(old, array, layout));
        else base = Memory.reshape(context, RULE, (Instruction) base, array);
        Value reshaped = base;
        context.forEach(accesses, access -> rewrite(access, reshaped, array));
    }

    private boolean isLegal(Type type) {
        return !type.holds(part -> !isLegalItself(part));
    }

    private boolean isLegalItself(Type type) {
        if (type.isAggregate()) return !(type instanceof ArrayType array && array.element() instanceof ArrayType);
        return type.equals(IntType.I16)
                ? exactShorts
                : !type.isVector() && Set.of(16L, 32L, 64L).contains(type.bits());
    }

    private boolean meetsItsType(Instruction access, Type object) {
        Path path = Path.of(object, place(access).offset(), layout);
        return path != null && path.staysInside() && path.target().equals(access.accessedType());
    }

    private long alignment(Instruction access) {
        long promised = access.access().alignment();
        return Addresses.alignment(
                place(access).offset(), 8, promised == 0 ? layout.size(access.accessedType()) : promised);
    }

    private Type unitFor(List<Instruction> accesses) {
        Type first = accesses.get(0).accessedType();
        if (isLegal(first)
                && accesses.stream().allMatch(access -> access.accessedType().equals(first) && isWhole(access, first)))
            return first;
        boolean wide = accesses.stream()
                .anyMatch(access -> isAtomic(access) && access.accessedType().bits() == 64);
        return wide ? IntType.I64 : IntType.I32;
    }

    private boolean isWhole(Instruction access, Type unit) {
        return access.accessedType().bits() == unit.bits() && alignment(access) * 8 >= unit.bits();
    }

    private static boolean isAtomic(Instruction access) {
        return !access.access().orderings().isEmpty();
    }

    private void rewrite(Instruction access, Value base, ArrayType array) {
        IrBuilder builder = context.before(access, RULE);
        Type unit = array.element();
        long size = layout.size(unit);
        Offset offset = place(access).offset();
        List<Value> operands = List.copyOf(access.operands());
        Function<Offset, Value> address =
                at -> builder.address(Set.of(), array, base, List.of(ConstantInt.i32(0), at.build(builder, size)));
        long alignment = alignment(access);
        if (isWhole(access, unit) && access.accessedType().equals(unit)) {
            access.setOperand(access.pointerIndex(), address.apply(offset));
        } else if (isAtomic(access)) {
            throw Rejection.unsupported("an atomic access to " + access.accessedType()
                    + " has no lowering in memory that is also used as " + unit);
        } else if (access.is(Opcode.LOAD)) {
            Function<Offset, Value> reader = at -> load(builder, access, unit, address.apply(at));
            access.replaceWith(new Units(builder, (IntType) unit).read(access.type(), offset, alignment, reader));
        } else {
            Units.Writer writer = (at, bits, mask) -> store(builder, access, address.apply(at), bits, mask);
            new Units(builder, (IntType) unit).write(access.operand(0), offset, alignment, writer);
            access.erase();
        }
        DeadCode.sweep(operands);
    }

    private Value load(IrBuilder builder, Instruction access, Type unit, Value address) {
        return builder.insert(
                Opcode.LOAD, access.flags(), Detail.Access.aligned(layout.size(unit)), unit, List.of(address));
    }

    /** Other threads may be writing the rest of a groupshared word. */
    private void store(IrBuilder builder, Instruction access, Value address, Value bits, @Nullable Value mask) {
        Type unit = bits.type();
        Value whole = bits;
        if (mask != null) {
            Value kept = builder.xor(mask, -1);
            if (Memory.isGroupShared(address)) {
                builder.insert(Opcode.ATOMICRMW, access.flags(), atomic("and", unit), unit, List.of(address, kept));
                builder.insert(Opcode.ATOMICRMW, access.flags(), atomic("or", unit), unit, List.of(address, bits));
                return;
            }
            Value old = load(builder, access, unit, address);
            whole = builder.or(builder.and(old, kept), bits);
        }
        Detail aligned = Detail.Access.aligned(layout.size(unit));
        builder.insert(Opcode.STORE, access.flags(), aligned, BasicType.VOID, List.of(whole, address));
    }

    private Detail atomic(String operation, Type unit) {
        return new Detail.Access(layout.size(unit), operation, null, List.of("seq_cst"));
    }

    /** What a parameter points to is not ours to retype, but its addresses need not count in bytes. */
    private void stepByElements(Instruction access) {
        Value old = access.pointer();
        Type type = access.accessedType();
        if (!Addresses.countsBytes(old) || !isLegal(type) || !isWhole(access, type)) return;
        IrBuilder builder = context.before(access, "count in elements");
        Pointer place = place(access);
        Value index = place.offset().build(builder, layout.size(type));
        access.setOperand(
                access.pointerIndex(),
                builder.address(Set.of(), type, builder.pointing(place.base(), type), List.of(index)));
        DeadCode.sweep(List.of(old));
    }
}
