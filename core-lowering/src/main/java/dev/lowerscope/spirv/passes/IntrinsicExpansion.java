package dev.lowerscope.spirv.passes;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Global;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.spirv.builtin.Atomics;
import dev.lowerscope.spirv.builtin.BuiltinLowering;
import dev.lowerscope.spirv.calls.Legality;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.vulkan.LogicalPointers;
import dev.lowerscope.transform.expand.Expander;
import dev.lowerscope.transform.expand.Expansion;
import dev.lowerscope.transform.expand.FloatExpansions;
import dev.lowerscope.transform.expand.IntegerExpansions;
import dev.lowerscope.transform.expand.SpecialValues;
import dev.lowerscope.transform.legalize.IntegerSplitting;
import dev.lowerscope.transform.memory.AtomicLoops;
import dev.lowerscope.transform.memory.MaskedAccesses;
import dev.lowerscope.transform.memory.OddAccesses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The pass {@code spirv-prepare-functions}: intrinsics that no instruction matches become ones that do. */
public final class IntrinsicExpansion {

    private final Environment environment;
    private final Map<String, Expansion> rules = new HashMap<>(IntegerExpansions.all());

    private IntrinsicExpansion(Environment environment) {

        this.environment = environment;
        rules.putAll(FloatExpansions.all());
        rules.putAll(new BitExpansions(environment).all());
        rules.putAll(new MathExpansions(environment).all());
        if (environment.isShader()) rules.putAll(new ShaderExpansions(environment).all());
        rules.put(
                "llvm.is.constant",
                (b, call) ->
                        ConstantInt.i1(call.operand(0) instanceof Constant && !(call.operand(0) instanceof Global)));
        rules.put(
                "llvm.objectsize",
                (b, call) -> Constant.integer(call.type(), call.operand(1).asIndex() == 0 ? -1 : 0));
        rules.put(
                "llvm.ptrmask",
                (b, call) -> b.cast(
                        Opcode.INTTOPTR,
                        b.binary(
                                Opcode.AND,
                                b.cast(
                                        Opcode.PTRTOINT,
                                        call.operand(0),
                                        call.operand(1).type()),
                                call.operand(1)),
                        call.type()));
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
        if (!environment.isShader())
            context.forEach(
                    context.module().calls(callee -> MemoryIntrinsics.handles(callee.intrinsic())),
                    new MemoryIntrinsics(context, environment)::expand);
        if (environment.isShader()) ShaderExpansions.guardSpecialValues(context);
        IntrinsicExpansion pass = new IntrinsicExpansion(environment);
        context.forEach(
                context.module().calls(callee -> pass.ruleFor(callee) != null),
                new Expander(context, call -> pass.ruleFor((Function) call.callee()))::expand);
        SpecialValues.orderZeros(context);
        if (!environment.isShader())
            context.forEach(context.callsOf("llvm.abs"), call -> BitExpansions.keepLeast(context, call));
    }

    private @Nullable Expansion ruleFor(Function callee) {
        Expansion rule = rules.get(callee.intrinsic());
        return rule == null || isDirect(callee) ? null : rule;
    }

    private boolean isDirect(Function callee) {
        if (!BuiltinLowering.hasInstruction(callee, environment)) return false;
        List<Type> parameters = callee.signature().parameters();
        if (parameters.isEmpty()) return true;
        Type subject = parameters.get(0);
        boolean takesExponent =
                callee.intrinsic().equals("llvm.ldexp") || callee.intrinsic().equals("llvm.powi");
        if (takesExponent) return parameters.get(1).scalar().equals(IntType.I32);
        if (environment.isShader() && ShaderExpansions.isFor32BitsOnly(callee.intrinsic()))
            return subject.scalar().bits() == Integer.SIZE;
        return !Legality.isOdd(subject) && !subject.scalar().equals(IntType.I1);
    }
}
