package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Bale;
import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.bale.Source;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Operation;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The pass {@code genx-pattern-match}: finds the vISA instructions that do the work of two. */
public record PatternMatch(GenxContext context) {
    /** The truth tables of the three operands of {@code bfn}. */
    private static final int[] INPUTS = {0xAA, 0xCC, 0xF0};

    public static void run(GenxContext context) {
        PatternMatch match = new PatternMatch(context);
        context.rewrite(match::fuse);
        // Afterwards, so that mad and min have had their pick.
        context.rewrite(match::fuseThree);
    }

    private void fuse(Instruction at) {
        switch (at.opcode()) {
            case FADD, ADD -> multiplyAdd(at);
            case FDIV -> divide(at);
            case SELECT -> {
                extreme(at);
                if (at.isPlaced()) nest(at);
            }
            case XOR -> {
                if (Source.isInversion(at) && at.operand(0) instanceof Instruction inner && Source.isInversion(inner))
                    context.replace(at, "two inversions cancel", b -> inner.operand(0));
            }
            case CALL -> fuseCall(at);
            default -> {}
        }
    }

    /** The operand, if it is of the wanted kind and serves nothing else. */
    private static @Nullable Instruction only(Instruction user, int operand, Predicate<Instruction> wanted) {
        return user.operand(operand) instanceof Instruction inner && wanted.test(inner) && Bale.servesOnly(inner, user)
                ? inner
                : null;
    }

    // a * b + c → mad(a, b, c)
    private void multiplyAdd(Instruction sum) {
        boolean real = sum.is(Opcode.FADD);
        for (int side = 0; side < 2; side++) {
            Value term = sum.operand(side);
            boolean negated = term.is(Opcode.FNEG);
            Value addend = sum.operand(1 - side);
            if (!((negated ? ((Instruction) term).operand(0) : term) instanceof Instruction product)
                    || !isFusableProduct(product)) continue;
            if (real ? !contracts(sum) || !contracts(product) : addend instanceof Constant || !product.hasOneUse())
                continue;
            Value x = product.operand(0);
            Value y = product.operand(1);
            String rule = "multiply and add at once";
            if (real) context.replace(sum, rule, b -> b.intrinsic("llvm.fma", x, negated ? b.negate(y) : y, addend));
            else context.replace(sum, rule, b -> Calls.mixed(b, "ssmad", sum.type(), x, y, addend));
            return;
        }
    }

    /** A {@code mad} does not round its product. */
    private static boolean contracts(Instruction at) {
        return at.has(Flag.CONTRACT) || at.has(Flag.FAST);
    }

    /** An integer {@code mad} multiplies 16 bits by 16. */
    private static boolean isFusableProduct(Instruction product) {
        return product.is(Opcode.FMUL)
                || (product.is(Opcode.MUL)
                        && Elements.bytes(product.type()) <= 4
                        && product.operands().stream().allMatch(PatternMatch::isWord));
    }

    private static boolean isWord(Value value) {
        return bytesRead(value) == 2 && !(value instanceof Constant);
    }

    /** The size of an operand's elements in their register, once an extension is folded in. */
    private static int bytesRead(Value operand) {
        boolean extended = operand.is(Opcode.ZEXT) || operand.is(Opcode.SEXT);
        return Elements.bytes((extended ? ((Operation) operand).operand(0) : operand).type());
    }

    private void divide(Instruction at) {
        Value x = at.operand(0);
        Value y = at.operand(1);
        FloatType format = (FloatType) at.scalarType();
        Optional<Value> reciprocal = FloatDivision.reciprocal(at);
        if (reciprocal.isPresent()) {
            context.replace(at, "multiply by the reciprocal", b -> b.fmul(x, reciprocal.get()));
        } else if (FloatDivision.isLoose(at) && Elements.bytes(format) <= 4) {
            if (Constants.isSplatOf(x, ConstantFloat.of(format, 1).bits()))
                context.replace(at, "a reciprocal", b -> Calls.uniform(b, "inv", y));
            else context.replace(at, "multiply by the reciprocal", b -> b.fmul(x, Calls.uniform(b, "inv", y)));
        }
    }

    // select(a < b, a, b) → min(a, b). But min prefers a number to NaN and -0 to +0, and a select need not.
    private void extreme(Instruction select) {
        if (!(select.operand(0) instanceof Instruction compare) || !(compare.detail() instanceof Condition condition))
            return;
        boolean real = compare.is(Opcode.FCMP);
        boolean less = condition.name().charAt(1) == 'L';
        if (!less && condition.name().charAt(1) != 'G') return;
        Value x = select.operand(1);
        Value y = select.operand(2);
        boolean straight = same(compare.operand(0), x) && same(compare.operand(1), y);
        if (!straight && !(same(compare.operand(0), y) && same(compare.operand(1), x))) return;
        String name = (real ? "f" : condition.isSigned() ? "s" : "u") + (less == straight ? "min" : "max");
        boolean loose = (compare.has(Flag.NNAN) || compare.has(Flag.FAST))
                && (select.has(Flag.NSZ) || select.has(Flag.FAST) || isNonZero(x) || isNonZero(y));
        if (real && !loose && !fallsBackToNumber(condition, y, name)) return;
        if (!Elements.isPredicate(x.type()))
            context.replace(select, "the lesser or the greater", b -> Calls.mixed(b, name, select.type(), x, y));
    }

    private static boolean isNonZero(Value real) {
        return Constants.splat(real).isPresent()
                && Constants.lane(real, 0) instanceof ConstantFloat number
                && number.value() != 0;
    }

    /** Whether the select gives a constant on NaN, as min and max would, and agrees with them on the sign of a zero. */
    private static boolean fallsBackToNumber(Condition condition, Value fallback, String name) {
        if (Constants.splat(fallback).isEmpty()
                || !(Constants.lane(fallback, 0) instanceof ConstantFloat number)
                || condition.name().startsWith("U")) return false;
        return number.value() == 0
                ? number.isZero() && name.equals("fmax") && condition.name().endsWith("T")
                : !Double.isNaN(number.value());
    }

    // select(p & q, a, b) → select(p, select(q, a, b), b), which needs one predicate register less
    private void nest(Instruction select) {
        Instruction both = only(select, 0, inner -> inner.is(Opcode.AND) && inner.lanes() > 1);
        if (both == null) return;
        Value otherwise = select.operand(2);
        context.replace(
                select,
                "choose twice",
                b -> b.select(both.operand(0), b.select(both.operand(1), select.operand(1), otherwise), otherwise));
    }

    private static boolean same(Value a, Value b) {
        return a == b
                || (a.type().equals(b.type())
                        && Constants.splat(a).isPresent()
                        && Constants.splat(a).equals(Constants.splat(b)));
    }

    private void fuseCall(Instruction call) {
        String name = call.intrinsic();
        if (Region.isWrite(call)) merge(call);
        else if (name.equals("llvm.genx.inv") && call.scalarType() != FloatType.DOUBLE) {
            Instruction root = only(call, 0, inner -> Calls.is(inner, "llvm.genx.sqrt"));
            if (root != null)
                context.replace(call, "a reciprocal square root", b -> Calls.uniform(b, "rsqrt", root.operand(0)));
        } else if (name.equals("llvm.genx.sstrunc.sat") || name.equals("llvm.genx.ustrunc.sat")) {
            // add.sat clamps the exact sum, which is the sum in LLVM only if that cannot wrap.
            Instruction sum = only(call, 0, inner -> inner.is(Opcode.ADD) && inner.has(Flag.NSW));
            String fused = name.contains("sstrunc") ? "ssadd.sat" : "usadd.sat";
            if (sum != null)
                context.replace(
                        call,
                        "saturate the sum",
                        b -> Calls.mixed(b, fused, call.type(), sum.operand(0), sum.operand(1)));
        }
    }

    // wrregion(v, select(p, x, rdregion(v))) → wrregion(v, x) under p, if both have the same region
    private void merge(Instruction write) {
        Instruction select = only(write, 1, inner -> inner.is(Opcode.SELECT));
        if (select == null || select.operand(0).lanes() != select.lanes()) return;
        if (!Constants.isSplatOf(write.operand(7), -1)) return;
        Region region = Region.of(write);
        for (int side = 1; side <= 2; side++) {
            if (select.operand(3 - side) instanceof Instruction kept
                    && Region.isRead(kept)
                    && kept.operand(0) == write.operand(0)
                    && Region.of(kept).equals(region)) {
                writeChoice(context, write, write.operand(0), region, select, side);
                return;
            }
        }
    }

    /** Replaces the instruction with a write of one arm of the select, in the lanes that choose it. */
    static void writeChoice(
            GenxContext context, Instruction replaced, Value old, Region region, Instruction select, int side) {
        context.replace(replaced, "write under a predicate", b -> {
            Value mask = side == 1 ? select.operand(0) : inverse(b, select.operand(0));
            return Calls.write(b, old, select.operand(side), region, mask);
        });
    }

    private void fuseThree(Instruction outer) {
        if (!context.platform().has(Feature.TERNARY)
                || !(outer.scalarType() instanceof IntType integer)
                || (integer.width() != 16 && integer.width() != 32)) return;
        Predicate<Instruction> kind = inner -> (outer.is(Opcode.ADD) ? inner.is(Opcode.ADD) : Lowering.isLogic(inner))
                && inner.operands().stream().allMatch(PatternMatch::suitsThreeSources);
        if (!kind.test(outer)) return;
        for (int side = 0; side < 2; side++) {
            Instruction inner = only(outer, side, kind);
            if (inner == null) continue;
            List<Value> three = List.of(inner.operand(0), inner.operand(1), outer.operand(1 - side));
            Type type = outer.type();
            if (outer.is(Opcode.ADD))
                context.replace(outer, "add three at once", b -> Calls.call(b, "add3", type, three, type, type));
            else {
                Value table = ConstantInt.i8(apply(outer, apply(inner, INPUTS[0], INPUTS[1]), INPUTS[2]));
                List<Value> arguments = List.of(three.get(0), three.get(1), three.get(2), table);
                context.replace(outer, "combine three at once", b -> Calls.call(b, "bfn", type, arguments, type, type));
            }
            return;
        }
    }

    /** An instruction with three sources has room for 16 bits of an immediate, and reads no bytes. */
    private static boolean suitsThreeSources(Value operand) {

        long bits = Constants.splat(operand).orElse(0);
        return bits == (short) bits && bytesRead(operand) > 1;
    }

    private static int apply(Instruction logic, int a, int b) {
        return logic.is(Opcode.AND) ? a & b : logic.is(Opcode.OR) ? a | b : a ^ b;
    }

    private static Value inverse(IrBuilder b, Value flags) {
        return flags instanceof Instruction inversion && Source.isInversion(inversion)
                ? inversion.operand(0)
                : b.xor(flags, 1);
    }
}
