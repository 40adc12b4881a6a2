package dev.lowerscope.transform.legalize;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Does arithmetic on integers of odd widths in {@code i32} or {@code i64}. The spare high bits of a widened value hold
 * anything; an operation that would see them clears or fills them first.
 */
public final class IntegerWidening {
    /** The intrinsics that are widened like instructions. Any other must be expanded first. */
    public static final Set<String> INTRINSICS = Intrinsics.named("smin smax umin umax ctpop ctlz cttz bitreverse");

    private static final String RULE = "widen an integer";

    private final PassContext context;
    private final IntPredicate isLegalWidth;
    private final Map<Value, Value> widened = new LinkedHashMap<>();
    private final List<Instruction> phis = new ArrayList<>();

    private IntegerWidening(PassContext context, IntPredicate isLegalWidth) {
        this.context = context;
        this.isLegalWidth = isLegalWidth;
    }

    /** Loads, stores, calls and returns keep their narrow types, with a cast beside them. */
    public static void run(PassContext context, Function function, IntPredicate isLegalWidth) {
        IntegerWidening widening = new IntegerWidening(context, isLegalWidth);
        if (!function.mayMention(widening::isNarrow)) return;
        context.forEach(ControlFlow.instructionsInOrder(function), widening::visit);
        widening.finish();
    }

    private boolean isNarrow(Type type) {
        return type instanceof IntType integer && integer.width() < Long.SIZE && !isLegalWidth.test(integer.width());
    }

    private Type wide(Type type) {
        return !isNarrow(type) ? type : type.bits() < Integer.SIZE ? IntType.I32 : IntType.I64;
    }

    private Value loose(IrBuilder b, Value value) {
        Value known = widened.get(value);
        if (known != null) return known;
        return isBlank(value) ? Constant.undef(wide(value.type())) : b.cast(Opcode.ZEXT, value, wide(value.type()));
    }

    private Value exact(IrBuilder b, Value value, boolean signed) {
        Value known = widened.get(value);
        if (isBlank(value)) return Constant.zero(wide(value.type()));
        if (known == null) return b.cast(signed ? Opcode.SEXT : Opcode.ZEXT, value, wide(value.type()));
        long spare = known.type().bits() - value.type().bits();
        return signed
                ? b.ashr(b.shl(known, spare), spare)
                : b.and(known, (1L << value.type().bits()) - 1);
    }

    /** A cast of it would not be folded, and would keep the narrow type alive. */
    private boolean isBlank(Value value) {
        return isNarrow(value.type()) && Blank.isUndefined(value);
    }

    private List<Value> exact(IrBuilder b, List<Value> values, boolean signed) {
        return values.stream().map(value -> exact(b, value, signed)).toList();
    }

    private void visit(Instruction old) {
        if (!old.mentions(this::isNarrow)) return;
        IrBuilder b = context.before(old, RULE);
        if (old.is(Opcode.SWITCH)) {
            old.setOperands(exact(b, old.operands(), false));
            return;
        }
        Value result = rewrite(b, old, wide(old.type()));
        if (result == null) return;
        if (isNarrow(old.type())) widened.put(old, result);
        else old.replaceWith(result);
    }

    private @Nullable Value rewrite(IrBuilder b, Instruction old, Type type) {
        Opcode opcode = old.opcode();
        List<Value> in = old.operands();
        return switch (opcode) {
            case ADD, SUB, MUL, AND, OR, XOR -> b.binary(opcode, loose(b, in.get(0)), loose(b, in.get(1)));
            case SHL -> b.binary(opcode, loose(b, in.get(0)), exact(b, in.get(1), false));
            case UDIV, UREM, LSHR -> b.like(old, type, exact(b, in, false));
            case SDIV, SREM, ASHR -> b.like(old, type, exact(b, in, true));
            case ICMP -> b.like(old, type, exact(b, in, old.condition().isSigned()));
            case SELECT -> b.select(in.get(0), loose(b, in.get(1)), loose(b, in.get(2)));
            case TRUNC -> b.resize(loose(b, in.get(0)), type, false);
            case ZEXT, SEXT -> b.resize(exact(b, in.get(0), opcode == Opcode.SEXT), type, opcode == Opcode.SEXT);
            case UITOFP, SITOFP, FPTOUI, FPTOSI -> b.cast(opcode, exact(b, in.get(0), opcode == Opcode.SITOFP), type);
            case GETELEMENTPTR -> b.like(old, type, exact(b, in, true));
            case INTTOPTR, PTRTOINT, PTRTOADDR -> b.like(old, type, exact(b, in, false));
            case FREEZE -> b.like(old, type, List.of(loose(b, in.get(0))));
            case PHI -> {
                phis.add(old);
                yield b.phi(type, List.of());
            }
            default ->
                switch (old.intrinsic()) {
                    case "llvm.smin", "llvm.smax" ->
                        b.intrinsic(old.intrinsic(), type, exact(b, old.arguments(), true));
                    case "llvm.umin", "llvm.umax", "llvm.ctpop" ->
                        b.intrinsic(old.intrinsic(), type, exact(b, old.arguments(), false));
                    case "llvm.ctlz" -> b.sub(countZeros(b, old, exact(b, in.get(0), false)), spare(old));
                    case "llvm.cttz" -> {
                        long stop = 1L << old.type().bits();
                        yield countZeros(b, old, b.or(loose(b, in.get(0)), stop));
                    }
                    case "llvm.bitreverse" -> b.lshr(b.intrinsic(old.intrinsic(), loose(b, in.get(0))), spare(old));
                    default -> null;
                };
        };
    }

    private long spare(Value narrow) {
        return wide(narrow.type()).bits() - narrow.type().bits();
    }

    private static Value countZeros(IrBuilder b, Instruction call, Value x) {
        return b.intrinsic(call.intrinsic(), x, ConstantInt.i1(false));
    }

    private void finish() {
        for (Instruction phi : phis) {
            Map<Value, Value> byBlock = new HashMap<>();
            List<Value> incoming = new ArrayList<>();
            for (int i = 0; i < phi.operandCount(); i += 2) {
                Value value = phi.operand(i);
                Block from = (Block) phi.operand(i + 1);
                incoming.addAll(List.of(
                        byBlock.computeIfAbsent(from, unused -> loose(context.before(from.end(), phi, RULE), value)),
                        from));
            }
            ((Instruction) requireNonNull(widened.get(phi))).setOperands(incoming);
        }
        widened.forEach((narrow, wide) -> {
            Instruction old = (Instruction) narrow;
            if (widened.keySet().containsAll(old.users())) return;
            IrBuilder b = context.before(old.is(Opcode.PHI) ? old.block().afterPhis() : old, old, RULE);
            old.replaceAllUsesWith(b.cast(Opcode.TRUNC, wide, old.type()));
        });
        widened.forEach((narrow, wide) -> ((Instruction) narrow).erase());
    }
}
