package dev.lowerscope.spirv.vulkan;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Bits;
import dev.lowerscope.transform.Members;
import dev.lowerscope.transform.memory.Leaf;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts a load or a store that does not move exactly one member of its memory. */
final class Pieces {
    private static final String RULE = "access the memory by its own types";

    /** Gives a new load or store its address, from its distance to the whole's. */
    interface Placer {
        void place(Instruction piece, long offset);
    }

    private Pieces() {}

    private static IrBuilder builderFor(PassContext context, Instruction access) {
        if (access.isAtomic())
            throw Rejection.unsupported("in Vulkan an atomic must have the type of the memory that it accesses");
        return context.before(access, RULE);
    }

    /** An access like another, volatile if that is. {@code stored} is null for a load. */
    private static Instruction like(
            IrBuilder builder, Instruction access, Type type, Value address, long offset, @Nullable Value stored) {
        long alignment = DataLayout.commonAlignment(Math.max(1, access.access().alignment()), offset);
        Detail detail = access.access().withAlignment(alignment);
        return stored == null
                ? builder.insert(Opcode.LOAD, access.flags(), detail, type, List.of(address))
                : builder.insert(Opcode.STORE, access.flags(), detail, BasicType.VOID, List.of(stored, address));
    }

    private static Instruction piece(
            IrBuilder builder, Instruction access, Type type, long offset, Supplier<Value> stored) {
        return like(builder, access, type, access.pointer(), offset, access.is(Opcode.LOAD) ? null : stored.get());
    }

    private static void finish(Instruction access, Supplier<Value> loaded) {
        if (access.is(Opcode.LOAD)) access.replaceWith(loaded.get());
        else access.erase();
    }

    /** {@code together} tells how many lanes of a vector, from one on, are to move as one integer. */
    static void byMember(PassContext context, Instruction access, IntUnaryOperator together, Placer placer) {
        IrBuilder builder = builderFor(context, access);
        Type type = access.accessedType();
        if (type.memberCount() > Leaf.LIMIT) throw Leaf.tooMany();
        if (type.isVector()) requireBytes(type.scalar());
        Map<Instruction, Long> pieces = new LinkedHashMap<>();
        Value whole = Constant.poison(type);
        for (int i = 0, count; i < type.memberCount(); i += count) {
            int first = i;
            Type member = requireNonNull(type.member(i));
            count = type.isAggregate() ? 1 : together.applyAsInt(i);
            if (BufferLayout.isVacant(member)) continue;
            Type moved = count == 1 ? member : new IntType((int) member.bits() * count);
            long offset = context.layout().offset(type, i);
            Instruction piece = piece(builder, access, moved, offset, () -> {
                if (type.isAggregate()) return builder.extractValue(access.operand(0), first);
                IntFunction<Value> lanes = lane -> Members.lane(builder, access.operand(0), first + lane);
                return moved.equals(member) ? lanes.apply(0) : Bits.slice(builder, lanes, member, 0, moved);
            });
            pieces.put(piece, offset);
            for (int k = 0; k < count && access.is(Opcode.LOAD); k++) {
                Value part =
                        count == 1 ? piece : Bits.slice(builder, unused -> piece, moved, k * member.bits(), member);
                whole = type.isAggregate()
                        ? builder.insertValue(whole, part, i)
                        : builder.insertElement(whole, part, ConstantInt.i32(i + k));
            }
        }
        Value loaded = whole;
        finish(access, () -> loaded);
        pieces.forEach(placer::place);
    }

    static void byHalves(PassContext context, Instruction access, Placer placer) {
        IrBuilder builder = builderFor(context, access);
        Type type = requireBytes(access.accessedType());
        Type half = requireBytes(new IntType((int) type.bits() / 2));
        long bytes = half.bits() / Byte.SIZE;
        List<Instruction> halves = IntStream.range(0, 2)
                .mapToObj(i -> piece(
                        builder,
                        access,
                        half,
                        i * bytes,
                        () -> Bits.slice(builder, unused -> access.operand(0), type, i * half.bits(), half)))
                .toList();
        finish(access, () -> Bits.slice(builder, halves::get, half, 0, type));
        for (int i = 0; i < 2; i++) placer.place(halves.get(i), i * bytes);
    }

    /** An access to some or all bytes of the scalar that {@code at} has come to, which lies at the address. */
    static void within(PassContext context, Instruction access, Value address, Descent at, boolean shared) {
        Type held = requireBytes(at.type());
        Type type = access.accessedType();
        boolean whole = type.bits() == held.bits();
        boolean onlyMoves = access.is(Opcode.LOAD) || access.is(Opcode.STORE);
        IrBuilder builder = whole && onlyMoves ? context.before(access, RULE) : builderFor(context, access);
        Type word = new IntType((int) held.bits());
        Value shift = builder.resize(at.offset().times(Byte.SIZE).build(builder, 1), word, false);
        if (access.is(Opcode.LOAD)) {
            Value found = like(builder, access, held, address, 0, null);
            Value bits = shift.asIndex() == 0 ? found : builder.lshr(Bits.of(builder, found), shift);
            access.replaceWith(
                    whole ? builder.bitcast(found, type) : Bits.slice(builder, unused -> bits, word, 0, type));
            return;
        }
        if (whole) {
            like(builder, access, held, address, 0, builder.bitcast(access.operand(0), held));
        } else {
            long ones = (1L << (Byte.SIZE * context.layout().storeSize(type))) - 1;
            Value kept = builder.xor(builder.shl(Constant.integer(word, ones), shift), -1);
            Value given = builder.resize(Bits.of(builder, access.operand(0)), word, false);
            writePart(builder, access, address, held, kept, builder.shl(given, shift), shared);
        }
        access.erase();
    }

    /** In shared memory, other threads may be writing the other bytes at the same time. */
    private static void writePart(
            IrBuilder builder, Instruction store, Value address, Type held, Value kept, Value given, boolean shared) {
        if (!shared) {
            Value old = Bits.of(builder, like(builder, store, held, address, 0, null));
            Value merged = builder.or(builder.and(old, kept), given);
            like(builder, store, held, address, 0, builder.bitcast(merged, held));
        } else if (held.isInteger() && held.bits() >= Integer.SIZE) {
            builder.atomic("and", address, kept);
            builder.atomic("or", address, given);
        } else {
            throw Rejection.unsupported(
                    "this writes part of a " + held
                            + " that other threads can see, and Vulkan can write only all of it",
                    "access the memory by its own type");
        }
    }

    static boolean isBool(Type held, Type accessed) {
        return held.equals(IntType.I1) && accessed.isInteger();
    }

    /** Clang keeps one bool now as an {@code i1} and now as an {@code i32}. */
    static void asBool(PassContext context, Instruction access, Value address) {
        IrBuilder builder = builderFor(context, access);
        Value stored = access.is(Opcode.LOAD) ? null : builder.resize(access.operand(0), IntType.I1, false);
        Instruction moved = like(builder, access, IntType.I1, address, 0, stored);
        finish(access, () -> builder.resize(moved, access.type(), false));
    }

    static Type requireBytes(Type scalar) {
        if (scalar.bits() < Byte.SIZE) throw Rejection.unsupported("Vulkan cannot view " + scalar + " as another type");
        return scalar;
    }
}
