package dev.lowerscope.transform.legalize;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.expand.IntegerExpansions;
import dev.lowerscope.transform.flow.Branching;
import java.util.List;

/** Expresses what is hard on integers of more than 64 bits by what {@link Limbs} can do, still at the full width. */
record WideExpansions(PassContext context) {
    private static final int WIDEST_CONVERSION = 128;

    void expand(Instruction old) {
        Opcode opcode = old.opcode();
        switch (opcode) {
            case UDIV, UREM, SDIV, SREM -> divide(old);
            case UITOFP, SITOFP -> context.replace(old, "convert the leading bits", b -> toFloat(b, old));
            case FPTOUI, FPTOSI ->
                context.replace(old, "convert in two halves", b -> fromFloat(b, old.operand(0), old.type()));
            case PTRTOINT, PTRTOADDR -> {
                IrBuilder b = context.before(old, "extend an address");
                old.replaceWith(b.resize(b.cast(opcode, old.operand(0), IntType.I64), old.type(), false));
            }
            case INTTOPTR -> truncateOperands(old, 0);
            case GETELEMENTPTR -> truncateOperands(old, 1);
            case EXTRACTELEMENT, INSERTELEMENT -> truncateOperands(old, old.operandCount() - 1);
            case SWITCH -> Branching.numberCases(context, old);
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

    /** Negates {@code x} if {@code signs} is all ones, and leaves it if that is zero. */
    private static Value flip(IrBuilder b, Value x, Value signs) {
        return b.sub(b.xor(x, signs), signs);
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

        Block head = old.block();
        Block loop = Branching.insertBlockBefore(old, ".divide", context.origin(old, rule));
        b = context.before(loop.end(), old, rule);
        Instruction round = b.phi(IntType.I32, List.of());
        Instruction bits = b.phi(type, List.of());
        Instruction rest = b.phi(type, List.of());
        Value brought = b.or(b.shl(rest, 1), b.lshr(bits, type.bits() - 1));
        Value fits = b.compare(Condition.UGE, brought, divisor);
        Value remainder = b.select(fits, b.sub(brought, divisor), brought);
        Value quotient = b.or(b.shl(bits, 1), b.resize(fits, type, false));
        Value next = b.add(round, 1);
        round.setOperands(List.of(ConstantInt.i32(0), head, next, loop));
        bits.setOperands(List.of(dividend, head, quotient, loop));
        rest.setOperands(List.of(Constant.zero(type), head, remainder, loop));
        loop.end().setOperands(List.of(b.compare(Condition.ULT, next, type.bits()), loop, old.block()));

        b = context.before(old, rule);
        if (old.is(Opcode.UREM) || old.is(Opcode.SREM)) old.replaceWith(flip(b, remainder, dividendSigns));
        else old.replaceWith(flip(b, quotient, b.xor(dividendSigns, divisorSigns)));
    }

    private static void requireConvertible(Type integer, Type real) {
        if (integer.bits() > WIDEST_CONVERSION || real.bits() > Long.SIZE)
            throw Rejection.unsupported("cannot convert between " + integer + " and " + real);
    }

    /** Converts the leading 64 bits and scales. What is shifted out sets the lowest bit, so the rounding is the same. */
    private static Value toFloat(IrBuilder b, Instruction cast) {
        Value x = cast.operand(0);
        Type real = cast.type();
        boolean signed = cast.is(Opcode.SITOFP);
        Type type = x.type();
        requireConvertible(type, real);
        Value magnitude = signed ? flip(b, x, IntegerExpansions.signs(b, x)) : x;
        Value upper = b.resize(b.lshr(magnitude, Long.SIZE), IntType.I64, false);
        Value excess = b.sub(ConstantInt.i64(Long.SIZE), b.intrinsic("llvm.ctlz", upper, ConstantInt.i1(false)));
        Value amount = b.resize(excess, type, false);
        Value kept = b.lshr(magnitude, amount);
        Value inexact = b.compare(Condition.NE, b.shl(kept, amount), magnitude);
        Value sticky = b.or(b.resize(kept, IntType.I64, false), b.resize(inexact, IntType.I64, false));
        Value result = b.cast(Opcode.UITOFP, sticky, real);
        Value half = b.lshr(excess, 1);
        for (Value exponent : List.of(half, b.sub(excess, half))) {
            Value scale = b.cast(Opcode.UITOFP, b.shl(ConstantInt.i64(1), exponent), real);
            result = b.fmul(result, scale);
        }
        return signed ? b.select(b.compare(Condition.SLT, x, 0), b.negate(result), result) : result;
    }

    /** Every step is exact, because the upper half has no more digits than the float. */
    private static Value fromFloat(IrBuilder b, Value x, Type type) {
        requireConvertible(type, x.type());
        Type real = x.type() == FloatType.DOUBLE ? x.type() : FloatType.FLOAT;
        Value extended = b.cast(Opcode.FPEXT, x, real);
        Value magnitude = b.intrinsic("llvm.fabs", extended);
        Value upper = b.cast(Opcode.FPTOUI, b.fmul(magnitude, Constant.real(real, 0x1p-64)), IntType.I64);
        Value taken = b.fmul(b.cast(Opcode.UITOFP, upper, real), Constant.real(real, 0x1p64));
        Value lower = b.cast(Opcode.FPTOUI, b.fsub(magnitude, taken), IntType.I64);
        Value whole = b.or(b.shl(b.resize(upper, type, false), Long.SIZE), b.resize(lower, type, false));
        return flip(b, whole, b.resize(b.compare(Condition.OLT, extended, Constant.zero(real)), type, true));
    }
}
