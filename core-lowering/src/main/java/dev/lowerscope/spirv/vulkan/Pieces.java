package dev.lowerscope.spirv.vulkan;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.BasicType;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.ConstantInt;
import dev.lowerscope.ir.DataLayout;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IntType;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Type;
import dev.lowerscope.ir.Value;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Bits;
import dev.lowerscope.transform.Leaf;
import dev.lowerscope.transform.Members;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Cuts a load or a store that does not move exactly one member of its memory. */
final class Pieces {
    private static final String RULE = "access the memory by its own types";

    /** Gives a new load or store its address, from its distance to the whole's. */
    interface Placer {
        void place(Instruction piece, long offset);
    }

    private Pieces() {}

    private static IrBuilder builderFor(PassContext context, Instruction access) {
        if (Set.of(Opcode.ATOMICRMW, Opcode.CMPXCHG).contains(access.opcode()) || access.has(Flag.ATOMIC))
            throw new Rejection(
                    Kind.UNSUPPORTED, "in Vulkan an atomic must have the type of the memory that it accesses");
        return context.before(access, RULE);
    }

    private static Instruction piece(IrBuilder builder, Instruction access, Type type, Supplier<Value> stored) {
        boolean load = access.is(Opcode.LOAD);
        return builder.insert(
                access.opcode(),
                access.flags(),
                Detail.Access.aligned(1),
                load ? type : BasicType.VOID,
                load ? List.of(access.pointer()) : List.of(stored.get(), access.pointer()));
    }

    private static void finish(Instruction access, Value loaded) {
        if (access.is(Opcode.LOAD)) access.replaceWith(loaded);
        else access.erase();
    }

    static void byMember(PassContext context, Instruction access, Placer placer) {
        IrBuilder builder = builderFor(context, access);
        Type type = access.accessedType();
        if (type.memberCount() > Leaf.LIMIT) throw Leaf.tooMany();
        Map<Instruction, Long> pieces = new LinkedHashMap<>();
        Value whole = Constant.poison(type);
        for (int i = 0; i < type.memberCount(); i++) {
            int index = i;
            Type member = requireNonNull(type.member(i));
            if (DataLayout.isPadding(member)) continue;
            Instruction piece = piece(
                    builder,
                    access,
                    member,
                    () -> type.isAggregate()
                            ? builder.extractValue(access.operand(0), index)
                            : Members.lane(builder, access.operand(0), index));
            pieces.put(piece, context.layout().offset(type, i));
            if (access.is(Opcode.LOAD))
                whole = type.isAggregate()
                        ? builder.insertValue(whole, piece, i)
                        : builder.insertElement(whole, piece, ConstantInt.i32(i));
        }
        finish(access, whole);
        pieces.forEach(placer::place);
    }

    static void byHalves(PassContext context, Instruction access, Placer placer) {
        IrBuilder builder = builderFor(context, access);
        Type type = requireBits(access.accessedType());
        Type half = new IntType((int) type.bits() / 2);
        List<Instruction> halves = IntStream.range(0, 2)
                .mapToObj(i -> piece(
                        builder,
                        access,
                        half,
                        () -> Bits.slice(builder, unused -> access.operand(0), type, i * half.bits(), half)))
                .toList();
        finish(access, access.is(Opcode.LOAD) ? Bits.slice(builder, halves::get, half, 0, type) : access);
        for (int i = 0; i < 2; i++) placer.place(halves.get(i), i * half.bits() / Byte.SIZE);
    }

    /** An access to some or all bytes of one scalar. Writing some means writing all, which would race in memory that is {@code shared}. */
    static void within(
            PassContext context, Instruction access, Value address, Type held, long firstByte, boolean shared) {
        IrBuilder builder = builderFor(context, access);
        Type type = requireBits(access.accessedType());
        long first = firstByte * Byte.SIZE;
        requireBits(held);
        if (access.is(Opcode.LOAD)) {
            Value whole = builder.load(held, address, 1);
            access.replaceWith(Bits.slice(builder, unused -> whole, held, first, type));
            return;
        }
        Value stored = access.operand(0);
        if (type.bits() < held.bits()) {
            if (shared)
                throw new Rejection(
                        Kind.UNSUPPORTED,
                        "this writes part of a " + held
                                + " that other threads can see, and Vulkan can write only all of it",
                        "access the memory by its own type");
            Value kept = builder.binary(
                    Opcode.AND,
                    Bits.of(builder, builder.load(held, address, 1)),
                    ~(((1L << type.bits()) - 1) << first));
            stored = builder.binary(
                    Opcode.OR,
                    kept,
                    builder.binary(Opcode.SHL, builder.resize(Bits.of(builder, stored), kept.type(), false), first));
        }
        builder.store(builder.cast(Opcode.BITCAST, stored, held), address, 1);
        access.erase();
    }

    static boolean isBoolAndInteger(Type a, Type b) {
        return a instanceof IntType && b instanceof IntType && Math.min(a.bits(), b.bits()) == 1;
    }

    /** Clang keeps one bool now as an {@code i1} and now as an {@code i32}. */
    static void asBool(PassContext context, Instruction access, Value address, Type held) {
        IrBuilder builder = builderFor(context, access);
        if (access.is(Opcode.STORE)) builder.store(convertBool(builder, access.operand(0), held), address, 1);
        finish(
                access,
                access.is(Opcode.LOAD) ? convertBool(builder, builder.load(held, address, 1), access.type()) : access);
    }

    private static Value convertBool(IrBuilder builder, Value value, Type type) {
        return type.bits() == 1
                ? builder.compare(Condition.NE, builder.binary(Opcode.AND, value, 1), 0)
                : builder.select(value, Constant.integer(type, 1), Constant.zero(type));
    }

    /** Clang moves three lanes as four, and copies structs with their gaps. */
    static void dropInPadding(Instruction access) {
        if (!access.is(Opcode.LOAD) && !access.is(Opcode.STORE))
            throw new Rejection(Kind.UNSUPPORTED, "this address lies between or beyond the members of its variable");
        finish(access, Constant.undef(access.accessedType()));
    }

    private static Type requireBits(Type scalar) {
        if (scalar.bits() < Byte.SIZE)
            throw new Rejection(Kind.UNSUPPORTED, "Vulkan cannot view " + scalar + " as another type");
        return scalar;
    }
}
