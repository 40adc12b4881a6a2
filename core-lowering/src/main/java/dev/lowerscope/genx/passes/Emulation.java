package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Source;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.genx.platform.FloatControl;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.genx.table.OpCall;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.transform.Bits;
import dev.lowerscope.transform.expand.IntegerExpansions;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;

/** The pass {@code genx-emulate}: the arithmetic that the platform has no instruction for. */
public record Emulation(GenxContext context, boolean flushing) {
    private static final double TWO_TO_32 = 0x1p32;

    public static void run(GenxContext context) {
        List<Function> functions = context.module().definitions();
        context.rewrite(new Emulation(context, FloatControl.anyFlushes(functions))::emulate);
        // The expansions are written in plain LLVM.
        context.pass().droppingSpentIntrinsics(() -> functions.forEach(function -> Lowering.run(context, function)));
    }

    private static boolean isWide(Value value) {
        return value.scalarType().equals(IntType.I64);
    }

    private void emulate(Instruction at) {
        Platform platform = context.platform();
        if (Division.isDivision(at)) {
            if (isWide(at)) context.replace(at, "vISA divides only 32 bits", b -> Division.expand(b, at));
            else if (Division.hasConstantDivisor(at) && !(Division.isSigned(at) && platform.has(Feature.DIVIDE)))
                context.replace(at, "divide by multiplying with the reciprocal", b -> Division.expand(b, at));
            else if (!platform.has(Feature.DIVIDE))
                context.replace(at, platform + " has no integer division", b -> Division.expand(b, at));
        } else if (at.is(Opcode.MUL) && isWide(at)) {
            context.replace(at, "multiply 64 bits by halves", b -> expand(b, at));
        } else if (!platform.has(Feature.INT64) && computesWide(at)) {
            context.replace(at, platform + " has no 64-bit integers", b -> expand(b, at));
        } else if (!hasFullWideUnit() && isWide(at) && Lowering.isLogic(at)) {
            context.replace(at, "combine 64 bits by halves", b -> expand(b, at));
        } else if (at.is(Opcode.SELECT) && at.scalarType() == FloatType.DOUBLE && !platform.has(Feature.DOUBLE)) {
            context.replace(at, platform + " only moves doubles", b -> {
                Value bits = b.select(at.operand(0), Bits.of(b, at.operand(1)), Bits.of(b, at.operand(2)));
                return b.bitcast(bits, at.type());
            });
        } else FloatDivision.emulate(context, at, flushing);
    }

    /** The Xe platforms that have 64-bit integers still do logic and products on 32 bits. */
    private boolean hasFullWideUnit() {
        return context.platform().has(Feature.INT64) && !context.platform().has(Feature.TERNARY);
    }

    private boolean computesWide(Instruction at) {
        if (!isWide(at) && at.operands().stream().noneMatch(Emulation::isWide)) return false;
        // The sum that it is a term of subtracts it.
        if (Source.isNegation(at) && at.hasOneUse() && isSumWith(at.users().get(0), at)) return false;
        OpCall call = context.callOf(at);
        return switch (at.opcode()) {
            case ICMP, SELECT, ZEXT, SEXT, SITOFP, UITOFP, FPTOSI, FPTOUI -> true;
            case CALL ->
                Source.isAbsolute(at)
                        || (call != null && call.op().isArithmetic() && !Calls.is(at, "llvm.genx.constanti"));
            default -> at.opcode().isBinary();
        };
    }

    private static boolean isSumWith(Instruction user, Value term) {
        return user.is(Opcode.ADD) && user.operand(1) == term;
    }

    private Value expand(IrBuilder b, Instruction at) {
        Type type = at.type();
        Value x = at.operand(0);
        IntFunction<Halves> in = i -> Halves.of(b, at.operand(i));
        return switch (at.opcode()) {
            case AND, OR, XOR -> Lowering.logicOnWords(b, at);
            case ADD -> add(b, x, at.operand(1)).join(b, type);
            case SUB -> withCarry(b, Opcode.SUB, in.apply(0), in.apply(1)).join(b, type);
            case MUL -> multiply(b, in.apply(0), in.apply(1)).join(b, type);
            case SHL, LSHR, ASHR ->
                shift(b, at.opcode(), in.apply(0), in.apply(1).low()).join(b, type);
            case ICMP -> compare(b, at.condition(), in.apply(0), in.apply(1));
            case SELECT -> in.apply(1).select(b, x, in.apply(2)).join(b, type);
            case ZEXT, SEXT -> {
                Value low = Calls.extend(b, x, type.withScalar(IntType.I32), at.is(Opcode.SEXT));
                yield new Halves(low, at.is(Opcode.SEXT) ? b.ashr(low, 31) : Constant.zero(low.type())).join(b, type);
            }
            case UITOFP, SITOFP -> toFloat(b, at.opcode(), in.apply(0), type);
            case FPTOUI -> fromFloat(b, x, type);
            case FPTOSI -> {
                Value negative = b.compare(Condition.OLT, x, Constant.zero(x.type()));
                yield negateIf(b, negative, fromFloat(b, Calls.uniform(b, "absf", x), type));
            }
            default -> expandCall(b, at);
        };
    }

    private Value expandCall(IrBuilder b, Instruction call) {
        Value x = call.operand(0);
        if (Source.isAbsolute(call)) return negateIf(b, b.compare(Condition.SLT, x, 0), x);
        if (!call.intrinsic().matches("llvm\\.(genx\\.)?[su]m(ax|in)")
                || !x.type().equals(call.type()))
            context.platform().require(Feature.INT64, call.intrinsic() + " on i64");
        return IntegerExpansions.extreme(b, call.intrinsic(), x, call.operand(1));
    }

    private static Value negateIf(IrBuilder b, Value condition, Value x) {
        return b.select(condition, b.sub(Constant.zero(x.type()), x), x);
    }

    private Halves add(IrBuilder b, Value x, Value y) {
        return y instanceof Instruction negation && Source.isNegation(negation)
                ? withCarry(b, Opcode.SUB, Halves.of(b, x), Halves.of(b, negation.operand(1)))
                : withCarry(b, Opcode.ADD, Halves.of(b, x), Halves.of(b, y));
    }

    /** {@code addc} and {@code subb} give the carry first. */
    private Halves withCarry(IrBuilder b, Opcode opcode, Halves x, Halves y) {
        Type type = x.low().type();
        String name = opcode == Opcode.ADD ? "addc" : "subb";
        Value pair = Calls.call(b, name, StructType.of(type, type), List.of(x.low(), y.low()), type, type);
        Value high = b.binary(opcode, x.high(), b.extractValue(pair, 0));
        // With add3 the third term costs nothing, and IGC keeps it even if it is zero.
        boolean done = Constants.isSplatOf(y.high(), 0) && !context.platform().has(Feature.TERNARY);
        return new Halves(b.extractValue(pair, 1), done ? high : b.binary(opcode, high, y.high()));
    }

    private Halves multiply(IrBuilder b, Halves x, Halves y) {
        Type half = x.low().type();
        Halves product = hasFullWideUnit()
                ? Halves.of(b, Calls.mixed(b, "uumul", half.withScalar(IntType.I64), x.low(), y.low()))
                : new Halves(b.mul(x.low(), y.low()), Calls.mixed(b, "umulh", half, x.low(), y.low()));
        Value high = product.high();
        if (!Constants.isSplatOf(y.high(), 0)) high = b.add(high, b.mul(x.low(), y.high()));
        return new Halves(product.low(), b.add(high, b.mul(x.high(), y.low())));
    }

    /** Bits leave one half, {@code from}, and enter the other. From 32 places on, that is all that is left of them. */
    private static Halves shift(IrBuilder b, Opcode opcode, Halves x, Value amount) {
        boolean left = opcode == Opcode.SHL;
        Value from = left ? x.low() : x.high();
        Value into = left ? x.high() : x.low();
        Opcode along = left ? Opcode.SHL : Opcode.LSHR;
        Opcode back = left ? Opcode.LSHR : Opcode.SHL;
        BiFunction<Value, Value, Halves> pair =
                (source, target) -> left ? new Halves(source, target) : new Halves(target, source);
        Value fill = opcode == Opcode.ASHR ? b.binary(opcode, from, 31) : Constant.zero(from.type());
        long known = Constants.splat(amount).orElse(-1);
        if (known == 0) return x;
        if (known >= 32) return pair.apply(fill, known == 32 ? from : b.binary(opcode, from, known & 31));
        if (known > 0)
            return pair.apply(
                    b.binary(opcode, from, known),
                    b.or(b.binary(along, into, known), b.binary(back, from, 32 - known)));
        Value within = b.and(amount, 31);
        Value moved = b.binary(opcode, from, within);
        // In two steps, because a shift by 32 would be none.
        Value crossing = b.binary(back, b.binary(back, from, 1), b.xor(within, 31));
        Value far = b.compare(Condition.UGE, amount, 32);
        Halves near = pair.apply(moved, b.or(b.binary(along, into, within), crossing));
        return pair.apply(fill, moved).select(b, far, near);
    }

    private static Value compare(IrBuilder b, Condition condition, Halves x, Halves y) {
        if (condition == Condition.EQ || condition == Condition.NE)
            return b.binary(
                    condition == Condition.EQ ? Opcode.AND : Opcode.OR,
                    b.compare(condition, x.low(), y.low()),
                    b.compare(condition, x.high(), y.high()));
        String name = condition.name();
        Value highDecides = b.compare(Condition.valueOf(name.substring(0, 2) + "T"), x.high(), y.high());
        Value lowDecides = b.compare(Condition.valueOf("U" + name.substring(1)), x.low(), y.low());
        return b.or(b.and(b.compare(Condition.EQ, x.high(), y.high()), lowDecides), highDecides);
    }

    /** Rounds once: a double holds each half exactly, and for a float the bits that do not fit leave a sticky one. */
    private static Value toFloat(IrBuilder b, Opcode conversion, Halves x, Type type) {
        if (type.scalar() == FloatType.DOUBLE)
            return b.intrinsic(
                    "llvm.fma",
                    b.cast(conversion, x.high(), type),
                    Constant.real(type, TWO_TO_32),
                    b.cast(Opcode.UITOFP, x.low(), type));
        // The bits that say nothing: leading zeros, or copies of the sign.
        Value telling = x.high();
        if (conversion == Opcode.SITOFP) {
            Halves doubled = shift(b, Opcode.SHL, x, Constant.integer(x.low().type(), 1));
            telling = b.xor(x.high(), doubled.high());
        }
        Value spare = Calls.uniform(b, "lzd", telling);
        Halves top = shift(b, Opcode.SHL, x, spare);
        Value sticky = b.intrinsic("llvm.umin", top.low(), Constant.integer(spare.type(), 1));
        Value exponent = b.sub(Constant.integer(spare.type(), 127 + 32), spare);
        Value scale = b.bitcast(b.shl(exponent, 23), type);
        return b.fmul(b.cast(conversion, b.or(top.high(), sticky), type), scale);
    }

    /** Each step is exact: the high half has no more digits than the float. */
    private static Value fromFloat(IrBuilder b, Value real, Type type) {
        Type half = type.withScalar(IntType.I32);
        Value high = b.cast(Opcode.FPTOUI, b.fmul(real, Constant.real(real.type(), 1 / TWO_TO_32)), half);
        Value rest = b.intrinsic(
                "llvm.fma", b.cast(Opcode.UITOFP, high, real.type()), Constant.real(real.type(), -TWO_TO_32), real);
        return new Halves(b.cast(Opcode.FPTOUI, rest, half), high).join(b, type);
    }
}
