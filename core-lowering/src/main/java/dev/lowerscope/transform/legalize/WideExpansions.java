package dev.lowerscope.transform.legalize;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.expand.Expander;
import dev.lowerscope.transform.expand.Expansion;
import dev.lowerscope.transform.expand.FloatExpansions;
import dev.lowerscope.transform.expand.IntegerExpansions;
import dev.lowerscope.transform.flow.Branching;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Expresses what is hard on integers of more than 64 bits by what {@link Limbs} can do, still at the full width. */
final class WideExpansions {
    private static final Map<String, Expansion> RULES = rules();
    private static final int WIDEST_CONVERSION = 128;

    private final PassContext context;

    WideExpansions(PassContext context) {
        this.context = context;
    }

    private static Map<String, Expansion> rules() {
        Map<String, Expansion> rules = new HashMap<>(IntegerExpansions.all());
        rules.putAll(IntegerExpansions.extremes());
        rules.putAll(FloatExpansions.all());
        rules.put("llvm.cttz", (b, call) -> IntegerExpansions.trailingZeros(b, call.operand(0)));
        return Map.copyOf(rules);
    }

    void expandIntrinsic(Instruction instruction) {
        new Expander(context, call -> call.mentions(IntegerSplitting::isWide) ? RULES.get(call.intrinsic()) : null)
                .expand(instruction);
    }

    void expand(Instruction old) {
        Opcode opcode = old.opcode();
        switch (opcode) {
            case UDIV, UREM, SDIV, SREM -> divide(old);
            case UITOFP, SITOFP ->
                context.replace(
                        old,
                        "convert the leading bits",
                        b -> toFloat(b, old.operand(0), old.type(), opcode == Opcode.SITOFP));
            case FPTOUI, FPTOSI ->
                context.replace(old, "convert in two halves", b -> fromFloat(b, old.operand(0), old.type()));
            case PTRTOINT, PTRTOADDR ->
                context.replace(
                        old,
                        "extend an address",
                        b -> b.resize(b.cast(opcode, old.operand(0), IntType.I64), old.type(), false));
            case INTTOPTR -> truncateOperands(old, 0);
            case GETELEMENTPTR -> truncateOperands(old, 1);
            case EXTRACTELEMENT, INSERTELEMENT -> truncateOperands(old, old.operandCount() - 1);
            case SWITCH -> numberCases(old);
            default -> {}
        }
    }

    private void truncateOperands(Instruction user, int first) {
        IrBuilder b = context.before(user, "truncate an index or an address");
        for (int i = first; i < user.operandCount(); i++) {
            if (user.operand(i).type() instanceof IntType type && IntegerSplitting.isWide(type))
                user.setOperand(i, b.resize(user.operand(i), IntType.I64, false));
        }
    }

    private void numberCases(Instruction branch) {
        IrBuilder b = context.before(branch, "number the cases");
        Value choice = ConstantInt.i32(0);
        for (int i = 2; i < branch.operandCount(); i += 2) {
            choice = b.select(
                    b.compare(Condition.EQ, branch.operand(0), branch.operand(i)), ConstantInt.i32(i / 2), choice);
            branch.setOperand(i, ConstantInt.i32(i / 2));
        }
        branch.setOperand(0, choice);
    }

    /** Negates {@code x} if {@code signs} is all ones, and leaves it if that is zero. */
    private static Value flip(IrBuilder b, Value x, Value signs) {
        return b.binary(Opcode.SUB, b.binary(Opcode.XOR, x, signs), signs);
    }

    /** Long division of the magnitudes, one bit a round. The dividend leaves at the top as the quotient enters below. */
    private void divide(Instruction old) {
        String rule = "divide bit by bit";
        Type type = old.type();
        boolean signed = old.is(Opcode.SDIV) || old.is(Opcode.SREM);
        IrBuilder b = context.before(old, rule);
        Value dividendSigns = signed ? IntegerExpansions.signs(b, old.operand(0)) : Constant.zero(type);
        Value divisorSigns = signed ? IntegerExpansions.signs(b, old.operand(1)) : Constant.zero(type);
        Value dividend = flip(b, old.operand(0), dividendSigns);
        Value divisor = flip(b, old.operand(1), divisorSigns);

        Origin origin = context.origin(old, rule);
        Block head = old.block();
        Block tail = Branching.splitBefore(old, origin);
        Block loop = head.function().addBlockAfter(head, head.derivedName(".divide"), origin);
        Branching.terminate(head, Opcode.BR, List.of(loop), origin);
        Branching.terminate(loop, Opcode.BR, List.of(ConstantInt.i1(true), loop, tail), origin);

        b = context.before(loop.end(), old, rule);
        Instruction round = b.phi(IntType.I32, List.of());
        Instruction bits = b.phi(type, List.of());
        Instruction rest = b.phi(type, List.of());
        Value brought =
                b.binary(Opcode.OR, b.binary(Opcode.SHL, rest, 1), b.binary(Opcode.LSHR, bits, type.bits() - 1));
        Value fits = b.compare(Condition.UGE, brought, divisor);
        Value remainder = b.select(fits, b.binary(Opcode.SUB, brought, divisor), brought);
        Value quotient = b.binary(Opcode.OR, b.binary(Opcode.SHL, bits, 1), b.resize(fits, type, false));
        Value next = b.binary(Opcode.ADD, round, 1);
        round.setOperands(List.of(ConstantInt.i32(0), head, next, loop));
        bits.setOperands(List.of(dividend, head, quotient, loop));
        rest.setOperands(List.of(Constant.zero(type), head, remainder, loop));
        loop.end().setOperand(0, b.compare(Condition.ULT, next, type.bits()));

        b = context.before(old, rule);
        old.replaceWith(
                old.is(Opcode.UREM) || old.is(Opcode.SREM)
                        ? flip(b, remainder, dividendSigns)
                        : flip(b, quotient, b.binary(Opcode.XOR, dividendSigns, divisorSigns)));
    }

    private static void requireConvertible(Type integer, Type real) {
        if (integer.bits() > WIDEST_CONVERSION || real.bits() > Long.SIZE)
            throw new Rejection(Kind.UNSUPPORTED, "cannot convert between " + integer + " and " + real);
    }

    /** Converts the leading 64 bits and scales. What is shifted out sets the lowest bit, so the rounding is the same. */
    private static Value toFloat(IrBuilder b, Value x, Type real, boolean signed) {
        Type type = x.type();
        requireConvertible(type, real);
        Value magnitude = signed ? flip(b, x, IntegerExpansions.signs(b, x)) : x;
        Value upper = b.resize(b.binary(Opcode.LSHR, magnitude, Long.SIZE), IntType.I64, false);
        Value excess = b.binary(
                Opcode.SUB, ConstantInt.i64(Long.SIZE), b.intrinsic("llvm.ctlz", upper, ConstantInt.i1(false)));
        Value amount = b.resize(excess, type, false);
        Value kept = b.binary(Opcode.LSHR, magnitude, amount);
        Value inexact = b.compare(Condition.NE, b.binary(Opcode.SHL, kept, amount), magnitude);
        Value result = b.cast(
                Opcode.UITOFP,
                b.binary(Opcode.OR, b.resize(kept, IntType.I64, false), b.resize(inexact, IntType.I64, false)),
                real);
        Value half = b.binary(Opcode.LSHR, excess, 1);
        for (Value exponent : List.of(half, b.binary(Opcode.SUB, excess, half))) {
            Value scale = b.cast(Opcode.UITOFP, b.binary(Opcode.SHL, ConstantInt.i64(1), exponent), real);
            result = b.binary(Opcode.FMUL, result, scale);
        }
        return signed ? b.select(b.compare(Condition.SLT, x, 0), b.negate(result), result) : result;
    }

    /** Every step is exact, because the upper half has no more digits than the float. */
    private static Value fromFloat(IrBuilder b, Value x, Type type) {
        requireConvertible(type, x.type());
        Type real = x.type() == FloatType.DOUBLE ? x.type() : FloatType.FLOAT;
        Value extended = b.cast(Opcode.FPEXT, x, real);
        Value magnitude = b.intrinsic("llvm.fabs", extended);
        Value upper =
                b.cast(Opcode.FPTOUI, b.binary(Opcode.FMUL, magnitude, Constant.real(real, 0x1p-64)), IntType.I64);
        Value taken = b.binary(Opcode.FMUL, b.cast(Opcode.UITOFP, upper, real), Constant.real(real, 0x1p64));
        Value lower = b.cast(Opcode.FPTOUI, b.binary(Opcode.FSUB, magnitude, taken), IntType.I64);
        Value whole = b.binary(
                Opcode.OR, b.binary(Opcode.SHL, b.resize(upper, type, false), Long.SIZE), b.resize(lower, type, false));
        return flip(b, whole, b.resize(b.compare(Condition.OLT, extended, Constant.zero(real)), type, true));
    }
}
