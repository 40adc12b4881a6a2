package dev.lowerscope.run.code;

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
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The built-in functions that the APIs share. They go by their names in OpenCL's instruction set, which has the most, and each notation
 * maps its own names to those. Where OpenCL returns a second value through a pointer, the result here is a struct of both.
 */
public record Library(Coder code) {
    /** Null if there is no function of that name. */
    public @Nullable Reg find(String name, Type type, List<Reg> operands) {
        if (name.matches("[su]_.*")) return integer(name.substring(2), name.startsWith("s"), type, operands);
        if (name.matches("(native|half|fast)_.*")) {
            code.under(code.rules().with(Set.of(Flag.AFN)));
            return find(name.substring(name.indexOf('_') + 1), type, operands);
        }
        Reg result = Transcendentals.apply(code, name, operands);
        if (result == null) result = exact(name, type, operands);
        return result != null ? result : formula(name, operands);
    }

    public Reg call(String name, Type type, List<Reg> operands) {
        Reg result = find(name, type, operands);
        if (result == null) throw Rejection.unsupported("cannot run " + name);
        return result;
    }

    public Reg call(String name, Reg... operands) {
        return call(name, operands[0].type(), List.of(operands));
    }

    private @Nullable Reg integer(String name, boolean signed, Type type, List<Reg> operands) {
        Reg x = operands.get(0);
        Reg y = operands.get(Math.min(1, operands.size() - 1));
        Reg z = operands.get(operands.size() - 1);
        return switch (name) {
            case "abs" -> signed ? code.abs(x) : x;
            case "abs_diff" -> code.sub(code.max(x, y, signed), code.min(x, y, signed));
            case "min" -> code.min(x, y, signed);
            case "max" -> code.max(x, y, signed);
            case "clamp" -> code.min(code.max(x, y, signed), z, signed);
            case "sign" ->
                code.resize(
                        code.min(code.max(x, code.integer(x.scalar(), -1), true), code.integer(x.scalar(), 1), true),
                        type,
                        true);
            case "add_sat" -> code.saturate(code.exact(Opcode.ADD, x, y, signed), true, type, signed);
            case "sub_sat" -> code.saturate(code.exact(Opcode.SUB, x, y, signed), true, type, signed);
            case "hadd", "rhadd" ->
                code.resize(
                        code.shiftRight(
                                code.binary(
                                        Opcode.ADD, code.exact(Opcode.ADD, x, y, signed), name.equals("hadd") ? 0 : 1),
                                1,
                                true),
                        type,
                        false);
            case "mul_hi" -> code.productHigh(x, y, signed);
            case "mad_hi" -> code.add(code.productHigh(x, y, signed), z);
            case "mad_sat" ->
                code.saturate(
                        code.add(code.exact(Opcode.MUL, x, y, signed), code.widened(z, signed)), true, type, signed);
            case "mul24" -> code.mul(x, y);
            case "mad", "mad24" -> code.add(code.mul(x, y), z);
            case "dot" -> code.fold(code.mul(x, y), code::add);
            case "upsample" ->
                code.or(code.binary(Opcode.SHL, code.resize(x, type, false), x.width()), code.resize(y, type, false));
            default -> null;
        };
    }

    private @Nullable Reg exact(String name, Type type, List<Reg> operands) {
        Reg x = operands.get(0);
        Reg y = operands.get(Math.min(1, operands.size() - 1));
        Reg z = operands.get(operands.size() - 1);
        return switch (name) {
            case "clz" -> code.leadingZeros(x);
            case "ctz" -> code.trailingZeros(x);
            case "popcount" -> code.resize(code.countOnes(x), type, false);
            case "rotate" -> code.funnelShift(x, x, y, true);
            case "bitselect" -> code.map(type, (a, b, mask) -> (a & ~mask) | (b & mask), x, y, z);
            // A vector's lane chooses by its top bit.
            case "select" -> code.select(code.icmp(z.type().isVector() ? Condition.SLT : Condition.NE, z, 0), y, x);
            case "shuffle", "shuffle2" -> shuffle(type, operands);
            case "fabs" -> code.fabs(x);
            case "copysign" -> code.copySign(x, y);
            case "floor" -> code.function(Math::floor, x);
            case "ceil" -> code.function(Math::ceil, x);
            case "trunc" -> code.function(Rounding.TOWARD_ZERO::toWhole, x);
            case "rint" -> code.function(Math::rint, x);
            case "round" -> code.function(a -> Math.abs(a % 1) == 0.5 ? a + a % 1 : Math.rint(a), x);
            case "sqrt" -> code.sqrt(x);
            case "fma" -> code.fma(x, y, z);
            case "mad" -> code.mad(x, y, z);
            case "fmax", "fmax_common" -> code.extreme(x, y, true);
            case "fmin", "fmin_common" -> code.extreme(x, y, false);
            case "maximum" -> code.function((a, b, c) -> Math.max(a, b), Slack.NONE, x, y);
            case "minimum" -> code.function((a, b, c) -> Math.min(a, b), Slack.NONE, x, y);
            case "maxmag", "minmag" -> magnitude(x, y, name.equals("maxmag"));
            case "fclamp" -> code.clamp(x, y, z);
            case "saturate" -> code.clampToUnit(x);
            case "fdim" -> code.function((a, b, c) -> a <= b ? 0 : a - b, Slack.NONE, x, y);
            case "fmod" -> code.arithmetic(Opcode.FREM, x, y);
            case "remainder" -> code.function((a, b, c) -> Math.IEEEremainder(a, b), Slack.NONE, x, y);
            case "step" -> code.function((edge, a, c) -> a < edge ? 0 : 1, Slack.NONE, x, y);
            case "sign" -> code.function(a -> Double.isNaN(a) ? 0 : Math.signum(a), x);
            case "frac" -> code.function(a -> a - Math.floor(a), x);
            case "ldexp" -> code.ldexp(x, y);
            case "logb" ->
                code.function(
                        a -> a == 0
                                ? Double.NEGATIVE_INFINITY
                                : Double.isFinite(a) ? SpecialFunctions.exponent(a) - 1 : Math.abs(a),
                        x);
            case "ilogb" ->
                code.select(
                        code.is("nan", x),
                        code.integer(type, Integer.MAX_VALUE),
                        code.toInteger(call("logb", x), type, true, true));
            case "nan" -> code.real(type, Double.NaN);
            case "nextafter" -> nextAfter(x, y);
            case "frexp" ->
                code.pair(
                        type,
                        code.function(a -> Math.scalb(a, -SpecialFunctions.exponent(a)), x),
                        exponent(x, type.parts().get(1)));
            case "modf" ->
                code.pair(
                        type,
                        code.function(a -> Math.copySign(Double.isInfinite(a) ? 0 : a % 1, a), x),
                        call("trunc", x));
            case "fract" -> code.pair(type, fraction(x), call("floor", x));
            case "remquo" ->
                code.pair(
                        type,
                        call("remainder", x, y),
                        code.toInteger(
                                code.function(
                                        (a, b, c) -> Math.rint((a % (128 * b) - Math.IEEEremainder(a, b)) / b) % 128,
                                        Slack.NONE,
                                        x,
                                        y),
                                type.parts().get(1),
                                true,
                                true));
            case "lgamma_r" ->
                code.pair(
                        type,
                        call("lgamma", x),
                        code.toInteger(
                                code.function(a -> a < 0 && Math.floor(a) % 2 != 0 ? -1 : 1, x),
                                type.parts().get(1),
                                true,
                                true));
            case "sincos" -> code.pair(type, call("sin", x), call("cos", x));
            default -> null;
        };
    }

    private Reg shuffle(Type type, List<Reg> operands) {
        List<Reg> lanes = operands.subList(0, operands.size() - 1).stream()
                .flatMap(source -> source.lanes().stream())
                .toList();
        Reg mask = code.binary(Opcode.AND, operands.get(operands.size() - 1), lanes.size() - 1);
        return Reg.join(
                type,
                mask.lanes().stream().map(index -> code.pick(index, lanes)).toList());
    }

    private Reg magnitude(Reg x, Reg y, boolean greater) {
        Condition wins = greater ? Condition.OGT : Condition.OLT;
        Reg tie = code.select(code.fcmp(wins, code.fabs(y), code.fabs(x)), y, code.extreme(x, y, greater));
        return code.select(code.fcmp(wins, code.fabs(x), code.fabs(y)), x, tie);
    }

    private Reg exponent(Reg x, Type type) {
        FloatType format = FloatOps.format(x);
        int width = (int) type.scalarBits();
        return code.map(
                type,
                (bits, b, c) -> IntegerMath.wrap(SpecialFunctions.exponent(FloatMath.value(format, bits)), width),
                x);
    }

    /** It stays below 1. */
    private Reg fraction(Reg x) {
        double most = 1 - FloatMath.ulp(FloatOps.format(x), 0.5);
        return code.function(
                a -> a == 0 || Double.isInfinite(a) ? Math.copySign(0, a) : Math.min(a - Math.floor(a), most), x);
    }

    private Reg nextAfter(Reg x, Reg y) {
        FloatType format = FloatOps.format(x);
        return code.map(
                x.type(),
                (from, to, c) -> {
                    double a = FloatMath.value(format, from);
                    double b = FloatMath.value(format, to);
                    if (Double.isNaN(a) || !(a < b || a > b)) return Double.isNaN(a) ? from : to;
                    return a == 0 ? (to & format.signMask()) + 1 : from + (a < b == a > 0 ? 1 : -1);
                },
                x,
                y);
    }

    /** The functions that a formula defines. */
    private @Nullable Reg formula(String name, List<Reg> operands) {
        Reg x = operands.get(0);
        Reg y = operands.get(Math.min(1, operands.size() - 1));
        Reg z = operands.get(operands.size() - 1);
        return switch (name) {
            case "degrees" -> times(x, number(x, 180 / Math.PI));
            case "radians" -> times(x, number(x, Math.PI / 180));
            case "mix" -> plus(x, times(minus(y, x), z));
            case "smoothstep" -> {
                Reg t = code.clampToUnit(code.loosely(Opcode.FDIV, minus(z, x), minus(y, x)));
                yield times(times(t, t), minus(number(t, 3), plus(t, t)));
            }
            case "dot" -> dot(x, y);
            case "length" -> length(x);
            case "distance" -> length(minus(x, y));
            case "normalize" -> times(x, call("rsqrt", dot(x, x)));
            case "cross" -> cross(x, y);
            case "reflect" -> minus(x, times(times(number(x, 2), dot(y, x)), y));
            case "refract" -> refract(x, y, code.convertFloat(z, x.type()));
            case "faceforward" -> code.select(code.fcmp(Condition.OLT, dot(z, y), 0), x, code.fneg(x));
            default -> null;
        };
    }

    private Reg number(Reg like, double value) {
        return code.real(like.scalar(), value);
    }

    private Reg plus(Reg x, Reg y) {
        return code.loosely(Opcode.FADD, x, y);
    }

    private Reg minus(Reg x, Reg y) {
        return code.loosely(Opcode.FSUB, x, y);
    }

    private Reg times(Reg x, Reg y) {
        return code.loosely(Opcode.FMUL, x, y);
    }

    private Reg dot(Reg x, Reg y) {
        return code.fold(times(x, y), this::plus);
    }

    private Reg length(Reg x) {
        return x.type().isVector()
                ? code.function((a, b, c) -> Math.sqrt(a), Slack.ulps(Allowance.PRECISION, 3), dot(x, x))
                : code.fabs(x);
    }

    private Reg cross(Reg x, Reg y) {
        IntFunction<Reg> lane = i ->
                minus(times(x.lane((i + 1) % 3), y.lane((i + 2) % 3)), times(x.lane((i + 2) % 3), y.lane((i + 1) % 3)));
        return Reg.vector(IntStream.range(0, x.type().lanes())
                .mapToObj(i -> i < 3 ? lane.apply(i) : number(x, 0))
                .toList());
    }

    private Reg refract(Reg ray, Reg normal, Reg ratio) {
        Reg cosine = dot(normal, ray);
        Reg one = number(ray, 1);
        Reg square = minus(one, times(times(ratio, ratio), minus(one, times(cosine, cosine))));
        Reg bent = minus(times(ray, ratio), times(normal, plus(times(ratio, cosine), code.sqrt(square))));
        return code.select(code.fcmp(Condition.OLT, square, 0), code.real(ray.type(), 0), bent);
    }

    /** Matrices are vectors here, with their columns one after another. */
    public Reg multiply(Reg left, Reg right, int rows, int inner, int columns) {
        List<Reg> cells = new ArrayList<>();
        for (int cell = 0; cell < rows * columns; cell++) {
            int row = cell % rows;
            Reg across = Reg.vector(IntStream.range(0, inner)
                    .mapToObj(k -> left.lane(k * rows + row))
                    .toList());
            cells.add(call(left.scalar().isFloat() ? "dot" : "s_dot", across, right.lanes(cell / rows * inner, inner)));
        }
        return Reg.vector(cells);
    }

    public static Reg transpose(Reg matrix, int rows, int columns) {
        return Reg.vector(IntStream.range(0, rows * columns)
                .mapToObj(cell -> matrix.lane(cell % columns * rows + cell / columns))
                .toList());
    }

    /** Each lane of a vector of floats as the bits of a half, in an integer of a type. */
    public Reg toHalfBits(Reg x, Type integer) {
        return code.resize(code.convertFloat(x, FloatType.HALF).as(x.type().withScalar(IntType.I16)), integer, false);
    }

    public Reg fromHalfBits(Reg bits, Type real) {
        return code.convertFloat(
                code.resize(bits, IntType.I16, false).as(bits.type().withScalar(FloatType.HALF)), real);
    }
}
