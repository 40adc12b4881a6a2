package dev.lowerscope.transform.memory;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Bits;
import dev.lowerscope.transform.Members;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Loads and stores of types whose bits do not fill a machine's word. They touch exactly the value's bytes. */
public final class OddAccesses {
    private OddAccesses() {}

    /** A vector's lanes are packed bit by bit, so one of {@code i1} or {@code i24} is moved as one integer. */
    public static void packLanes(PassContext context, Function function) {
        packLanes(context, function, access -> true);
    }

    public static void packLanes(PassContext context, Function function, Predicate<Instruction> wanted) {
        Predicate<Type> isPacked = type -> type.isVector()
                && type.scalar() instanceof IntType lane
                && (lane.width() < Byte.SIZE || Integer.bitCount(lane.width()) > 1);
        forEachAccess(context, function, isPacked, access -> {
            if (!wanted.test(access)) return;
            IrBuilder b = context.before(access, "move packed lanes as an integer");
            Type type = access.accessedType();
            Type integer = new IntType(Bits.countLanes(type) * (int) type.scalarBits());
            if (access.is(Opcode.STORE)) {
                store(b, access, b.bitcast(access.operand(0), integer), 0);
                access.erase();
            } else {
                access.replaceWith(b.bitcast(load(b, access, integer, 0), type));
            }
        });
    }

    /** An {@code i1} has a byte to itself. */
    public static void widenBools(PassContext context, Function function, Predicate<Instruction> wanted) {
        forEachAccess(context, function, IntType.I1::equals, access -> {
            if (wanted.test(access)) moveInPieces(context, access, IntType.I8);
        });
    }

    /** Moves the vectors that are {@code wanted} lane by lane. Their lanes must not be packed. */
    public static void splitLanes(PassContext context, Function function, Predicate<Type> wanted) {
        forEachAccess(context, function, type -> type.isVector() && wanted.test(type), access -> {
            IrBuilder b = context.before(access, "move lane by lane");
            Type type = access.accessedType();
            List<Value> lanes = new ArrayList<>();
            for (int lane = 0; lane < Bits.countLanes(type); lane++) {
                long offset = context.layout().offset(type, lane);
                if (access.is(Opcode.STORE)) store(b, access, Members.lane(b, access.operand(0), lane), offset);
                else lanes.add(load(b, access, type.scalar(), offset));
            }
            if (access.is(Opcode.STORE)) access.erase();
            else access.replaceWith(b.gather(type, lanes));
        });
    }

    /** Moves the integers that are {@code wanted} in pieces of 1, 2, 4 or 8 bytes, none wider than {@code widest}. */
    public static void split(PassContext context, Function function, Predicate<Type> wanted, IntType widest) {
        Predicate<Type> isSplit = type -> type.isInteger() && wanted.test(type);
        forEachAccess(context, function, isSplit, access -> moveInPieces(context, access, widest));
    }

    private static void moveInPieces(PassContext context, Instruction access, IntType widest) {
        IrBuilder b = context.before(access, "move an odd width in pieces");
        Type type = access.accessedType();
        long size = context.layout().storeSize(type);
        Value whole = access.is(Opcode.STORE) ? access.operand(0) : null;
        for (long at = 0; at < size; ) {
            IntType piece = new IntType((int) Math.min(widest.bits(), Byte.SIZE * Long.highestOneBit(size - at)));
            if (access.is(Opcode.STORE)) {
                store(b, access, b.resize(shift(b, Opcode.LSHR, access.operand(0), at), piece, false), at);
            } else {
                Value placed = shift(b, Opcode.SHL, b.resize(load(b, access, piece, at), type, false), at);
                whole = whole == null ? placed : b.or(whole, placed);
            }
            at += piece.width() / Byte.SIZE;
        }
        if (access.is(Opcode.STORE)) access.erase();
        else access.replaceWith(requireNonNull(whole));
    }

    private static Value shift(IrBuilder b, Opcode opcode, Value x, long bytes) {
        return bytes == 0 ? x : b.binary(opcode, x, Byte.SIZE * bytes);
    }

    private static void forEachAccess(
            PassContext context, Function function, Predicate<Type> wanted, Consumer<Instruction> rewrite) {
        if (!function.mayMention(wanted)) return;
        context.forEach(function.instructions(Opcode.LOAD, Opcode.STORE), access -> {
            if (!wanted.test(access.accessedType())) return;
            if (access.has(Flag.ATOMIC))
                throw Rejection.unsupported("there is no atomic " + access.opcode() + " of " + access.accessedType());
            stateAlignment(context, access);
            rewrite.accept(access);
        });
    }

    /** An alignment that is not written is that of the type, which the pieces of an access no longer have. */
    public static void stateAlignment(PassContext context, Instruction access) {
        if (access.access().alignment() == 0)
            access.setDetail(access.access().withAlignment(context.layout().alignment(access.accessedType())));
    }

    /** Reads a piece of what {@code whole} accesses, in the same way: volatile if that is. */
    public static Value load(IrBuilder b, Instruction whole, Type type, long offset) {
        return b.insert(Opcode.LOAD, whole.flags(), at(whole, offset), type, List.of(address(b, whole, type, offset)));
    }

    /** Writes a piece of what {@code whole} accesses, in the same way. */
    public static void store(IrBuilder b, Instruction whole, Value value, long offset) {
        List<Value> operands = List.of(value, address(b, whole, value.type(), offset));
        b.insert(Opcode.STORE, whole.flags(), at(whole, offset), BasicType.VOID, operands);
    }

    private static Value address(IrBuilder b, Instruction whole, Type type, long offset) {
        return b.pointing(b.offset(whole.pointer(), offset), type);
    }

    private static Detail at(Instruction whole, long offset) {
        return whole.access()
                .withAlignment(DataLayout.commonAlignment(whole.access().alignment(), offset));
    }
}
