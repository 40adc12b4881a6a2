package dev.lowerscope.dxil.passes;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantFloat;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.expand.Expansion;
import dev.lowerscope.transform.expand.FloatExpansions;
import dev.lowerscope.transform.expand.IntegerExpansions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The expansions that are DXIL's own, because they start or end in a {@code llvm.dx} intrinsic. */
final class HlslExpansions {
    private HlslExpansions() {}

    static Map<String, Expansion> all() {
        Map<String, Expansion> rules = new HashMap<>();
        rules.put("llvm.dx.all", (b, call) -> truthOf(b, Opcode.AND, call.operand(0)));
        rules.put("llvm.dx.any", (b, call) -> truthOf(b, Opcode.OR, call.operand(0)));
        rules.put("llvm.dx.nclamp", (b, call) -> clamp(b, call, "llvm.maxnum", "llvm.minnum"));
        rules.put("llvm.dx.sclamp", (b, call) -> clamp(b, call, "llvm.smax", "llvm.smin"));
        rules.put("llvm.dx.uclamp", (b, call) -> clamp(b, call, "llvm.umax", "llvm.umin"));
        rules.put(
                "llvm.dx.degrees",
                (b, call) -> b.binary(Opcode.FMUL, call.operand(0), Constant.real(call.type(), 180 / Math.PI)));
        rules.put(
                "llvm.dx.radians",
                (b, call) -> b.binary(Opcode.FMUL, call.operand(0), Constant.real(call.type(), Math.PI / 180)));
        rules.put("llvm.dx.lerp", (b, call) -> lerp(b, call.operand(0), call.operand(1), call.operand(2)));
        rules.put("llvm.dx.step", (b, call) -> step(b, call.operand(0), call.operand(1)));
        rules.put("llvm.dx.sign", HlslExpansions::sign);
        rules.put("llvm.dx.cross", (b, call) -> cross(b, call.operand(0), call.operand(1)));
        rules.put("llvm.dx.normalize", (b, call) -> normalize(b, call.operand(0)));
        rules.put("llvm.dx.fdot", (b, call) -> floatDot(b, call.operand(0), call.operand(1)));
        rules.put("llvm.dx.sdot", (b, call) -> integerDot(b, call, "llvm.dx.imad"));
        rules.put("llvm.dx.udot", (b, call) -> integerDot(b, call, "llvm.dx.umad"));
        rules.put("llvm.cttz", (b, call) -> countZeros(b, call.operand(0), "llvm.dx.firstbitlow"));
        rules.put("llvm.ctlz", (b, call) -> countZeros(b, call.operand(0), "llvm.dx.firstbituhigh"));
        rules.put("llvm.ldexp", HlslExpansions::scale);
        return rules;
    }

    // ldexp(1, n) → exp2(n), from which the optimizer has made it
    private static Value scale(IrBuilder b, Instruction call) {
        Value x = call.operand(0);
        boolean approximate = (call.has(Flag.FAST) || call.has(Flag.AFN)) && x.type() == FloatType.FLOAT;
        return approximate && x instanceof ConstantFloat real && real.bits() == Float.floatToIntBits(1)
                ? b.intrinsic("llvm.exp2", b.cast(Opcode.SITOFP, call.operand(1), x.type()))
                : FloatExpansions.scale(b, x, call.operand(1));
    }

    // any(v) → v.x != 0 | v.y != 0 | ...
    private static Value truthOf(IrBuilder b, Opcode combine, Value x) {
        Value nonZero = b.compare(
                x.type().scalar() instanceof FloatType ? Condition.UNE : Condition.NE, x, Constant.zero(x.type()));
        return x.type() instanceof VectorType
                ? IntegerExpansions.reduce(b, null, nonZero, (p, q) -> b.binary(combine, p, q))
                : nonZero;
    }

    // clamp(x, low, high) → min(max(x, low), high)
    private static Value clamp(IrBuilder b, Instruction call, String max, String min) {
        Value raised = b.named("dx.max").intrinsic(max, call.operand(0), call.operand(1));
        return b.named("dx.min").intrinsic(min, raised, call.operand(2));
    }

    // lerp(x, y, s) → x + s * (y - x)
    private static Value lerp(IrBuilder b, Value x, Value y, Value s) {
        Value part = b.binary(Opcode.FMUL, s, b.binary(Opcode.FSUB, y, x));
        return b.named("dx.lerp").binary(Opcode.FADD, x, part);
    }

    // step(edge, x) → x < edge ? 0 : 1
    private static Value step(IrBuilder b, Value edge, Value x) {
        return b.select(b.compare(Condition.OLT, x, edge), Constant.zero(x.type()), Constant.real(x.type(), 1));
    }

    private static Value sign(IrBuilder b, Instruction call) {
        Type type = call.operand(0).type();
        return IntegerExpansions.order(
                b,
                type.scalar() instanceof FloatType ? Condition.OLT : Condition.SLT,
                call.operand(0),
                Constant.zero(type),
                call.type());
    }

    private static Value cross(IrBuilder b, Value left, Value right) {
        if (left.type().lanes() != 3)
            throw new Rejection(Kind.INTRINSIC, "llvm.dx.cross takes vectors of 3 elements, not " + left.type());
        List<Value> x = b.lanes(left);
        List<Value> y = b.lanes(right);
        return b.gather(
                left.type(),
                IntStream.range(0, 3)
                        .mapToObj(i -> {
                            int next = (i + 1) % 3;
                            int last = (i + 2) % 3;
                            return b.binary(
                                    Opcode.FSUB,
                                    b.binary(Opcode.FMUL, x.get(next), y.get(last)),
                                    b.binary(Opcode.FMUL, x.get(last), y.get(next)));
                        })
                        .toList());
    }

    // normalize(v) → v * rsqrt(dot(v, v)); for a scalar, x / |x|
    private static Value normalize(IrBuilder b, Value x) {
        if (!(x.type() instanceof VectorType)) return b.binary(Opcode.FDIV, x, b.intrinsic("llvm.fabs", x));
        Value squared = floatDot(b, x, x);
        Value scale = b.named("dx.rsqrt").intrinsic("llvm.dx.rsqrt", squared);
        return b.binary(Opcode.FMUL, x, b.splat(x.type(), scale));
    }

    /** Two to four lanes have an operation; doubles and other lengths take a product and then multiply-adds. */
    private static Value floatDot(IrBuilder b, Value x, Value y) {
        int lanes = x.type().lanes();
        if (lanes < 2 || lanes > 4 || x.type().scalar() == FloatType.DOUBLE)
            return accumulate(b, x, y, Opcode.FMUL, "llvm.fmuladd");
        List<Value> arguments = new ArrayList<>();
        for (Value vector : List.of(x, y)) {
            for (int i = 0; i < lanes; i++) arguments.add(b.extractElement(vector, ConstantInt.i32(i)));
        }
        return b.named("dot").intrinsic("llvm.dx.dot" + lanes, x.type().scalar(), arguments);
    }

    private static Value integerDot(IrBuilder b, Instruction call, String multiplyAdd) {
        return accumulate(b, call.operand(0), call.operand(1), Opcode.MUL, multiplyAdd);
    }

    private static Value accumulate(IrBuilder b, Value x, Value y, Opcode multiply, String multiplyAdd) {
        if (!(x.type() instanceof VectorType)) return b.binary(multiply, x, y);
        Value sum = b.binary(multiply, b.extractElement(x, 0), b.extractElement(y, 0));
        for (int i = 1; i < x.type().lanes(); i++) {
            Value[] arguments = {b.extractElement(x, i), b.extractElement(y, i), sum};
            sum = b.named("dx.mad").intrinsic(multiplyAdd, arguments);
        }
        return sum;
    }

    // cttz(x) → x == 0 ? width : firstbitlow(x); DXIL counts the highest bit from the top, so ctlz is alike
    private static Value countZeros(IrBuilder b, Value x, String firstBit) {
        long width = x.type().scalar().bits();
        Value wide = b.resize(x, x.type().withScalar(width <= 32 ? IntType.I32 : IntType.I64), false);
        Value position = b.intrinsic(firstBit, x.type().withScalar(IntType.I32), List.of(wide));
        long spare = wide.type().scalar().bits() - width;
        if (spare > 0 && firstBit.endsWith("high")) position = b.binary(Opcode.SUB, position, spare);
        return b.select(
                b.compare(Condition.EQ, x, 0), Constant.integer(x.type(), width), b.resize(position, x.type(), false));
    }
}
