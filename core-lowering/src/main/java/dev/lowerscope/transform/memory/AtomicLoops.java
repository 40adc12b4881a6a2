package dev.lowerscope.transform.memory;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Members;
import dev.lowerscope.transform.flow.Branching;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An {@code atomicrmw} that a target has no instruction for becomes a loop around a {@code cmpxchg} of its bits. */
public final class AtomicLoops {
    private static final String RULE = "compare and exchange until it holds";
    private static final String RELAXED = "monotonic";
    private static final Set<Long> NARROW = Set.of(8L, 16L);

    private AtomicLoops() {}

    /** Run it before intrinsics are expanded, since it may call some. */
    public static void run(PassContext context, Predicate<Instruction> wanted) {
        List<Instruction> atomics = context.module().instructions(Opcode.ATOMICRMW);
        context.forEachBackwards(
                atomics.stream().filter(wanted).toList(), atomic -> expand(context, atomic, Word.of(context, atomic)));
    }

    /** The same for each atomic access of fewer than 32 bits, on the aligned word that holds it. The word's other bytes keep their values. */
    public static void widen(PassContext context) {
        List<Instruction> narrow =
                context.module().instructions(Opcode.LOAD, Opcode.STORE, Opcode.ATOMICRMW, Opcode.CMPXCHG).stream()
                        .filter(access -> access.isAtomic()
                                && NARROW.contains(access.accessedType().bits()))
                        .toList();
        context.forEachBackwards(narrow, access -> expand(context, access, Word.around(context, access)));
    }

    /** The integer in memory that is exchanged, and how many bits into it the accessed value lies. Null if that is all of it. */
    private record Word(
            IntType type,
            Value pointer,
            long alignment,
            @Nullable Value shift) {
        static Word of(PassContext context, Instruction atomic) {
            if (atomic.type().bits() == 0) throw Rejection.unsupported("there is no atomicrmw of " + atomic.type());
            IntType bits = new IntType((int) atomic.type().bits());
            long stated = atomic.access().alignment();
            return new Word(
                    bits,
                    context.before(atomic, RULE).pointing(atomic.pointer(), bits),
                    stated > 0 ? stated : context.layout().storeSize(bits),
                    null);
        }

        static Word around(PassContext context, Instruction access) {
            long stated = access.access().alignment();
            if (stated > 0 && Byte.SIZE * stated < access.accessedType().bits())
                throw Rejection.unsupported("an atomic access must be aligned to its size");
            IrBuilder b = context.before(access, RULE);
            Value into = b.and(b.cast(Opcode.PTRTOINT, access.pointer(), IntType.I32), Integer.BYTES - 1);
            Value start = b.address(
                    Set.of(),
                    IntType.I8,
                    b.pointing(access.pointer(), IntType.I8),
                    List.of(b.sub(ConstantInt.i32(0), into)));
            return new Word(IntType.I32, b.pointing(start, IntType.I32), Integer.BYTES, b.mul(into, Byte.SIZE));
        }

        Instruction load(IrBuilder b, Instruction atomic, List<String> orderings) {
            Detail detail = new Detail.Access(alignment, "", atomic.access().scope(), orderings);
            return b.insert(
                    Opcode.LOAD,
                    atomic.is(Opcode.LOAD) ? atomic.flags() : Set.of(Flag.ATOMIC),
                    detail,
                    type,
                    List.of(pointer));
        }

        Value part(IrBuilder b, Value word, Type wanted) {
            Value low = shift == null ? word : b.binary(Opcode.LSHR, word, shift);
            return b.bitcast(b.resize(low, new IntType((int) wanted.bits()), false), wanted);
        }

        Value with(IrBuilder b, Value word, Value part) {
            IntType bits = new IntType((int) part.type().bits());
            Value fresh = b.resize(b.bitcast(part, bits), type, false);
            if (shift == null) return fresh;
            Value mask = b.binary(Opcode.SHL, Constant.integer(type, (1L << bits.bits()) - 1), shift);
            return b.or(b.and(word, b.xor(mask, -1)), b.binary(Opcode.SHL, fresh, shift));
        }
    }

    private static void expand(PassContext context, Instruction atomic, Word word) {
        Detail.Access access = atomic.access();
        Type type = atomic.accessedType();
        IrBuilder b = context.before(atomic, RULE);
        if (atomic.is(Opcode.LOAD)) {
            atomic.replaceWith(word.part(b, word.load(b, atomic, access.orderings()), type));
            return;
        }
        Update update = atomic.is(Opcode.CMPXCHG)
                ? (at, old, x) -> at.select(at.compare(Condition.EQ, old, x), atomic.operand(2), old)
                : update(atomic.is(Opcode.STORE) ? "xchg" : access.operation());
        Value operand = atomic.operand(atomic.is(Opcode.STORE) ? 0 : 1);
        Value first = word.load(b, atomic, List.of(RELAXED));
        Block head = atomic.block();
        Block loop = Branching.insertBlockBefore(atomic, ".retry", context.origin(atomic, RULE));

        b = context.before(loop.end(), atomic, RULE);
        Instruction expected = b.phi(word.type, List.of());
        Value old = word.part(b, expected, type);
        Value desired = word.with(b, expected, update.apply(b, old, operand));
        Detail ordered =
                new Detail.Access(word.alignment, "", access.scope(), List.of(strongest(access.orderings()), RELAXED));
        Set<Flag> flags = atomic.flags().contains(Flag.VOLATILE) ? Set.of(Flag.VOLATILE) : Set.of();
        Type pair = StructType.of(word.type, IntType.I1);
        Value exchange = b.insert(Opcode.CMPXCHG, flags, ordered, pair, List.of(word.pointer, expected, desired));
        expected.setOperands(List.of(first, head, b.extractValue(exchange, 0), loop));
        loop.end().setOperands(List.of(b.extractValue(exchange, 1), atomic.block(), loop));

        IrBuilder after = context.before(atomic, RULE);
        if (atomic.is(Opcode.STORE)) atomic.erase();
        else if (atomic.is(Opcode.CMPXCHG))
            Members.replace(after, atomic, member -> member == 0 ? old : after.compare(Condition.EQ, old, operand));
        else atomic.replaceWith(old);
    }

    /** The loop ends in an exchange that succeeds, so that must also order what a failed one would. */
    private static String strongest(List<String> orderings) {
        String first = orderings.get(0).equals("unordered") ? RELAXED : orderings.get(0);
        String last = orderings.get(orderings.size() - 1);
        if (last.equals("seq_cst") || (last.equals("acquire") && first.equals(RELAXED))) return last;
        return last.equals("acquire") && first.equals("release") ? "acq_rel" : first;
    }

    /** The new value, from the old one and the operand. */
    private interface Update {
        Value apply(IrBuilder b, Value old, Value x);
    }

    private static Update update(String operation) {
        return switch (operation) {
            case "xchg" -> (b, old, x) -> x;
            case "add", "sub", "and", "or", "xor", "fadd", "fsub" ->
                (b, old, x) -> b.binary(Opcode.valueOf(operation.toUpperCase(Locale.ROOT)), old, x);
            case "nand" -> (b, old, x) -> b.xor(b.and(old, x), -1);
            case "min", "max" -> intrinsic("s" + operation);
            case "umin", "umax" -> intrinsic(operation);
            case "fmin", "fmax" -> intrinsic(operation.substring(1) + "num");
            case "fminimum", "fmaximum", "fminimumnum", "fmaximumnum" -> intrinsic(operation.substring(1));
            case "usub_sat" -> intrinsic("usub.sat");
            case "usub_cond" -> (b, old, x) -> b.select(b.compare(Condition.UGE, old, x), b.sub(old, x), old);
            case "uinc_wrap" ->
                (b, old, x) -> b.select(b.compare(Condition.UGE, old, x), Constant.zero(x.type()), b.add(old, 1));
            // old - 1 wraps above any x where old is 0.
            case "udec_wrap" -> (b, old, x) -> b.intrinsic("llvm.umin", b.sub(old, 1), x);
            default -> throw Rejection.unsupported("atomicrmw " + operation + " is not lowered");
        };
    }

    private static Update intrinsic(String name) {
        return (b, old, x) -> b.intrinsic("llvm." + name, old, x);
    }
}
