package dev.lowerscope.transform.legalize;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.transform.expand.IntegerExpansions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Schoolbook arithmetic on integers that are rows of limbs, lowest first. A limb that is known to be zero costs nothing. */
record Limbs(IrBuilder b, IntType limb) {
    private static boolean isZero(Value value) {
        return value instanceof ConstantInt constant && constant.isZero();
    }

    Value zero() {
        return Constant.zero(limb);
    }

    private Value op(Opcode opcode, Value x, Value y) {
        boolean absorbs = opcode == Opcode.AND || opcode == Opcode.MUL;
        if (isZero(y)) return absorbs ? y : x;
        if (isZero(x) && opcode != Opcode.SUB)
            return opcode == Opcode.ADD || opcode == Opcode.OR || opcode == Opcode.XOR ? y : x;
        return b.binary(opcode, x, y);
    }

    private Value op(Opcode opcode, Value x, long y) {
        return op(opcode, x, Constant.integer(x.type(), y));
    }

    List<Value> each(int count, IntFunction<Value> make) {
        return IntStream.range(0, count).mapToObj(make).toList();
    }

    /** Clears the bits above {@code width}, or fills them with the sign. */
    List<Value> exact(List<Value> x, long width, boolean signed) {
        long spare = x.size() * limb.bits() - width;
        if (spare == 0) return x;
        int last = x.size() - 1;
        Value top = signed
                ? op(Opcode.ASHR, op(Opcode.SHL, x.get(last), spare), spare)
                : op(Opcode.AND, x.get(last), (1L << (limb.bits() - spare)) - 1);
        return each(x.size(), i -> i == last ? top : x.get(i));
    }

    /** Drops limbs from the top, or adds zeros or signs there. */
    List<Value> resize(List<Value> x, int count, boolean signed) {
        Value fill = count > x.size() ? fill(x, signed) : zero();
        return each(count, i -> i < x.size() ? x.get(i) : fill);
    }

    private Value fill(List<Value> x, boolean signed) {
        return signed ? op(Opcode.ASHR, x.get(x.size() - 1), limb.bits() - 1) : zero();
    }

    List<Value> bitwise(Opcode opcode, List<Value> x, List<Value> y) {
        return each(x.size(), i -> op(opcode, x.get(i), y.get(i)));
    }

    List<Value> select(Value condition, List<Value> x, List<Value> y) {
        if (condition instanceof ConstantInt known) return known.isZero() ? y : x;
        return each(x.size(), i -> b.select(condition, x.get(i), y.get(i)));
    }

    /** A sum or a difference. */
    List<Value> add(Opcode opcode, List<Value> x, List<Value> y) {
        List<Value> result = new ArrayList<>();
        Value carry = zero();
        for (int i = 0; i < x.size(); i++) {
            Value partial = op(opcode, x.get(i), y.get(i));
            Value full = op(opcode, partial, carry);
            result.add(full);
            carry = op(Opcode.OR, carry(opcode, x.get(i), y.get(i), partial), carry(opcode, partial, carry, full));
        }
        return result;
    }

    private Value carry(Opcode opcode, Value x, Value y, Value result) {
        if (isZero(y) || (opcode == Opcode.ADD && isZero(x))) return zero();
        Value wrapped = opcode == Opcode.ADD ? b.compare(Condition.ULT, result, x) : b.compare(Condition.ULT, x, y);
        return b.resize(wrapped, limb, false);
    }

    List<Value> multiply(List<Value> x, List<Value> y) {
        int count = x.size();
        List<Value> sum = each(count, i -> zero());
        for (int row = 0; row < count; row++) {
            int shift = row;
            Value factor = y.get(row);
            sum = add(Opcode.ADD, sum, each(count, i -> i < shift ? zero() : op(Opcode.MUL, x.get(i - shift), factor)));
            sum = add(Opcode.ADD, sum, each(count, i -> i <= shift ? zero() : high(x.get(i - shift - 1), factor)));
        }
        return sum;
    }

    private Value high(Value x, Value y) {
        return isZero(x) || isZero(y) ? zero() : IntegerExpansions.multiplyHigh(b, x, y, false);
    }

    /** Moves whole limbs as a barrel shifter does, and then bits between neighbours. */
    List<Value> shift(Opcode opcode, List<Value> x, Value amount) {
        int toward = opcode == Opcode.SHL ? -1 : 1;
        Value fill = fill(x, opcode == Opcode.ASHR);
        List<Value> moved = x;
        for (int step = 1; step < x.size(); step *= 2) {
            Value wanted = b.compare(Condition.NE, op(Opcode.AND, amount, step * limb.bits()), 0);
            moved = select(wanted, slide(moved, toward * step, fill), moved);
        }
        Value bits = op(Opcode.AND, amount, limb.bits() - 1);
        if (isZero(bits)) return moved;
        List<Value> own = moved;
        List<Value> neighbours = slide(own, toward, fill);
        Opcode forth = opcode == Opcode.SHL ? Opcode.SHL : Opcode.LSHR;
        Opcode back = opcode == Opcode.SHL ? Opcode.LSHR : Opcode.SHL;
        Value rest = op(Opcode.XOR, bits, limb.bits() - 1);
        return each(x.size(), i -> {
            // In two steps where the amount may be 0, as a shift by the width would be poison.
            Value spilled = rest instanceof ConstantInt known
                    ? op(back, neighbours.get(i), known.unsigned() + 1)
                    : op(back, op(back, neighbours.get(i), 1), rest);
            return op(Opcode.OR, op(forth, own.get(i), bits), spilled);
        });
    }

    private List<Value> slide(List<Value> x, int by, Value fill) {
        return each(x.size(), i -> i + by >= 0 && i + by < x.size() ? x.get(i + by) : fill);
    }

    /** The highest limbs that differ decide. Only the top one has a sign. */
    Value compare(Condition condition, List<Value> x, List<Value> y) {
        if (condition == Condition.EQ || condition == Condition.NE) {
            Value difference = bitwise(Opcode.XOR, x, y).stream().reduce(zero(), (all, one) -> op(Opcode.OR, all, one));
            return b.compare(condition, difference, 0);
        }
        Condition unsigned = Condition.valueOf("U" + condition.name().substring(1));
        Value result = b.compare(unsigned, x.get(0), y.get(0));
        for (int i = 1; i < x.size(); i++) {
            Value here = b.compare(i == x.size() - 1 ? condition : unsigned, x.get(i), y.get(i));
            result = b.select(b.compare(Condition.EQ, x.get(i), y.get(i)), result, here);
        }
        return result;
    }

    Value population(List<Value> x) {
        return x.stream().reduce(zero(), (sum, one) -> op(Opcode.ADD, sum, b.intrinsic("llvm.ctpop", one)));
    }

    Value leadingZeros(List<Value> x) {
        Value count = zero();
        for (Value one : x) {
            Value here = b.intrinsic("llvm.ctlz", one, ConstantInt.i1(false));
            count = isZero(count) ? here : b.select(b.compare(Condition.EQ, one, 0), op(Opcode.ADD, count, here), here);
        }
        return count;
    }

    List<Value> reverse(List<Value> x) {
        return each(x.size(), i -> b.intrinsic("llvm.bitreverse", x.get(x.size() - 1 - i)));
    }
}
