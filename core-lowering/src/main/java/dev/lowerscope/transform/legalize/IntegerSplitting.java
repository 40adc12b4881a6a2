package dev.lowerscope.transform.legalize;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Bits;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.Operands;
import dev.lowerscope.transform.expand.ConstrainedCall;
import dev.lowerscope.transform.expand.Expander;
import dev.lowerscope.transform.memory.OddAccesses;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Computes with integers of more than 64 bits in {@link Limbs}. The optimizer makes them of ordinary source: {@code i65} for
 * a loop's sum, {@code i96} for a small struct. The spare bits of the top limb hold anything, as in {@link IntegerWidening}.
 */
public final class IntegerSplitting {
    /** The code for a product grows with the square of the width. */
    private static final int WIDEST = 1024;

    private static final String RULE = "split a wide integer";
    private static final Set<String> ON_LIMBS = Set.of("llvm.ctpop", "llvm.ctlz", "llvm.bitreverse");

    private final PassContext context;
    private final IntType limb;
    private final Map<Value, List<Value>> split = new HashMap<>();

    private IntegerSplitting(PassContext context, IntType limb) {
        this.context = context;
        this.limb = limb;
    }

    /**
     * {@code limb} is {@code i32} or {@code i64}. Run it before intrinsics are expanded, since it may call {@code llvm.ctpop},
     * {@code ctlz}, {@code bitreverse} and {@code fabs}. A wide argument, result or member of an aggregate is an error.
     */
    public static void run(PassContext context, Function function, IntType limb) {
        if (!function.mayMention(IntegerSplitting::isWide) || !isWithinLimit(context, function)) return;
        DeadCode.removeUnreachableBlocks(function);
        context.forEach(wideIn(function), user -> Operands.unfold(context, user, RULE, IntegerSplitting::isWide));
        context.forEach(wideIn(function), new Expander(context, IntegerSplitting::isNative)::expand);
        Scalarizer.run(
                context, function, ON_LIMBS::contains, instruction -> instruction.mentions(IntegerSplitting::isWide));
        OddAccesses.split(context, function, IntegerSplitting::isWide, limb);
        WideExpansions expansions = new WideExpansions(context);
        context.forEachBackwards(wideIn(function), instruction -> {
            if (!instruction.type().isVector() || instruction.is(Opcode.INSERTELEMENT)) expansions.expand(instruction);
        });
        IntegerSplitting splitting = new IntegerSplitting(context, limb);
        context.forEach(wideIn(function), splitting::visit);
        splitting.finish(function);
    }

    public static boolean isWide(Type type) {
        return type.scalar() instanceof IntType integer && integer.width() > Long.SIZE;
    }

    private static List<Instruction> wideIn(Function function) {
        return ControlFlow.instructionsInOrder(function).stream()
                .filter(instruction -> instruction.mentions(IntegerSplitting::isWide))
                .toList();
    }

    /** Only the target knows whether a constrained call may become the plain one. */
    private static boolean isNative(Instruction call) {
        return !call.mentions(IntegerSplitting::isWide)
                || ON_LIMBS.contains(call.intrinsic())
                || ConstrainedCall.is(call);
    }

    private static boolean isWithinLimit(PassContext context, Function function) {
        List<Instruction> beyond = new ArrayList<>(function.instructions());
        beyond.removeIf(instruction -> !instruction.mentions(type -> type.scalarBits() > WIDEST));
        for (Instruction instruction : beyond)
            context.refuse(instruction, new Rejection(Kind.LIMIT, "cannot compute with more than " + WIDEST + " bits"));
        return beyond.isEmpty();
    }

    private int count(Type type) {
        return (int) ((type.bits() + limb.bits() - 1) / limb.bits());
    }

    private static Rejection cannotSplit(Type type) {
        return Rejection.unsupported(
                type + " can be computed with, loaded and stored, but not used in this way",
                "use integers of up to 64 bits here");
    }

    private List<Value> loose(Value value) {
        if (!(value.type() instanceof IntType type)) throw cannotSplit(value.type());
        IntStream limbs = IntStream.range(0, count(type));
        if (value instanceof Blank blank) return Collections.nCopies(count(type), blank.as(limb));
        if (value instanceof ConstantInt) {
            BigInteger number = new BigInteger(value.toString());
            return limbs.<Value>mapToObj(i -> ConstantInt.of(limb, number.shiftRight(i * limb.width())))
                    .toList();
        }
        // What has no limbs has been refused.
        return split.getOrDefault(value, loose(Constant.poison(type)));
    }

    private List<Value> exact(Limbs limbs, Value value, boolean signed) {
        IrBuilder b = limbs.b();
        if (isWide(value.type())) return limbs.exact(loose(value), value.type().bits(), signed);
        if (value.type().bits() <= limb.bits()) return List.of(b.resize(value, limb, signed));
        Value both = b.resize(value, IntType.I64, signed);
        return List.of(b.resize(both, limb, false), b.resize(b.lshr(both, limb.bits()), limb, false));
    }

    private void visit(Instruction old) {
        IrBuilder b = context.before(old, RULE);
        Limbs limbs = new Limbs(b, limb);
        for (Value operand : old.operands()) {
            if (operand instanceof Argument && isWide(operand.type())) throw cannotSplit(operand.type());
        }
        if (old.type().isInteger() && isWide(old.type())) {
            split.put(old, rewrite(limbs, old));
        } else if (old.is(Opcode.TRUNC)) {
            old.replaceWith(Bits.slice(b, loose(old.operand(0))::get, limb, 0, old.type()));
        } else if (old.is(Opcode.ICMP)) {
            boolean signed = old.condition().isSigned();
            old.replaceWith(limbs.compare(
                    old.condition(), exact(limbs, old.operand(0), signed), exact(limbs, old.operand(1), signed)));
        } else {
            throw cannotSplit(Stream.concat(Stream.of(old), old.operands().stream())
                    .map(Value::type)
                    .filter(IntegerSplitting::isWide)
                    .findFirst()
                    .orElse(old.type()));
        }
    }

    private List<Value> rewrite(Limbs limbs, Instruction old) {
        IrBuilder b = limbs.b();
        Opcode opcode = old.opcode();
        int count = count(old.type());
        IntFunction<List<Value>> in = i -> loose(old.operand(i));
        Supplier<Value> amount = () -> in.apply(1).get(0);
        boolean signed = opcode == Opcode.SEXT || opcode == Opcode.ASHR;
        return switch (opcode) {
            case AND, OR, XOR -> limbs.bitwise(opcode, in.apply(0), in.apply(1));
            case ADD, SUB -> limbs.add(opcode, in.apply(0), in.apply(1));
            case MUL -> limbs.multiply(in.apply(0), in.apply(1));
            case SHL -> limbs.shift(opcode, in.apply(0), amount.get());
            case LSHR, ASHR -> limbs.shift(opcode, exact(limbs, old.operand(0), signed), amount.get());
            case ZEXT, SEXT -> limbs.resize(exact(limbs, old.operand(0), signed), count, signed);
            case TRUNC, BITCAST -> in.apply(0).subList(0, count);
            case SELECT -> limbs.select(old.operand(0), in.apply(1), in.apply(2));
            case FREEZE ->
                limbs.each(count, i -> b.like(old, limb, List.of(in.apply(0).get(i))));
            case PHI -> limbs.each(count, i -> b.phi(limb, List.of()));
            default -> intrinsic(limbs, old, count);
        };
    }

    private List<Value> intrinsic(Limbs limbs, Instruction call, int count) {
        Value spare = ConstantInt.of(limb, count * limb.bits() - call.type().bits());
        Supplier<List<Value>> x = () -> exact(limbs, call.operand(0), false);
        return switch (call.intrinsic()) {
            case "llvm.ctpop" -> limbs.resize(List.of(limbs.population(x.get())), count, false);
            case "llvm.ctlz" -> limbs.resize(List.of(limbs.b().sub(limbs.leadingZeros(x.get()), spare)), count, false);
            case "llvm.bitreverse" -> limbs.shift(Opcode.LSHR, limbs.reverse(x.get()), spare);
            default -> throw cannotSplit(call.type());
        };
    }

    private void finish(Function function) {
        List<Instruction> replaced =
                function.instructions().stream().filter(split::containsKey).toList();
        replaced.stream().filter(old -> old.is(Opcode.PHI)).forEach(this::connect);
        replaced.forEach(Instruction::erase);
        // Few programs want every limb of every result.
        DeadCode.sweep(function.instructions().stream()
                .filter(made -> made.origin().rule().equals(RULE))
                .toList());
    }

    private void connect(Instruction phi) {
        List<Value> phis = requireNonNull(split.get(phi));

        for (int i = 0; i < phis.size(); i++) {
            List<Value> incoming = new ArrayList<>(phi.operands());
            for (int edge = 0; edge < incoming.size(); edge += 2)
                incoming.set(edge, loose(incoming.get(edge)).get(i));
            ((Instruction) phis.get(i)).setOperands(incoming);
        }
    }
}
