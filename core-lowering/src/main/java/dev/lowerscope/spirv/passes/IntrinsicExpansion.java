package dev.lowerscope.spirv.passes;

import static dev.lowerscope.transform.expand.Expansion.binary;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.builtin.Atomics;
import dev.lowerscope.spirv.builtin.BuiltinLowering;
import dev.lowerscope.spirv.calls.Calls;
import dev.lowerscope.spirv.calls.Legality;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.vulkan.LogicalPointers;
import dev.lowerscope.transform.expand.Expander;
import dev.lowerscope.transform.expand.Expansion;
import dev.lowerscope.transform.expand.FloatExpansions;
import dev.lowerscope.transform.expand.IntegerExpansions;
import dev.lowerscope.transform.expand.SpecialValues;
import dev.lowerscope.transform.expand.TargetIntrinsics;
import dev.lowerscope.transform.legalize.IntegerSplitting;
import dev.lowerscope.transform.memory.AtomicLoops;
import dev.lowerscope.transform.memory.MaskedAccesses;
import dev.lowerscope.transform.memory.OddAccesses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The pass {@code spirv-prepare-functions}: intrinsics that no instruction matches become ones that do. */
public final class IntrinsicExpansion implements TargetIntrinsics {
    /** Beyond it, every {@code ldexp} overflows or underflows. */
    private static final int WIDEST_EXPONENT = 1 << 14;

    private final Environment environment;
    private final Map<Value, Boolean> nativeCallees = new HashMap<>();

    private IntrinsicExpansion(Environment environment) {
        this.environment = environment;
    }

    public static void run(PassContext context, Environment environment) {
        MaskedAccesses.run(context);
        AtomicLoops.run(context, atomic -> !Atomics.hasInstruction(atomic, environment));
        for (Function function : context.module().definitions()) {
            if (environment.isShader()) {
                OddAccesses.packLanes(
                        context, function, access -> !LogicalPointers.isOfOwnType(access, context.layout()));
                OddAccesses.widenBools(
                        context, function, access -> LogicalPointers.isBoolInBytes(access, context.layout()));
            }
            IntegerSplitting.run(context, function, environment.isShader() ? IntType.I32 : IntType.I64);
        }
        if (environment.isShader()) ShaderExpansions.guardSpecialValues(context);
        else
            context.forEach(
                    context.module().calls(MemoryIntrinsics::handles),
                    new MemoryIntrinsics(context, environment)::expand);
        Expander expander = new Expander(context, new IntrinsicExpansion(environment));
        context.forEach(context.module().calls(Function::isIntrinsic), expander::expand);
        SpecialValues.orderZeros(context);
        if (!environment.isShader()) context.forEach(context.callsOf("llvm.abs"), call -> keepLeast(context, call));
    }

    @Override
    public boolean isNative(Instruction call) {
        return nativeCallees.computeIfAbsent(call.callee(), callee -> isOneInstruction((Function) callee));
    }

    private boolean isOneInstruction(Function callee) {
        if (!BuiltinLowering.hasInstruction(callee, environment)) return false;
        String name = callee.intrinsic();
        List<Type> parameters = callee.signature().parameters();
        if (parameters.isEmpty() || Intrinsics.isIdentity(name)) return true;
        if (name.equals("llvm.ldexp") || name.equals("llvm.powi"))
            return parameters.get(1).scalar().equals(IntType.I32);
        Type subject = parameters.get(0).scalar();
        if (environment.isShader() && ShaderExpansions.isFor32BitsOnly(name)) return subject.bits() == Integer.SIZE;
        return !Legality.isOdd(subject) && !subject.equals(IntType.I1);
    }

    @Override
    public Type wordFor(Type integer) {
        return Legality.container(environment.isShader() ? TargetIntrinsics.super.wordFor(integer) : integer);
    }

    @Override
    public @Nullable Expansion ownRule(Instruction call) {
        boolean shader = environment.isShader();
        return switch (call.intrinsic()) {
            // umul.with.overflow(x, y) → { x * y, the upper half of that product != 0 }
            case "llvm.umul.with.overflow", "llvm.smul.with.overflow" -> isLegal(call) ? this::withOverflow : null;
            // A kernel avoids the instructions with two results, which OpenCL C cannot make and some drivers therefore
            // lack.
            case "llvm.uadd.with.overflow", "llvm.usub.with.overflow" ->
                shader && isLegal(call) ? this::withOverflow : null;
            // frexp(x) → the instruction, whose exponent has 32 bits
            case "llvm.frexp" -> this::significandAndExponent;
            // ldexp(x, n) → the instruction, with n clamped to 32 bits
            case "llvm.ldexp" -> binary((b, x, n) -> b.intrinsic("llvm.ldexp", x, toWord(b, clamped(b, n))));
            case "llvm.powi" -> shader ? null : binary((b, x, n) -> b.intrinsic("llvm.powi", x, toWord(b, n)));
            default -> shader ? new ShaderExpansions(environment).ruleFor(call) : null;
        };
    }

    private boolean isLegal(Instruction call) {
        Type type = call.operand(0).type();
        return type.equals(Legality.container(type)) && !Legality.mustSplit(type, environment);
    }

    private Value withOverflow(IrBuilder b, Instruction call) {
        Calls calls = new Calls(b, environment);
        Value x = call.operand(0);
        Value y = call.operand(1);
        Type type = x.type();
        boolean signed = call.intrinsic().startsWith("llvm.smul");
        Value low;
        Value high;
        if (environment.isShader()) {
            Value pair = calls.serving(call.intrinsic(), StructType.of(type, type), x, y);
            low = b.extractValue(pair, 0);
            high = b.extractValue(pair, 1);
        } else {
            low = b.mul(x, y);
            high = calls.extended(signed ? "s_mul_hi" : "u_mul_hi", type, x, y);
        }
        Value fitting = signed ? IntegerExpansions.signs(b, low) : Constant.zero(type);
        return Expansion.pair(b, call, low, b.compare(Condition.NE, high, fitting));
    }

    private Value significandAndExponent(IrBuilder b, Instruction call) {
        Value x = call.operand(0);
        Type exponent = x.type().withScalar(IntType.I32);
        Type wanted = call.type().parts().get(1);
        Calls calls = new Calls(b, environment);
        if (environment.isShader()) {
            Value both = calls.extended("FrexpStruct", StructType.of(x.type(), exponent), x);
            // FrexpStruct is undefined for an infinity and a NaN, which LLVM hands on.
            Value significand =
                    b.select(FloatExpansions.isInClass(b, x, FloatExpansions.FINITE), b.extractValue(both, 0), x);
            return Expansion.pair(b, call, significand, b.resize(b.extractValue(both, 1), wanted, true));
        }
        Value slot = b.alloca(exponent, 0);
        Value significand = calls.extended("frexp", x.type(), x, slot);
        return Expansion.pair(b, call, significand, b.resize(b.load(exponent, slot, 0), wanted, true));
    }

    private static Value clamped(IrBuilder b, Value exponent) {
        if (exponent.scalarBits() < Integer.SIZE) return exponent;
        Value lowered = b.intrinsic("llvm.smin", exponent, Constant.integer(exponent.type(), WIDEST_EXPONENT));
        return b.intrinsic("llvm.smax", lowered, Constant.integer(exponent.type(), -WIDEST_EXPONENT));
    }

    private static Value toWord(IrBuilder b, Value exponent) {
        return b.resize(exponent, exponent.type().withScalar(IntType.I32), true);
    }

    /** The absolute value of the least integer is itself. PoCL's {@code s_abs} takes that one not to occur. */
    private static void keepLeast(PassContext context, Instruction abs) {
        Value x = abs.operand(0);
        if (!abs.is(Opcode.CALL) || abs.operand(1).asIndex() != 0) return;
        IrBuilder b = context.before(abs, "keep the least integer");
        Value least = b.compare(Condition.EQ, x, 1L << (x.scalarBits() - 1));
        abs.replaceWith(b.select(least, x, b.intrinsic("llvm.abs", x, ConstantInt.i1(true))));
    }
}
