package dev.lowerscope.run.code;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.machine.Frame;
import dev.lowerscope.run.machine.Reg;
import java.math.BigInteger;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Operations on integers. A scalar operand stands for itself in every lane. */
public interface IntegerOps extends Assembly {
    /** {@code flags} are the promises, such as {@code nsw}, whose breach gives poison. */
    default Reg binary(Opcode opcode, Reg left, Reg right, Set<Flag> flags) {
        Type type = right.type().isVector() && !left.type().isVector()
                ? right.type().withScalar(left.type())
                : left.type();
        int width = left.width();
        if (width > Long.SIZE)
            return mapWide(type, in -> IntegerMath.apply(opcode, width, in.get(0), in.get(1)), left, right);
        Flag[] promises = flags.toArray(Flag[]::new);
        boolean total = promises.length == 0
                && IntegerMath.isDefined(opcode, width, 0, 0)
                && IntegerMath.isDefined(opcode, width, 0, -1);
        Reg result = fresh(type);
        for (int i = 0; i < result.size(); i++) {
            int to = result.slot(i);
            int a = left.at(i);
            int b = right.at(i);
            emit(f -> {
                long x = f.values[a];
                long y = f.values[b];
                int cause = Math.max(f.poison[a], f.poison[b]);
                f.set(
                        to,
                        IntegerMath.apply(opcode, width, x, y),
                        total || cause != 0 ? cause : breach(f, opcode, promises, width, x, y));
            });
        }
        return result;
    }

    private static int breach(Frame frame, Opcode opcode, Flag[] promises, int width, long x, long y) {
        if (!IntegerMath.isDefined(opcode, width, x, y)) {
            boolean shifts = opcode == Opcode.SHL || opcode == Opcode.LSHR || opcode == Opcode.ASHR;
            return frame.fault(
                    shifts
                            ? "shifts by the width or more"
                            : y == 0 ? "divides by zero" : "has a quotient that overflows");
        }
        for (Flag flag : promises) {
            if (!IntegerMath.keeps(flag, opcode, width, x, y))
                return frame.fault("breaks the promise of its flag " + flag);
        }
        return 0;
    }

    default Reg binary(Opcode opcode, Reg left, Reg right) {
        return binary(opcode, left, right, Set.of());
    }

    default Reg binary(Opcode opcode, Reg left, long right) {
        return binary(opcode, left, integer(left.scalar(), right));
    }

    default Reg add(Reg left, Reg right) {
        return binary(Opcode.ADD, left, right);
    }

    default Reg sub(Reg left, Reg right) {
        return binary(Opcode.SUB, left, right);
    }

    default Reg mul(Reg left, Reg right) {
        return binary(Opcode.MUL, left, right);
    }

    default Reg and(Reg left, Reg right) {
        return binary(Opcode.AND, left, right);
    }

    default Reg or(Reg left, Reg right) {
        return binary(Opcode.OR, left, right);
    }

    default Reg xor(Reg left, Reg right) {
        return binary(Opcode.XOR, left, right);
    }

    default Reg not(Reg value) {
        return binary(Opcode.XOR, value, -1);
    }

    default Reg negate(Reg value) {
        return sub(integer(value.type(), 0), value);
    }

    default Reg shiftRight(Reg value, long places, boolean signed) {
        return binary(signed ? Opcode.ASHR : Opcode.LSHR, value, places);
    }

    default Reg icmp(Condition condition, Reg left, Reg right) {
        Type type = (left.type().isVector() ? left : right).type().withScalar(IntType.I1);
        int width = left.width();
        if (width <= Long.SIZE)
            return map(type, (a, b, c) -> IntegerMath.compare(condition, width, a, b) ? 1 : 0, left, right);
        UnaryOperator<BigInteger> read = value -> condition.isSigned() ? IntegerMath.signed(value, width) : value;
        return mapWide(
                type,
                in -> IntegerMath.holds(condition, read.apply(in.get(0)).compareTo(read.apply(in.get(1))))
                        ? BigInteger.ONE
                        : BigInteger.ZERO,
                left,
                right);
    }

    default Reg icmp(Condition condition, Reg left, long right) {
        return icmp(condition, left, integer(left.scalar(), right));
    }

    /** Truncates or extends each lane to a scalar type. */
    default Reg resize(Reg value, Type scalar, boolean signed) {
        Type type = value.type().withScalar(scalar.scalar());
        int from = value.width();
        int to = (int) scalar.scalarBits();
        if (from == to || (!signed && from < to && to <= Long.SIZE)) return value.as(type);
        if (Math.max(from, to) > Long.SIZE)
            return mapWide(type, in -> signed ? IntegerMath.signed(in.get(0), from) : in.get(0), value);
        return map(type, (a, b, c) -> IntegerMath.wrap(signed ? IntegerMath.signed(a, from) : a, to), value);
    }

    /** In a type so wide that a product or a sum of such values is exact. */
    default Reg widened(Reg value, boolean signed) {
        return resize(value, new IntType(value.width() <= 16 ? Long.SIZE : 2 * value.width() + 2), signed);
    }

    default Reg min(Reg left, Reg right, boolean signed) {
        return select(icmp(signed ? Condition.SLT : Condition.ULT, left, right), left, right);
    }

    default Reg max(Reg left, Reg right, boolean signed) {
        return select(icmp(signed ? Condition.SGT : Condition.UGT, left, right), left, right);
    }

    default Reg abs(Reg value) {
        return select(icmp(Condition.SLT, value, 0), negate(value), value);
    }

    /** The nearest value of another type. */
    default Reg saturate(Reg value, boolean signed, Type scalar, boolean toSigned) {
        int from = value.width();
        BigInteger limit = BigInteger.ONE.shiftLeft((int) scalar.scalarBits() - (toSigned ? 1 : 0));
        BigInteger least = toSigned ? limit.negate() : BigInteger.ZERO;
        return mapWide(
                value.type().withScalar(scalar.scalar()),
                in -> (signed ? IntegerMath.signed(in.get(0), from) : in.get(0))
                        .min(limit.subtract(BigInteger.ONE))
                        .max(least),
                value);
    }

    /** The exact result of an operation, in a wider type. */
    default Reg exact(Opcode opcode, Reg left, Reg right, boolean signed) {
        return binary(opcode, widened(left, signed), widened(right, signed));
    }

    default Reg productHigh(Reg left, Reg right, boolean signed) {
        return resize(shiftRight(exact(Opcode.MUL, left, right, signed), left.width(), true), left.type(), false);
    }

    /** Whether the exact result differs from the wrapped one. */
    default Reg overflows(Opcode opcode, Reg left, Reg right, boolean signed) {
        return icmp(Condition.NE, exact(opcode, left, right, signed), widened(binary(opcode, left, right), signed));
    }

    default Reg countOnes(Reg value) {
        return mapWide(value.type(), in -> BigInteger.valueOf(in.get(0).bitCount()), value);
    }

    default Reg leadingZeros(Reg value) {
        int width = value.width();
        return mapWide(
                value.type(), in -> BigInteger.valueOf(width - (long) in.get(0).bitLength()), value);
    }

    default Reg trailingZeros(Reg value) {
        int width = value.width();
        return mapWide(
                value.type(),
                in -> BigInteger.valueOf(
                        in.get(0).signum() == 0 ? width : in.get(0).getLowestSetBit()),
                value);
    }

    /** The number of the lowest set bit, or of the highest that differs from the sign; -1 if there is none. */
    default Reg firstBit(Reg value, Type scalar, boolean highest, boolean signed) {
        int width = value.width();
        return mapWide(
                value.type().withScalar(scalar.scalar()),
                in -> BigInteger.valueOf(
                        highest
                                ? (signed ? IntegerMath.signed(in.get(0), width) : in.get(0)).bitLength() - 1L
                                : in.get(0).getLowestSetBit()),
                value);
    }

    /** Reverses the order of the pieces of a size: bits or bytes. */
    default Reg reverse(Reg value, int piece) {
        int width = value.width();
        return mapWide(
                value.type(),
                in -> {
                    BigInteger reversed = BigInteger.ZERO;
                    for (int bit = 0; bit < width; bit++) {
                        if (in.get(0).testBit(bit))
                            reversed = reversed.setBit(width - piece - bit / piece * piece + bit % piece);
                    }
                    return reversed;
                },
                value);
    }

    /** Shifts two values that are joined into one, and keeps the half towards which they move. */
    default Reg funnelShift(Reg high, Reg low, Reg amount, boolean left) {
        int width = high.width();
        // Hashes and ciphers rotate in their inner loops.
        if (width <= Long.SIZE)
            return map(
                    high.type(),
                    (a, b, c) -> {
                        long places = Long.remainderUnsigned(c, width);
                        long up = left ? places : width - places;
                        return places == 0 ? (left ? a : b) : IntegerMath.wrap(a << up | b >>> (width - up), width);
                    },
                    high,
                    low,
                    amount);
        return mapWide(
                high.type(),
                in -> {
                    int places = in.get(2).mod(BigInteger.valueOf(width)).intValue();
                    return in.get(0).shiftLeft(width).or(in.get(1)).shiftRight(left ? width - places : places);
                },
                high,
                low,
                amount);
    }

    default Reg extractBits(Reg value, Reg offset, Reg count, boolean signed) {
        int width = value.width();
        return map(
                value.type(),
                (x, from, bits) -> {
                    int length = (int) Math.min(bits, width - from);
                    return length <= 0
                            ? 0
                            : IntegerMath.wrap(
                                    signed
                                            ? IntegerMath.signed(x >>> from, length)
                                            : IntegerMath.wrap(x >>> from, length),
                                    width);
                },
                value,
                offset,
                count);
    }

    default Reg insertBits(Reg base, Reg field, Reg offset, Reg count) {
        int width = base.width();
        Reg mask = map(
                base.type(),
                (from, bits, c) -> bits == 0 ? 0 : IntegerMath.wrap(IntegerMath.wrap(-1, (int) bits) << from, width),
                offset.spread(base.type()),
                count);
        Reg moved = map(base.type(), (x, from, c) -> IntegerMath.wrap(x << from, width), field, offset);
        return or(and(moved, mask), and(base, not(mask)));
    }

    /** The sum of the products of the bytes of two words. */
    default Reg dotOfBytes(Reg left, boolean leftSigned, Reg right, boolean rightSigned) {
        return map(
                left.type(),
                (x, y, c) -> {
                    long sum = 0;
                    for (int bit = 0; bit < Integer.SIZE; bit += Byte.SIZE)
                        sum += (leftSigned ? (byte) (x >> bit) : x >> bit & 0xFF)
                                * (rightSigned ? (byte) (y >> bit) : y >> bit & 0xFF);
                    return IntegerMath.wrap(sum, Integer.SIZE);
                },
                left,
                right);
    }
}
