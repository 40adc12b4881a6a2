package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Masks;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.flow.Demotion;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The pass {@code genx-simd-cf-lowering}: a branch that sends each lane its own way becomes gotos and joins. */
public record SimdControlFlow(GenxContext context) {
    public static final String NAME = "genx-simd-cf-lowering";

    static final String ANY = "llvm.genx.simdcf.any";
    private static final String PREFIX = "llvm.genx.simdcf.";

    public static void run(GenxContext context) {
        PassContext pass = context.pass();
        if (context.module()
                .calls(callee -> callee.intrinsic().startsWith(PREFIX))
                .isEmpty()) return;
        new PrivateVariables(context).unwrapAccesses();
        pass.droppingSpentIntrinsics(() -> {
            for (Function function : pass.callsOf(ANY).stream()
                    .map(Instruction::function)
                    .distinct()
                    .toList()) pass.attempt(function.span(), () -> Divergence.linearize(context, function));
            pass.forEach(
                    context.module().calls(callee -> callee.intrinsic().startsWith(PREFIX)),
                    new SimdControlFlow(context)::lower);
        });
    }

    /** Whether a branch of the module sends each lane its own way. */
    public static boolean diverges(IrModule module) {
        return !module.calls(callee -> callee.intrinsic().equals(ANY)).isEmpty();
    }

    /** Whether this pass made it to hold the lanes that run a block. */
    public static boolean isMask(Instruction at) {
        return at.origin().rule().equals(Divergence.MASK);
    }

    /** Whether this pass made it only to carry lanes and values from block to block. */
    public static boolean keepsBooks(Instruction at) {
        return Stream.iterate(at.origin(), Objects::nonNull, Origin::parent)
                .filter(step -> step.pass().equals(NAME))
                .anyMatch(step ->
                        step.rule().equals(Divergence.RULE) || step.rule().equals(Demotion.RULE));
    }

    static Value any(IrBuilder b, Value flags) {
        return flags.type().isVector() ? Calls.call(b, "any", IntType.I1, List.of(flags), flags.type()) : flags;
    }

    private void lower(Instruction call) {
        String name = call.intrinsic().substring(PREFIX.length());
        List<Type> types = call.arguments().stream().map(Value::type).toList();
        Type last = types.isEmpty() ? Masks.TYPE : types.get(types.size() - 1);
        FunctionType wanted = switch (name) {
            case "any" -> signature(IntType.I1, last.withScalar(IntType.I1));
            case "predicate" -> signature(last, last, last);
            case "get.em" -> signature(Masks.TYPE, Masks.TYPE);
            case "savemask" -> signature(IntType.I32, Masks.TYPE);
            case "unmask" -> signature(Masks.TYPE, IntType.I32, IntType.I32);
            case "remask" -> signature(Masks.TYPE, Masks.TYPE, IntType.I32);
            default -> null;
        };
        if (wanted == null) return;
        Calls.requireType(call, wanted);
        IrBuilder b = context.pass().before(call, "the execution mask is a value");
        Value first = call.operand(0);
        switch (name) {
            case "any" -> call.replaceWith(any(b, first));
            case "savemask" -> call.replaceWith(b.bitcast(first, IntType.I32));
            case "unmask", "remask" -> call.replaceWith(b.bitcast(call.operand(1), Masks.TYPE));
            default -> call.replaceWith(first);
        }
    }

    private static FunctionType signature(Type result, Type... parameters) {
        return new FunctionType(result, List.of(parameters), false);
    }
}
