package dev.lowerscope.transform.expand;

import static dev.lowerscope.transform.expand.Expansion.binary;
import static dev.lowerscope.transform.expand.Expansion.unary;
import static dev.lowerscope.transform.expand.FloatExpansions.is;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.transform.Bits;
import org.jspecify.annotations.Nullable;

/** The rules for powers, logarithms and trigonometry. They end in {@code exp2}, {@code log2}, {@code sin} and {@code cos}. */
final class MathExpansions {
    private static final double LN_2 = 0.6931471805599453;
    private static final double LN_10 = 2.302585092994046;

    /** The coefficients of x, x^3, x^5 and so on: for x from 0 to 1, and for x from 0 to 0.5. */
    private static final double[] ATAN = {
        1,
        -0.3333314528,
        0.1999355085,
        -0.1420889944,
        0.1065626393,
        -0.07528964,
        0.0429096138,
        -0.0161657367,
        0.0028662257
    };

    private static final double[] SINH = {1, 1 / 6.0, 1 / 120.0, 1 / 5040.0};

    private MathExpansions() {}

    static @Nullable Expansion ruleFor(Instruction call) {
        return switch (call.intrinsic()) {
            // exp(x) → exp2(x / ln 2)
            case "llvm.exp" -> unary((b, x) -> exp2(b, times(b, 1 / LN_2, x)));
            case "llvm.exp10" -> unary((b, x) -> exp2(b, times(b, LN_10 / LN_2, x)));
            // log(x) → ln 2 * log2(x)
            case "llvm.log" -> unary((b, x) -> times(b, LN_2, log2(b, x)));
            case "llvm.log10" -> unary((b, x) -> times(b, LN_2 / LN_10, log2(b, x)));
            // pow(x, y) → exp2(log2(x) * y); SpecialValues sees to a base that is not positive
            case "llvm.pow" -> binary(MathExpansions::power);
            // powi(x, n) → a product of squares if n is known, else pow(|x|, n), with the sign of x if n is odd
            case "llvm.powi" -> binary(MathExpansions::integerPower);
            // sincos(x) → { sin(x), cos(x) }
            case "llvm.sincos" ->
                unary((b, x) -> Expansion.pair(b, call, b.intrinsic("llvm.sin", x), b.intrinsic("llvm.cos", x)));
            // tan(x) → sin(x) / cos(x)
            case "llvm.tan" ->
                approximate(call, (b, x) -> b.fdiv(b.intrinsic("llvm.sin", x), b.intrinsic("llvm.cos", x)));
            // atan2(y, x) → a polynomial in the lesser over the greater of |x| and |y|, turned into the right octant
            case "llvm.atan2" ->
                approximate(call, (b, y) -> angle(b, y, b.cast(Opcode.FPEXT, call.operand(1), y.type())));
            // atan(x) → atan2(x, 1)
            case "llvm.atan" -> approximate(call, (b, x) -> angle(b, x, Constant.real(x.type(), 1)));
            // asin(x) → atan2(x, sqrt(1 - x * x))
            case "llvm.asin" -> approximate(call, (b, x) -> angle(b, x, otherLeg(b, x)));
            case "llvm.acos" -> approximate(call, (b, x) -> angle(b, otherLeg(b, x), x));
            // cosh(x) → exp(|x|) / 2 + exp(-|x|) / 2
            case "llvm.cosh" -> approximate(call, (b, x) -> hyperbolic(b, Opcode.FADD, x));
            // sinh(x) → |x| < 0.5 ? a polynomial : ±(exp(|x|) / 2 - exp(-|x|) / 2)
            case "llvm.sinh" -> approximate(call, MathExpansions::sinh);
            // tanh(x) → |x| > 10 ? ±1 : sinh(x) / cosh(x)
            case "llvm.tanh" -> approximate(call, MathExpansions::tanh);
            default -> null;
        };
    }

    /** A rule that computes in float and misses by a few digits in the last place, so that the call must allow it. */
    private static @Nullable Expansion approximate(Instruction call, Expansion.Unary rule) {
        Type type = call.type();
        if (!Expansion.mayApproximate(call) || type.scalarBits() > Float.SIZE) return null;
        return unary((b, x) -> {
            Value result = rule.build(b, b.cast(Opcode.FPEXT, x, type.withScalar(FloatType.FLOAT)));
            return b.cast(Opcode.FPTRUNC, result, type);
        });
    }

    private static Value times(IrBuilder b, double factor, Value x) {
        return b.fmul(Constant.real(x.type(), factor), x);
    }

    private static Value exp2(IrBuilder b, Value x) {
        return b.intrinsic("llvm.exp2", x);
    }

    private static Value log2(IrBuilder b, Value x) {
        return b.named("elt.log2").intrinsic("llvm.log2", x);
    }

    private static Value power(IrBuilder b, Value x, Value y) {
        return exp2(b, b.fmul(log2(b, x), y));
    }

    /** Unlike pow, powi is defined for a negative base, so log2 alone will not do. */
    private static Value integerPower(IrBuilder b, Value x, Value exponent) {
        Value one = Constant.real(x.type(), 1);
        if (exponent instanceof ConstantInt constant) {
            Value product = one;
            Value square = x;
            for (long rest = constant.signed() < 0 ? -constant.signed() : constant.signed(); rest != 0; rest >>>= 1) {
                if ((rest & 1) != 0) product = product == one ? square : b.fmul(product, square);
                if (rest != 1) square = b.fmul(square, square);
            }
            return constant.signed() < 0 ? b.fdiv(one, product) : product;
        }
        Value real = b.cast(Opcode.SITOFP, exponent, exponent.type().withScalar(x.scalarType()));
        Value everyLane = real.type().equals(x.type()) ? real : b.splat(x.type(), real);
        Value magnitude = power(b, b.intrinsic("llvm.fabs", x), everyLane);
        Value odd = b.compare(Condition.NE, b.and(exponent, 1), 0);
        Value none = b.compare(Condition.EQ, exponent, 0);
        return b.select(none, one, b.select(odd, FloatExpansions.copySign(b, magnitude, x), magnitude));
    }

    /** Horner's scheme. */
    private static Value oddPolynomial(IrBuilder b, double[] coefficients, Value x) {
        Value square = b.fmul(x, x);
        Value sum = Constant.real(x.type(), coefficients[coefficients.length - 1]);
        for (int i = coefficients.length - 2; i >= 0; i--)
            sum = b.intrinsic("llvm.fmuladd", sum, square, Constant.real(x.type(), coefficients[i]));
        return b.fmul(sum, x);
    }

    /** Two zeros have the ratio 0, and two infinities 1. */
    private static Value angle(IrBuilder b, Value y, Value x) {
        Type type = x.type();
        Value rise = b.intrinsic("llvm.fabs", y);
        Value run = b.intrinsic("llvm.fabs", x);
        Value steep = b.compare(Condition.OGT, rise, run);
        Value ratio = b.fdiv(b.select(steep, run, rise), b.select(steep, rise, run));
        Value diagonal = b.cast(Opcode.UITOFP, is(b, rise, Condition.OGT, 0), type);
        Value angle = oddPolynomial(b, ATAN, b.select(b.compare(Condition.OEQ, rise, run), diagonal, ratio));
        angle = b.select(steep, b.fsub(Constant.real(type, Math.PI / 2), angle), angle);
        Value left = b.compare(Condition.SLT, Bits.of(b, x), 0);
        angle = b.select(left, b.fsub(Constant.real(type, Math.PI), angle), angle);
        return b.intrinsic("llvm.copysign", angle, y);
    }

    /** The root of (1 - x) * (1 + x), which near 1 keeps the digits that 1 - x * x loses. */
    private static Value otherLeg(IrBuilder b, Value x) {
        Value one = Constant.real(x.type(), 1);
        return b.intrinsic("llvm.sqrt", b.fmul(b.fsub(one, x), b.fadd(one, x)));
    }

    /** Halves the power through its exponent, so that it overflows only where the result does. */
    private static Value hyperbolic(IrBuilder b, Opcode combine, Value x) {
        Value one = Constant.real(x.type(), 1);
        Value half = exp2(b, b.fsub(times(b, 1 / LN_2, b.intrinsic("llvm.fabs", x)), one));
        return b.binary(combine, half, b.fdiv(Constant.real(x.type(), 0.25), half));
    }

    private static Value sinh(IrBuilder b, Value x) {
        Value large = b.intrinsic("llvm.copysign", hyperbolic(b, Opcode.FSUB, x), x);
        return b.select(is(b, b.intrinsic("llvm.fabs", x), Condition.OLT, 0.5), oddPolynomial(b, SINH, x), large);
    }

    private static Value tanh(IrBuilder b, Value x) {
        Value ratio = b.fdiv(sinh(b, x), hyperbolic(b, Opcode.FADD, x));
        Value limit = b.intrinsic("llvm.copysign", Constant.real(x.type(), 1), x);
        return b.select(is(b, b.intrinsic("llvm.fabs", x), Condition.OGT, 10), limit, ratio);
    }
}
