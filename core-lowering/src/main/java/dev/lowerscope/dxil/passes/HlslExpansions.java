package dev.lowerscope.dxil.passes;

import static dev.lowerscope.transform.expand.Expansion.binary;
import static dev.lowerscope.transform.expand.Expansion.unary;

import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.expand.Expansion;
import dev.lowerscope.transform.expand.FloatExpansions;
import dev.lowerscope.transform.expand.IntegerExpansions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** DXIL's own rules: those that start or end in a {@code llvm.dx} intrinsic, and HLSL's {@code atan2}. */
final class HlslExpansions {
    private HlslExpansions() {}

    static @Nullable Expansion ruleFor(Instruction call) {
        Type type = call.type();
        return switch (call.intrinsic()) {
            // any(v) → v.x != 0 | v.y != 0 | ...
            case "llvm.dx.any" -> unary((b, x) -> truthOf(b, Opcode.OR, x));
            case "llvm.dx.all" -> unary((b, x) -> truthOf(b, Opcode.AND, x));
            // clamp(x, low, high) → min(max(x, low), high)
            case "llvm.dx.nclamp" -> clamp("llvm.maxnum", "llvm.minnum");
            case "llvm.dx.sclamp" -> clamp("llvm.smax", "llvm.smin");
            case "llvm.dx.uclamp" -> clamp("llvm.umax", "llvm.umin");
            // degrees(x) → x * 180 / π
            case "llvm.dx.degrees" -> unary((b, x) -> b.fmul(x, Constant.real(type, 180 / Math.PI)));
            case "llvm.dx.radians" -> unary((b, x) -> b.fmul(x, Constant.real(type, Math.PI / 180)));
            // lerp(x, y, s) → x + s * (y - x)
            case "llvm.dx.lerp" -> binary((b, x, y) -> lerp(b, x, y, call.operand(2)));
            // step(edge, x) → x < edge ? 0 : 1
            case "llvm.dx.step" ->
                binary((b, edge, x) ->
                        b.select(b.compare(Condition.OLT, x, edge), Constant.zero(type), Constant.real(type, 1)));
            // sign(x) → (0 < x) - (x < 0)
            case "llvm.dx.sign" -> unary((b, x) -> sign(b, x, type));
            // cross(u, v) → u.yzx * v.zxy - u.zxy * v.yzx
            case "llvm.dx.cross" -> binary(HlslExpansions::cross);
            // normalize(v) → v * rsqrt(dot(v, v)); for a scalar, x / |x|
            case "llvm.dx.normalize" -> unary(HlslExpansions::normalize);
            // dot(u, v) → mad(u.z, v.z, mad(u.y, v.y, u.x * v.x))
            case "llvm.dx.fdot" -> binary(HlslExpansions::floatDot);
            case "llvm.dx.sdot" -> binary((b, x, y) -> accumulate(b, x, y, Opcode.MUL, "llvm.dx.imad"));
            case "llvm.dx.udot" -> binary((b, x, y) -> accumulate(b, x, y, Opcode.MUL, "llvm.dx.umad"));
            // isinf(x) → a test of its bits
            case "llvm.dx.isinf" -> unary((b, x) -> FloatExpansions.isInClass(b, x, FloatExpansions.INFINITE));
            case "llvm.dx.isnan" -> unary((b, x) -> FloatExpansions.isInClass(b, x, FloatExpansions.NAN));
            // cttz(x) → x == 0 ? width : firstbitlow(x); DXIL counts the highest bit from the top, so ctlz is alike
            case "llvm.cttz" -> unary((b, x) -> countZeros(b, x, "llvm.dx.firstbitlow"));
            case "llvm.ctlz" -> unary((b, x) -> countZeros(b, x, "llvm.dx.firstbituhigh"));
            // ldexp(1, n) → exp2(n), from which the optimizer has made it
            case "llvm.ldexp" ->
                isExp2(call) ? binary((b, one, n) -> b.intrinsic("llvm.exp2", b.cast(Opcode.SITOFP, n, type))) : null;
            // atan2(y, x) → atan(y / x), moved into the quadrant that the signs of x and y name
            case "llvm.atan2" -> binary(HlslExpansions::atan2);
            default -> null;
        };
    }

    private static boolean isExp2(Instruction ldexp) {
        return Expansion.mayApproximate(ldexp)
                && ldexp.type() == FloatType.FLOAT
                && ldexp.operand(0) instanceof ConstantFloat real
                && real.value() == 1;
    }

    private static Value atan2(IrBuilder b, Value y, Value x) {
        Type type = x.type();
        Value ratio = b.fdiv(y, x);
        Value angle = b.named("Elt.Atan").intrinsic("llvm.atan", ratio);
        Value raised = b.fadd(angle, Constant.real(type, Math.PI));
        Value lowered = b.fsub(angle, Constant.real(type, Math.PI));
        Value left = b.compare(Condition.OLT, x, Constant.zero(type));
        Value upright = b.compare(Condition.OEQ, x, Constant.zero(type));
        Value above = b.compare(Condition.OGE, y, Constant.zero(type));
        Value below = b.compare(Condition.OLT, y, Constant.zero(type));
        angle = b.select(b.and(left, above), raised, angle);
        angle = b.select(b.and(left, below), lowered, angle);
        angle = b.select(b.and(upright, below), Constant.real(type, -Math.PI / 2), angle);
        return b.select(b.and(upright, above), Constant.real(type, Math.PI / 2), angle);
    }

    private static Value truthOf(IrBuilder b, Opcode combine, Value x) {
        Value nonZero = b.compare(x.scalarType().isFloat() ? Condition.UNE : Condition.NE, x, Constant.zero(x.type()));
        if (x.lanes() > 1 && Profile.hasFlag(b.module(), Profile.NATIVE_VECTORS))
            return b.intrinsic("llvm.vector.reduce." + combine, IntType.I1, List.of(nonZero));
        return x.type().isVector()
                ? IntegerExpansions.reduce(b, null, nonZero, (p, q) -> b.binary(combine, p, q))
                : nonZero;
    }

    private static Expansion clamp(String max, String min) {
        return (b, call) -> {
            Value raised = b.named("dx.max").intrinsic(max, call.operand(0), call.operand(1));
            return b.named("dx.min").intrinsic(min, raised, call.operand(2));
        };
    }

    private static Value lerp(IrBuilder b, Value x, Value y, Value s) {
        Value part = b.fmul(s, b.fsub(y, x));
        return b.named("dx.lerp").fadd(x, part);
    }

    private static Value sign(IrBuilder b, Value x, Type type) {
        Condition less = x.scalarType().isFloat() ? Condition.OLT : Condition.SLT;
        return IntegerExpansions.order(b, less, x, Constant.zero(x.type()), type);
    }

    private static Value cross(IrBuilder b, Value left, Value right) {
        if (left.lanes() != 3)
            throw new Rejection(Kind.INTRINSIC, "llvm.dx.cross takes vectors of 3 elements, not " + left.type());
        List<Value> x = b.lanes(left);
        List<Value> y = b.lanes(right);
        List<Value> lanes = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            Value plus = b.fmul(x.get((i + 1) % 3), y.get((i + 2) % 3));
            lanes.add(b.fsub(plus, b.fmul(x.get((i + 2) % 3), y.get((i + 1) % 3))));
        }
        return b.gather(left.type(), lanes);
    }

    private static Value normalize(IrBuilder b, Value x) {
        if (!x.type().isVector()) return b.fdiv(x, b.intrinsic("llvm.fabs", x));
        Value squared = floatDot(b, x, x);
        Value scale = b.named("dx.rsqrt").intrinsic("llvm.dx.rsqrt", squared);
        return b.fmul(x, b.splat(x.type(), scale));
    }

    /** Two to four lanes have an operation; doubles and other lengths take a product and then multiply-adds. */
    private static Value floatDot(IrBuilder b, Value x, Value y) {
        int lanes = x.lanes();
        if (lanes < 2 || lanes > 4 || x.scalarType() == FloatType.DOUBLE)
            return accumulate(b, x, y, Opcode.FMUL, "llvm.fmuladd");
        List<Value> arguments = new ArrayList<>();
        for (Value vector : List.of(x, y)) {
            for (int i = 0; i < lanes; i++) arguments.add(b.extractElement(vector, ConstantInt.i32(i)));
        }
        return b.named("dot").intrinsic("llvm.dx.dot" + lanes, x.scalarType(), arguments);
    }

    private static Value accumulate(IrBuilder b, Value x, Value y, Opcode multiply, String multiplyAdd) {
        if (!x.type().isVector()) return b.binary(multiply, x, y);
        Value sum = b.binary(multiply, b.extractElement(x, 0), b.extractElement(y, 0));
        for (int i = 1; i < x.lanes(); i++) {
            Value[] arguments = {b.extractElement(x, i), b.extractElement(y, i), sum};
            sum = b.named("dx.mad").intrinsic(multiplyAdd, arguments);
        }
        return sum;
    }

    private static Value countZeros(IrBuilder b, Value x, String firstBit) {
        long width = x.scalarBits();
        Value wide = b.resize(x, x.type().withScalar(width <= 32 ? IntType.I32 : IntType.I64), false);
        Value position = b.intrinsic(firstBit, x.type().withScalar(IntType.I32), List.of(wide));
        long spare = wide.scalarBits() - width;
        if (spare > 0 && firstBit.endsWith("high")) position = b.sub(position, spare);
        return b.select(
                b.compare(Condition.EQ, x, 0), Constant.integer(x.type(), width), b.resize(position, x.type(), false));
    }
}
