package dev.lowerscope.spirv.passes;

import static dev.lowerscope.transform.expand.Expansion.binary;
import static dev.lowerscope.transform.expand.Expansion.unary;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.calls.Legality;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Spv;
import dev.lowerscope.spirv.vulkan.Stages;
import dev.lowerscope.transform.expand.Expansion;
import dev.lowerscope.transform.expand.FloatExpansions;
import dev.lowerscope.transform.expand.IntegerExpansions;
import dev.lowerscope.transform.expand.SpecialValues;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Vulkan's own rules: for HLSL's intrinsics where it has no one instruction, or none of that width. */
record ShaderExpansions(Environment environment) {
    private static final Pattern DERIVATIVE = Pattern.compile("llvm\\.spv\\.(dd[xy](\\.coarse|\\.fine)?|fwidth)");
    private static final Pattern OF_32_BITS =
            Pattern.compile("llvm\\.(ctpop|bitreverse|spv\\.(firstbit.*|dd[xy].*|fwidth))");

    static boolean isFor32BitsOnly(String intrinsic) {
        return OF_32_BITS.matcher(intrinsic).matches();
    }

    static void guardSpecialValues(PassContext context) {
        SpecialValues.widenDomains(context);
        // Ldexp is undefined where it overflows, and for a large exponent.
        SpecialValues.guard(context, "llvm.ldexp", Flag.AFN, binary(FloatExpansions::scale));
    }

    @Nullable
    Expansion ruleFor(Instruction call) {
        Type type = call.type();
        return switch (call.intrinsic()) {
            // saturate(x) → clamp(x, 0, 1)
            case "llvm.spv.saturate" -> {
                String clamp = call.has(Flag.NNAN) || call.has(Flag.FAST) ? "FClamp" : "NClamp";
                yield unary((b, x) -> calls(b).extended(clamp, type, x, Constant.zero(type), Constant.real(type, 1)));
            }
            // sign(x) → the instruction, whose result has the type of x
            case "llvm.spv.sign" -> this::sign;
            // dot(u, v) → the instruction, or u.x * v.x + u.y * v.y + ...
            case "llvm.spv.sdot" -> binary((b, x, y) -> dot(b, Spv.OpSDot, x, y));
            case "llvm.spv.udot" -> binary((b, x, y) -> dot(b, Spv.OpUDot, x, y));
            // dot4add(sum, x, y) → sum + the dot product of the bytes of x and y
            case "llvm.spv.dot4add.i8packed" -> unary((b, sum) -> b.add(sum, packedDot(b, call, true)));
            case "llvm.spv.dot4add.u8packed" -> unary((b, sum) -> b.add(sum, packedDot(b, call, false)));
            // countbits(p) → the number of ones in ballot(p)
            case "llvm.spv.wave.active.countbits" -> (b, unused) -> countLanes(b, call, "Reduce");
            case "llvm.spv.subgroup.prefix.bit.count" -> (b, unused) -> countLanes(b, call, "ExclusiveScan");
            // all.equal(v) → <all.equal(v.x), all.equal(v.y), ...>
            case "llvm.spv.wave.all.equal" -> this::allEqual;
            // isfinite(x) → is.fpclass(x, finite)
            case "llvm.spv.isfinite" -> (b, unused) -> isOfClass(b, call, FloatExpansions.FINITE);
            case "llvm.spv.isnormal" -> (b, unused) -> isOfClass(b, call, FloatExpansions.NORMAL);
            // interlocked.add(p, x) → atomicrmw add p, x
            case "llvm.spv.interlocked.add" -> binary((b, p, x) -> b.atomic("add", p, x));
            case "llvm.spv.interlocked.or" -> binary((b, p, x) -> b.atomic("or", p, x));
            // workgroup.size(i) → numthreads[i]
            case "llvm.spv.workgroup.size" ->
                unary((b, i) -> b.resize(b.pick(i, Stages.groupSize(call.function())), type, false));
            // ctlz(x) of 32 bits → 31 - firstbituhigh(x)
            case "llvm.ctlz" -> type.scalar().equals(IntType.I32) ? unary(ShaderExpansions::leadingZeros) : null;
            // firstbitlow(x) → the same of x in 32 bits, or of its halves
            case "llvm.spv.firstbitlow", "llvm.spv.firstbituhigh", "llvm.spv.firstbitshigh" ->
                ShaderExpansions::firstBit;
            // ddx(x) of half → fptrunc ddx(fpext x)
            default -> DERIVATIVE.matcher(call.intrinsic()).matches() ? ShaderExpansions::derivative : null;
        };
    }

    private static Value leadingZeros(IrBuilder b, Value x) {
        Value top = Constant.integer(x.type(), Integer.SIZE - 1);
        return b.sub(top, b.intrinsic("llvm.spv.firstbituhigh", x));
    }

    private Calls calls(IrBuilder b) {
        return new Calls(b, environment);
    }

    private Value sign(IrBuilder b, Instruction call) {
        Value x = call.operand(0);
        if (x.scalarType().isFloat())
            return b.cast(Opcode.FPTOSI, calls(b).extended("FSign", x.type(), x), call.type());
        if (x.scalarBits() < Byte.SIZE)
            throw new Rejection(Kind.INTRINSIC, "llvm.spv.sign takes a number, not " + x.type());
        return b.resize(calls(b).extended("SSign", x.type(), x), call.type(), true);
    }

    private boolean hasDots() {
        return environment.allows(environment.grammar().op(Spv.OpSDot));
    }

    private Value dot(IrBuilder b, Spv op, Value x, Value y) {
        if (!x.type().isVector()) return b.mul(x, y);
        if (hasDots() && !Legality.mustSplit(x.type(), environment)) return calls(b).op(op, x.scalarType(), x, y);
        return IntegerExpansions.reduce(b, null, b.mul(x, y), (sum, product) -> b.add(sum, product));
    }

    private Value packedDot(IrBuilder b, Instruction call, boolean signed) {
        Value x = call.operand(1);
        Value y = call.operand(2);
        if (hasDots()) {
            Value format = calls(b).constant("PackedVectorFormat", "PackedVectorFormat4x8Bit");
            return calls(b).op(signed ? Spv.OpSDot : Spv.OpUDot, IntType.I32, x, y, format);
        }
        Value sum = productOfBytes(b, x, y, 0, signed);
        for (int i = 1; i < Integer.BYTES; i++) sum = b.add(sum, productOfBytes(b, x, y, i, signed));
        return sum;
    }

    /** The bytes are counted from the top. */
    private static Value productOfBytes(IrBuilder b, Value x, Value y, long index, boolean signed) {
        Opcode down = signed ? Opcode.ASHR : Opcode.LSHR;
        Value left = b.binary(down, b.shl(x, index * Byte.SIZE), Integer.SIZE - Byte.SIZE);
        Value right = b.binary(down, b.shl(y, index * Byte.SIZE), Integer.SIZE - Byte.SIZE);
        return b.mul(left, right);
    }

    private static Value isOfClass(IrBuilder b, Instruction call, int classes) {
        return b.intrinsic("llvm.is.fpclass", call.type(), List.of(call.operand(0), ConstantInt.i32(classes)));
    }

    /** HLSL asks of each lane of a vector, and SPIR-V of all together. */
    private Value allEqual(IrBuilder b, Instruction call) {
        Value wave = calls(b).constant("Scope", "Subgroup");
        List<Value> lanes = new ArrayList<>(b.lanes(call.operand(0)));
        lanes.replaceAll(lane -> calls(b).serving(call.intrinsic(), IntType.I1, wave, lane));
        return b.gather(call.type(), lanes);
    }

    private Value countLanes(IrBuilder b, Instruction call, String operation) {
        Value ballot = b.intrinsic("llvm.spv.wave.ballot", new VectorType(IntType.I32, 4), call.arguments());
        Value wave = calls(b).constant("Scope", "Subgroup");
        Value scan = calls(b).constant("GroupOperation", operation);
        return calls(b).serving(call.intrinsic(), IntType.I32, wave, scan, ballot);
    }

    /** A narrow value is extended. A wide one is searched in halves; the search gives -1 where it finds nothing. */
    private static Value firstBit(IrBuilder b, Instruction call) {
        Value x = call.operand(0);
        boolean signed = call.intrinsic().endsWith("shigh");
        if (x.scalarBits() < Integer.SIZE) return b.intrinsic(call.intrinsic(), b.resize(x, call.type(), signed));
        if (x.scalarBits() != Long.SIZE) throw Rejection.unsupported(call.intrinsic() + " takes 16, 32 or 64 bits");
        Value bits = signed ? b.xor(x, b.ashr(x, Long.SIZE - 1)) : x;
        boolean lowest = call.intrinsic().endsWith("low");
        String search = lowest ? call.intrinsic() : "llvm.spv.firstbituhigh";
        Value low = b.intrinsic(search, b.resize(bits, call.type(), false));
        Value high = b.intrinsic(search, b.resize(b.lshr(bits, Integer.SIZE), call.type(), false));
        return b.intrinsic(lowest ? "llvm.umin" : "llvm.smax", low, b.or(high, Integer.SIZE));
    }

    private static Value derivative(IrBuilder b, Instruction call) {
        if (call.scalarType() != FloatType.HALF) throw Rejection.unsupported(call.intrinsic() + " takes half or float");
        Value single = b.cast(Opcode.FPEXT, call.operand(0), call.type().withScalar(FloatType.FLOAT));
        return b.cast(Opcode.FPTRUNC, b.intrinsic(call.intrinsic(), single), call.type());
    }
}
