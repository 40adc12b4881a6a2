package dev.lowerscope.spirv.passes;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** HLSL's intrinsics where Vulkan has no one instruction for them, or none of that width. */
record ShaderExpansions(Environment environment) {
    private static final List<String> DERIVATIVES =
            List.of("ddx", "ddy", "ddx.coarse", "ddy.coarse", "ddx.fine", "ddy.fine", "fwidth");
    private static final Pattern OF_32_BITS =
            Pattern.compile("llvm\\.(ctpop|bitreverse|spv\\.(firstbit.*|dd[xy].*|fwidth))");

    static boolean isFor32BitsOnly(String intrinsic) {
        return OF_32_BITS.matcher(intrinsic).matches();
    }

    static void guardSpecialValues(PassContext context) {
        SpecialValues.widenDomains(context);
        // Ldexp is undefined where it overflows, and for a large exponent.
        SpecialValues.guard(
                context,
                "llvm.ldexp",
                Flag.AFN,
                (b, call) -> FloatExpansions.scale(b, call.operand(0), call.operand(1)));
    }

    Map<String, Expansion> all() {
        Map<String, Expansion> rules = new HashMap<>();
        rules.put(
                "llvm.spv.saturate",
                (b, call) -> calls(b).extended(
                                call.has(Flag.NNAN) || call.has(Flag.FAST) ? "FClamp" : "NClamp",
                                call.type(),
                                call.operand(0),
                                Constant.zero(call.type()),
                                Constant.real(call.type(), 1)));
        rules.put("llvm.spv.sign", this::sign);
        rules.put("llvm.spv.sdot", (b, call) -> dot(b, Spv.OpSDot, call.operand(0), call.operand(1)));
        rules.put("llvm.spv.udot", (b, call) -> dot(b, Spv.OpUDot, call.operand(0), call.operand(1)));
        rules.put(
                "llvm.spv.dot4add.i8packed",
                (b, call) ->
                        b.binary(Opcode.ADD, call.operand(0), packedDot(b, true, call.operand(1), call.operand(2))));
        rules.put(
                "llvm.spv.dot4add.u8packed",
                (b, call) ->
                        b.binary(Opcode.ADD, call.operand(0), packedDot(b, false, call.operand(1), call.operand(2))));
        rules.put("llvm.spv.wave.active.countbits", (b, call) -> countLanes(b, call, "Reduce"));
        rules.put("llvm.spv.subgroup.prefix.bit.count", (b, call) -> countLanes(b, call, "ExclusiveScan"));
        rules.put("llvm.spv.wave.all.equal", this::allEqual);
        rules.put("llvm.spv.isfinite", (b, call) -> isOfClass(b, call, FloatExpansions.FINITE));
        rules.put("llvm.spv.isnormal", (b, call) -> isOfClass(b, call, FloatExpansions.NORMAL));
        for (String operation : List.of("add", "or"))
            rules.put(
                    "llvm.spv.interlocked." + operation,
                    (b, call) -> b.atomic(operation, call.operand(0), call.operand(1)));
        rules.put(
                "llvm.spv.workgroup.size",
                (b, call) -> b.resize(b.pick(call.operand(0), Stages.groupSize(call.function())), call.type(), false));
        for (String end : List.of("low", "uhigh", "shigh"))
            rules.put("llvm.spv.firstbit" + end, ShaderExpansions::firstBit);
        for (String name : DERIVATIVES) rules.put("llvm.spv." + name, ShaderExpansions::derivative);
        return rules;
    }

    private Calls calls(IrBuilder b) {
        return new Calls(b, environment);
    }

    private Value sign(IrBuilder b, Instruction call) {
        Value x = call.operand(0);
        if (x.type().scalar() instanceof FloatType)
            return b.cast(Opcode.FPTOSI, calls(b).extended("FSign", x.type(), x), call.type());
        if (x.type().scalar().bits() < Byte.SIZE)
            throw new Rejection(Kind.INTRINSIC, "llvm.spv.sign takes a number, not " + x.type());
        return b.resize(calls(b).extended("SSign", x.type(), x), call.type(), true);
    }

    private boolean hasDots() {
        return environment.allows(environment.grammar().op(Spv.OpSDot));
    }

    private Value dot(IrBuilder b, Spv op, Value x, Value y) {
        if (!(x.type() instanceof VectorType)) return b.binary(Opcode.MUL, x, y);
        if (hasDots() && !Legality.mustSplit(x.type(), environment))
            return calls(b).op(op, x.type().scalar(), x, y);
        return IntegerExpansions.reduce(
                b, null, b.binary(Opcode.MUL, x, y), (sum, product) -> b.binary(Opcode.ADD, sum, product));
    }

    private Value packedDot(IrBuilder b, boolean signed, Value x, Value y) {
        if (hasDots())
            return calls(b).op(
                            signed ? Spv.OpSDot : Spv.OpUDot,
                            IntType.I32,
                            x,
                            y,
                            calls(b).constant("PackedVectorFormat", "PackedVectorFormat4x8Bit"));
        BiFunction<Value, Integer, Value> part = (word, i) -> b.binary(
                signed ? Opcode.ASHR : Opcode.LSHR,
                b.binary(Opcode.SHL, word, (long) i * Byte.SIZE),
                Integer.SIZE - Byte.SIZE);
        return IntStream.range(0, Integer.BYTES)
                .mapToObj(i -> b.binary(Opcode.MUL, part.apply(x, i), part.apply(y, i)))
                .reduce((sum, product) -> b.binary(Opcode.ADD, sum, product))
                .orElseThrow();
    }

    private static Value isOfClass(IrBuilder b, Instruction call, int classes) {
        return b.intrinsic("llvm.is.fpclass", call.type(), List.of(call.operand(0), ConstantInt.i32(classes)));
    }

    /** HLSL asks of each lane of a vector, and SPIR-V of all together. */
    private Value allEqual(IrBuilder b, Instruction call) {
        Value wave = calls(b).constant("Scope", "Subgroup");
        return b.gather(
                call.type(),
                b.lanes(call.operand(0)).stream()
                        .map(lane -> calls(b).serving(call.intrinsic(), IntType.I1, wave, lane))
                        .toList());
    }

    private Value countLanes(IrBuilder b, Instruction call, String operation) {
        Value ballot = b.intrinsic("llvm.spv.wave.ballot", new VectorType(IntType.I32, 4), call.arguments());
        return calls(b).serving(
                        call.intrinsic(),
                        IntType.I32,
                        calls(b).constant("Scope", "Subgroup"),
                        calls(b).constant("GroupOperation", operation),
                        ballot);
    }

    /** A narrow value is extended. A wide one is searched in halves; the search gives -1 where it finds nothing. */
    private static Value firstBit(IrBuilder b, Instruction call) {
        Value x = call.operand(0);
        boolean signed = call.intrinsic().endsWith("shigh");
        if (x.type().scalar().bits() < Integer.SIZE)
            return b.intrinsic(call.intrinsic(), b.resize(x, call.type(), signed));
        if (x.type().scalar().bits() != Long.SIZE)
            throw new Rejection(Kind.UNSUPPORTED, call.intrinsic() + " takes 16, 32 or 64 bits");
        Value bits = signed ? b.binary(Opcode.XOR, x, b.binary(Opcode.ASHR, x, Long.SIZE - 1)) : x;
        boolean lowest = call.intrinsic().endsWith("low");
        String search = lowest ? call.intrinsic() : "llvm.spv.firstbituhigh";
        Value low = b.intrinsic(search, b.resize(bits, call.type(), false));
        Value high = b.binary(
                Opcode.OR,
                b.intrinsic(search, b.resize(b.binary(Opcode.LSHR, bits, Integer.SIZE), call.type(), false)),
                Integer.SIZE);
        return b.intrinsic(lowest ? "llvm.umin" : "llvm.smax", low, high);
    }

    private static Value derivative(IrBuilder b, Instruction call) {
        if (call.type().scalar() != FloatType.HALF)
            throw new Rejection(Kind.UNSUPPORTED, call.intrinsic() + " takes half or float");
        return b.cast(
                Opcode.FPTRUNC,
                b.intrinsic(
                        call.intrinsic(),
                        b.cast(Opcode.FPEXT, call.operand(0), call.type().withScalar(FloatType.FLOAT))),
                call.type());
    }
}
