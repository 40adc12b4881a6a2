package dev.lowerscope.run.code;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.constant.FloatMath;
import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.constant.Rounding;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.machine.Allowance;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.Step;
import dev.lowerscope.source.Rejection;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/** Operations on floats, under the {@link FloatRules} of the instruction at hand. A scalar operand stands for itself in every lane. */
public interface FloatOps extends IntegerOps {
    /** Computes in {@code double}. Its operands beyond those given are 0. */
    interface RealFunction {
        double apply(double a, double b, double c);
    }

    static FloatType format(Reg value) {
        if (value.scalar() instanceof FloatType format) return format;
        throw Rejection.unsupported("cannot run an operation of floats on " + value.type());
    }

    private Reg compute(FloatType to, FloatStep.Operation operation, Slack slack, Reg... operands) {
        Type shape = Stream.of(operands)
                .map(Reg::type)
                .filter(Type::isVector)
                .findFirst()
                .orElse(to);
        Reg result = fresh(shape.withScalar(to));
        Reg none = i32(0);
        for (int i = 0; i < result.size(); i++) {
            int b = (operands.length > 1 ? operands[1] : none).at(i);
            int c = (operands.length > 2 ? operands[2] : none).at(i);
            emit(new FloatStep(
                    operation, rules(), slack, format(operands[0]), to, result.slot(i), operands[0].at(i), b, c));
        }
        return result;
    }

    /** A function whose exact value is rounded to the nearest. */
    default Reg function(RealFunction function, Slack slack, Reg... operands) {
        FloatType format = format(operands[0]);
        return compute(
                format, (a, b, c, rounding) -> FloatMath.nearest(format, function.apply(a, b, c)), slack, operands);
    }

    default Reg function(DoubleUnaryOperator function, Reg operand) {
        return function((a, b, c) -> function.applyAsDouble(a), Slack.NONE, operand);
    }

    default Reg arithmetic(Opcode opcode, Reg left, Reg right, Slack slack) {
        FloatType format = format(left);
        return compute(
                format,
                (a, b, c, rounding) -> rounding == Rounding.NEAREST_EVEN
                        ? FloatMath.nearest(format, FloatMath.apply(opcode, a, b))
                        : FloatMath.apply(opcode, format, a, b, rounding),
                slack,
                left,
                right);
    }

    default Reg arithmetic(Opcode opcode, Reg left, Reg right) {
        FloatRules rules = rules();
        boolean rearranged = rules.has(Flag.REASSOC) || rules.has(Flag.CONTRACT);
        Slack slack = rearranged ? Slack.ulps(Allowance.FAST_MATH, 1) : Slack.NONE;
        if (opcode == Opcode.FDIV && (rules.isCoarse() || rules.has(Flag.ARCP)))
            slack = Slack.ulps(Allowance.PRECISION, 2.5);
        if (opcode == Opcode.FREM)
            slack = rules.api().relaxed()
                    ? new Slack(Allowance.PRECISION, (ulp, a, b) -> 4 * FloatMath.ulp(format(left), a))
                    : Slack.NONE;
        return arithmetic(opcode, left, right, slack);
    }

    /** A step of a formula that defines a function, such as a dot product. A device may compute that in another order. */
    default Reg loosely(Opcode opcode, Reg left, Reg right) {
        return arithmetic(opcode, left, right, Slack.ulps(Allowance.PRECISION, opcode == Opcode.FDIV ? 2.5 : 1));
    }

    default Reg fma(Reg x, Reg y, Reg z) {
        FloatType format = format(x);
        Slack slack = rules().isCoarse() || rules().has(Flag.REASSOC)
                ? new Slack(Allowance.PRECISION, (ulp, a, b) -> ulp + FloatMath.ulp(format, a * b))
                : Slack.NONE;
        return compute(format, (a, b, c, rounding) -> FloatMath.fma(format, a, b, c, rounding), slack, x, y, z);
    }

    /** A product and a sum that may or may not be fused. */
    default Reg mad(Reg x, Reg y, Reg z) {
        Reg apart = arithmetic(Opcode.FADD, arithmetic(Opcode.FMUL, x, y), z);
        Reg result = fresh(apart.type());
        FloatType format = format(x);
        FloatRules rules = rules();
        for (int i = 0; i < result.size(); i++) {
            int to = result.slot(i);
            int from = apart.slot(i);
            Step fused = new FloatStep(
                    (a, b, c, rounding) -> FloatMath.fma(format, a, b, c, rounding),
                    rules,
                    Slack.NONE,
                    format,
                    format,
                    to,
                    x.at(i),
                    y.at(i),
                    z.at(i));
            emit(f -> {
                // One sample fuses all, since a target that has the instruction does.
                boolean fuses = !f.isPlain()
                        && f.machine().takes(Allowance.FAST_MATH)
                        && (f.machine().conditions.seed() == 0
                                || f.machine().random.nextBoolean());
                if (fuses) fused.run(f);
                else f.set(to, f.values[from], f.poison[from]);
            });
        }
        return result;
    }

    default Reg sqrt(Reg x) {
        FloatType format = format(x);
        Slack slack = rules().isCoarse() ? Slack.ulps(Allowance.PRECISION, 3) : Slack.NONE;
        return compute(format, (a, b, c, rounding) -> FloatMath.sqrt(format, a, rounding), slack, x);
    }

    /** In the direction of the rules, or else the thread's. */
    default Reg rint(Reg x) {
        FloatType format = format(x);
        return compute(format, (a, b, c, rounding) -> FloatMath.nearest(format, rounding.toWhole(a)), Slack.NONE, x);
    }

    default Reg ldexp(Reg x, Reg exponent) {
        FloatType format = format(x);
        int width = exponent.width();
        Reg power = map(
                exponent.type().withScalar(FloatType.DOUBLE),
                (n, b, c) -> Double.doubleToRawLongBits(
                        Math.max(-9999, Math.min(9999, (double) IntegerMath.signed(n, width)))),
                exponent);
        Slack slack = rules().has(Flag.AFN) ? Slack.ulps(Allowance.PRECISION, 3) : Slack.NONE;
        return compute(
                format,
                (a, b, c, rounding) -> FloatMath.round(format, Math.scalb(a, (int) b), 0, rounding),
                slack,
                convertFloat(x, FloatType.DOUBLE),
                power);
    }

    default Reg convertFloat(Reg x, Type scalar) {
        FloatType to = (FloatType) scalar.scalar();
        return x.scalar() == to
                ? x
                : compute(to, (a, b, c, rounding) -> FloatMath.round(to, a, 0, rounding), Slack.NONE, x);
    }

    default Reg fneg(Reg x) {
        long sign = format(x).signMask();
        return map(x.type(), (a, b, c) -> a ^ sign, x);
    }

    /** The value, but under the flag {@code nsz} with a zero of either sign. */
    default Reg signless(Reg x) {
        if (!rules().has(Flag.NSZ) || !x.scalar().isFloat()) return x;
        long sign = format(x).signMask();
        Reg flips = query(
                IntType.I1,
                f -> !f.isPlain()
                                && f.machine().takes(Allowance.SIGNED_ZERO)
                                && f.machine().random.nextBoolean()
                        ? 1
                        : 0);
        return map(x.type(), (bits, flip, c) -> (bits & ~sign) == 0 && flip != 0 ? bits ^ sign : bits, x, flips);
    }

    /** Of each lane of an integer or a float. */
    default Reg isNonZero(Reg x) {
        return x.scalar().isFloat() ? fcmp(Condition.UNE, x, 0) : icmp(Condition.NE, x, 0);
    }

    default Reg copySign(Reg size, Reg sign) {
        long mask = format(size).signMask();
        return map(size.type(), (a, b, c) -> (a & ~mask) | (b & mask), size, sign);
    }

    default Reg fabs(Reg x) {
        return copySign(x, real(x.scalar(), 0));
    }

    /** A NaN loses, and -0.0 is less than 0.0. */
    default Reg extreme(Reg x, Reg y, boolean greater) {
        return function(
                (a, b, c) -> Double.isNaN(a) ? b : Double.isNaN(b) ? a : greater ? Math.max(a, b) : Math.min(a, b),
                Slack.NONE,
                x,
                y);
    }

    default Reg clamp(Reg x, Reg least, Reg most) {
        return extreme(extreme(x, least, true), most, false);
    }

    default Reg clampToUnit(Reg x) {
        return function(a -> a > 0 ? Math.min(a, 1) : 0, x);
    }

    default Reg fcmp(Condition condition, Reg left, Reg right) {
        FloatType format = format(left);
        FloatRules rules = rules();
        Reg result = fresh((left.type().isVector() ? left : right).type().withScalar(IntType.I1));
        for (int i = 0; i < result.size(); i++) {
            int to = result.slot(i);
            int a = left.at(i);
            int b = right.at(i);
            emit(f -> {
                double x = FloatMath.value(
                        format, f.isPlain() ? f.values[a] : f.mode().flush(format, f.values[a]));
                double y = FloatMath.value(
                        format, f.isPlain() ? f.values[b] : f.mode().flush(format, f.values[b]));
                int cause = Math.max(f.poison[a], f.poison[b]);
                if (cause == 0 && !Double.isFinite(x + y)) cause = FloatStep.brokenPromise(f, rules, x, y);
                f.set(to, FloatMath.compare(condition, x, y) ? 1 : 0, cause);
            });
        }
        return result;
    }

    default Reg fcmp(Condition condition, Reg left, double right) {
        return fcmp(condition, left, real(left.scalar(), right));
    }

    /** Whether a float is in one of some classes, which are the bits of the mask of {@code llvm.is.fpclass}. */
    default Reg isOfClass(Reg x, int classes) {
        FloatType format = format(x);
        return map(
                x.type().withScalar(IntType.I1),
                (bits, b, c) -> {
                    long exponent = bits & format.exponentMask();
                    long fraction = bits & format.fractionMask();
                    if (exponent == format.exponentMask() && fraction != 0)
                        return classes >> ((bits & format.quietMask()) == 0 ? 0 : 1) & 1;
                    int size = exponent == format.exponentMask() ? 3 : exponent != 0 ? 2 : fraction != 0 ? 1 : 0;
                    return classes >> ((bits & format.signMask()) == 0 ? 6 + size : 5 - size) & 1;
                },
                x);
    }

    /** The same by the name of the test: {@code nan}, {@code inf}, {@code finite} or {@code normal}. */
    default Reg is(String kind, Reg x) {
        return isOfClass(
                x,
                requireNonNull(Map.of("nan", 0x3, "inf", 0x204, "finite", 0x1F8, "normal", 0x108)
                        .get(kind)));
    }

    default Reg toFloat(Reg x, Type scalar, boolean signed) {
        FloatType format = (FloatType) scalar.scalar();
        FloatRules rules = rules();
        int width = x.width();
        Reg result = fresh(x.type().withScalar(format));
        for (int i = 0; i < result.size(); i++) {
            int to = result.slot(i);
            Reg from = x.lane(i);
            emit(f -> {
                long bits = f.values[from.slot(0)];
                Rounding rounding = rules.rounding(f);
                if (width <= 52)
                    f.set(
                            to,
                            FloatMath.round(
                                    format, (double) (signed ? IntegerMath.signed(bits, width) : bits), 0, rounding),
                            f.poisonOf(from));
                else
                    f.set(
                            to,
                            FloatMath.fromInteger(
                                    format, signed ? IntegerMath.signed(f.wide(from), width) : f.wide(from), rounding),
                            f.poisonOf(from));
            });
        }
        return result;
    }

    /** Rounds toward zero unless the rules say otherwise. What does not fit gives the nearest integer, which is poison unless it {@code saturates}. */
    default Reg toInteger(Reg x, Type scalar, boolean signed, boolean saturates) {
        FloatType format = format(x);
        Rounding rounding = requireNonNullElse(rules().rounding(), Rounding.TOWARD_ZERO);
        int width = (int) scalar.scalarBits();
        BigInteger limit = BigInteger.ONE.shiftLeft(signed ? width - 1 : width);
        double bound = limit.doubleValue();
        Reg result = fresh(x.type().withScalar(scalar.scalar()));
        for (int i = 0; i < x.size(); i++) {
            Reg to = result.lane(i);
            int from = x.slot(i);
            emit(f -> {
                double whole = rounding.toWhole(FloatMath.value(format, f.mode().flush(format, f.values[from])));
                boolean fits = whole < bound && whole >= (signed ? -bound : 0);
                int cause = fits || saturates || f.poison[from] != 0
                        ? f.poison[from]
                        : f.fault("converts a float that the integer cannot hold");
                if (fits && width < Long.SIZE) f.set(to.slot(0), IntegerMath.wrap((long) whole, width), cause);
                else if (fits) f.setWide(to, new BigDecimal(whole).toBigInteger(), cause);
                else
                    f.setWide(
                            to,
                            whole > 0
                                    ? limit.subtract(BigInteger.ONE)
                                    : signed && whole < 0 ? limit.negate() : BigInteger.ZERO,
                            cause);
            });
        }
        return result;
    }

    /** The result, which a run that takes the allowance {@code DOMAIN} makes poison where a condition holds. */
    default Reg undefinedWhere(Reg condition, Reg result) {
        Reg taken = query(IntType.I1, f -> f.machine().takes(Allowance.DOMAIN) ? 1 : 0);
        return poisonIf(and(condition, taken), result, "is undefined for these operands");
    }
}
