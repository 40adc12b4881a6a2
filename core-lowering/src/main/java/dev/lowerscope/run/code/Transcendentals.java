package dev.lowerscope.run.code;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.constant.FloatMath;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.run.machine.Allowance;
import dev.lowerscope.run.machine.Reg;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The functions that no device computes exactly, under their names in OpenCL C. Each has the error that OpenCL allows it, or the larger
 * one of Vulkan and Direct3D where the instruction or the API is coarse.
 */
final class Transcendentals {
    /** Of OpenCL's least exact functions. */
    private static final Slack FINE = Slack.ulps(Allowance.PRECISION, 16);

    private static final Slack.Bound WAVE = (ulp, a, b) -> 4 * ulp + 0x1p-11;
    private static final Slack.Bound INVERSE = (ulp, a, b) -> Math.min(4096 * ulp, 8 * ulp + 0x1p-11) + 0x1p-21;
    private static final Slack.Bound GROWTH = (ulp, a, b) -> (3 + 7 * Math.abs(a)) * ulp;
    private static final Slack.Bound HYPERBOLA = (ulp, a, b) -> GROWTH.of(ulp, a, b) + 0x1p-21;
    private static final Slack.Bound LOGARITHM = (ulp, a, b) -> 3 * ulp + 0x1p-21;
    private static final Slack.Bound POWER = (ulp, a, b) ->
            (4 + 4 * Math.abs(b) * (1 + (a == 0 ? 0 : Math.abs(SpecialFunctions.log2(Math.abs(a)))))) * ulp;
    private static final Slack.Bound CLOSE = (ulp, a, b) -> 4 * ulp;

    private record Meaning(DoubleBinaryOperator value, Slack.Bound coarse) {}

    private Transcendentals() {}

    private static Meaning unary(DoubleUnaryOperator value, Slack.Bound coarse) {
        return new Meaning((a, b) -> value.applyAsDouble(a), coarse);
    }

    /** Null if the name is none of these. */
    static @Nullable Reg apply(Coder code, String name, List<Reg> operands) {
        Meaning meaning = meaningOf(name);
        if (meaning == null) return null;
        Reg x = operands.get(0);
        Reg y = operands.get(operands.size() - 1);
        // The whole exponent of pown and rootn must keep its parity, which a narrow float would lose.
        boolean whole = y.scalar().isInteger();
        Reg[] reals = whole
                ? new Reg[] {code.convertFloat(x, FloatType.DOUBLE), code.toFloat(y, FloatType.DOUBLE, true)}
                : new Reg[] {x, y};
        double scale = whole ? FloatMath.ulp(FloatOps.format(x), 1) / FloatMath.ulp(FloatType.DOUBLE, 1) : 1;
        Slack.Bound bound = code.rules().isCoarse() || whole ? meaning.coarse : FINE.bound();
        Slack slack = new Slack(Allowance.PRECISION, (ulp, a, b) -> bound.of(ulp * scale, a, b));
        Reg result = code.convertFloat(
                code.function((a, b, c) -> meaning.value.applyAsDouble(a, b), slack, reals), x.type());
        if (!code.rules().has(Flag.AFN)) return result;
        if (name.equals("pow"))
            return code.undefinedWhere(
                    code.not(code.and(
                            code.fcmp(Condition.OGT, x, 0), code.and(code.is("finite", x), code.is("finite", y)))),
                    result);
        return name.equals("atan2")
                ? code.undefinedWhere(
                        code.fcmp(Condition.OEQ, code.function((a, b, c) -> a * b, Slack.NONE, x, y), 0), result)
                : result;
    }

    private static @Nullable Meaning meaningOf(String name) {
        return switch (name) {
            case "sin" -> unary(Math::sin, WAVE);
            case "cos" -> unary(Math::cos, WAVE);
            case "tan" ->
                unary(
                        Math::tan,
                        (ulp, a, b) -> WAVE.of(ulp, a, b) * (1 + Math.abs(Math.tan(a))) / Math.abs(Math.cos(a)));
            case "sinpi" -> unary(SpecialFunctions::sinPi, WAVE);
            case "cospi" -> unary(SpecialFunctions::cosPi, WAVE);
            case "tanpi" -> unary(x -> SpecialFunctions.sinPi(x) / SpecialFunctions.cosPi(x), WAVE);
            case "asin" -> unary(Math::asin, INVERSE);
            case "acos" -> unary(Math::acos, INVERSE);
            case "atan" -> unary(Math::atan, INVERSE);
            case "atan2" -> new Meaning(Math::atan2, INVERSE);
            case "asinpi" -> unary(x -> Math.asin(x) / Math.PI, INVERSE);
            case "acospi" -> unary(x -> Math.acos(x) / Math.PI, INVERSE);
            case "atanpi" -> unary(x -> Math.atan(x) / Math.PI, INVERSE);
            case "atan2pi" -> new Meaning((y, x) -> Math.atan2(y, x) / Math.PI, INVERSE);
            case "sinh" -> unary(Math::sinh, HYPERBOLA);
            case "cosh" -> unary(Math::cosh, HYPERBOLA);
            case "tanh" -> unary(Math::tanh, (ulp, a, b) -> 16 * ulp + 0x1p-21);
            case "asinh" -> unary(SpecialFunctions::asinh, LOGARITHM);
            case "acosh" -> unary(SpecialFunctions::acosh, LOGARITHM);
            case "atanh" -> unary(SpecialFunctions::atanh, LOGARITHM);
            case "exp" -> unary(Math::exp, GROWTH);
            case "exp2" -> unary(x -> Math.pow(2, x), GROWTH);
            case "exp10" -> unary(x -> Math.pow(10, x), GROWTH);
            case "expm1" -> unary(Math::expm1, HYPERBOLA);
            case "log" -> unary(Math::log, LOGARITHM);
            case "log2" -> unary(SpecialFunctions::log2, LOGARITHM);
            case "log10" -> unary(Math::log10, LOGARITHM);
            case "log1p" -> unary(Math::log1p, LOGARITHM);
            case "pow", "pown" -> new Meaning(SpecialFunctions::pow, POWER);
            case "powr" ->
                new Meaning(
                        (x, y) -> x < 0 || Double.isNaN(y * Math.log(x)) ? Double.NaN : Math.pow(Math.abs(x), y),
                        POWER);
            case "rootn" ->
                new Meaning(
                        (x, n) -> n == 0
                                ? Double.NaN
                                : n % 2 == 0 ? Math.pow(x, 1 / n) : Math.copySign(Math.pow(Math.abs(x), 1 / n), x),
                        POWER);
            case "rsqrt" -> unary(x -> 1 / Math.sqrt(x), CLOSE);
            case "recip" -> unary(x -> 1 / x, CLOSE);
            case "divide" -> new Meaning((x, y) -> x / y, CLOSE);
            case "cbrt" -> unary(Math::cbrt, CLOSE);
            case "hypot" -> new Meaning(Math::hypot, CLOSE);
            case "erf" -> unary(SpecialFunctions::erf, CLOSE);
            case "erfc" -> unary(SpecialFunctions::erfc, CLOSE);
            case "lgamma" -> unary(SpecialFunctions::lgamma, LOGARITHM);
            case "tgamma" -> unary(SpecialFunctions::tgamma, GROWTH);
            default -> null;
        };
    }
}
