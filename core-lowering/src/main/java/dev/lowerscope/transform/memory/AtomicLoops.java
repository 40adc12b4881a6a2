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
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.flow.Branching;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** An {@code atomicrmw} that a target has no instruction for becomes a loop around a {@code cmpxchg} of its bits. */
public final class AtomicLoops {
    private static final String RULE = "compare and exchange until it holds";
    private static final String RELAXED = "monotonic";

    private AtomicLoops() {}

    /** Run it before intrinsics are expanded, since it may call some. */
    public static void run(PassContext context, Predicate<Instruction> wanted) {
        List<Instruction> atomics = context.module().instructions(Opcode.ATOMICRMW);
        context.forEachBackwards(atomics.stream().filter(wanted).toList(), atomic -> expand(context, atomic));
    }

    private static void expand(PassContext context, Instruction atomic) {
        Detail.Access access = atomic.access();
        if (atomic.type().bits() == 0) throw Rejection.unsupported("there is no atomicrmw of " + atomic.type());
        Update update = update(access.operation());
        IntType bits = new IntType((int) atomic.type().bits());
        long alignment =
                access.alignment() > 0 ? access.alignment() : context.layout().storeSize(bits);
        IrBuilder b = context.before(atomic, RULE);
        Value pointer = b.pointing(atomic.pointer(), bits);
        Detail relaxed = new Detail.Access(alignment, "", access.scope(), List.of(RELAXED));
        Value first = b.insert(Opcode.LOAD, Set.of(Flag.ATOMIC), relaxed, bits, List.of(pointer));
        Block head = atomic.block();
        Block loop = Branching.insertBlockBefore(atomic, ".retry", context.origin(atomic, RULE));
        b = context.before(loop.end(), atomic, RULE);
        Instruction expected = b.phi(bits, List.of());
        Value old = b.bitcast(expected, atomic.type());
        Value desired = b.bitcast(update.apply(b, old, atomic.operand(1)), bits);
        List<String> orderings = List.of(access.orderings().get(0), RELAXED);
        Detail ordered = new Detail.Access(alignment, "", access.scope(), orderings);
        Type pair = StructType.of(bits, IntType.I1);
        Value exchange = b.insert(Opcode.CMPXCHG, atomic.flags(), ordered, pair, List.of(pointer, expected, desired));
        expected.setOperands(List.of(first, head, b.extractValue(exchange, 0), loop));
        loop.end().setOperands(List.of(b.extractValue(exchange, 1), atomic.block(), loop));
        atomic.replaceWith(old);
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
