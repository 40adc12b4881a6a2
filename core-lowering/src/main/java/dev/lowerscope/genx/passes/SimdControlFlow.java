package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Origin;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.FunctionType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Members;
import dev.lowerscope.transform.flow.Demotion;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pass {@code genx-simd-cf-lowering}: the lanes that are enabled become a predicate, {@code %em}, and branches test that. */
public record SimdControlFlow(GenxContext context) {
    public static final String NAME = "genx-simd-cf-lowering";

    static final String ANY = "llvm.genx.simdcf.any";
    private static final String PREFIX = "llvm.genx.simdcf.";
    private static final Type MASK = new VectorType(IntType.I1, Platform.MOST_LANES);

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

    /** Once their slots have become values, many sets of waiting lanes are known to be empty or full. */
    static void foldMasks(Function function) {
        for (Instruction at : function.instructions(Opcode.PHI, Opcode.AND, Opcode.OR)) {
            Value known = Elements.isPredicate(at.type()) && keepsBooks(at) ? folded(at) : null;
            if (known != null) at.replaceWith(known);
        }
    }

    private static @Nullable Value folded(Instruction at) {
        if (at.is(Opcode.PHI))
            return at.operands().stream().allMatch(each -> each instanceof Block || Constants.isSplatOf(each, 0))
                    ? at.operand(0)
                    : null;
        long neutral = at.is(Opcode.AND) ? -1 : 0;
        if (Constants.isSplatOf(at.operand(0), neutral)) return at.operand(1);
        return Constants.isSplatOf(at.operand(1), neutral) ? at.operand(0) : null;
    }

    static Value any(IrBuilder b, Value flags) {
        return flags.type().isVector() ? Calls.call(b, "any", IntType.I1, List.of(flags), flags.type()) : flags;
    }

    private void lower(Instruction call) {
        String name = call.intrinsic().substring(PREFIX.length());
        List<Type> types = call.arguments().stream().map(Value::type).toList();
        Type last = types.isEmpty() ? MASK : types.get(types.size() - 1);
        Type lanes = new VectorType(IntType.I1, Math.min(last.lanes(), Platform.MOST_LANES));
        FunctionType wanted = switch (name) {
            case "goto" -> signature(StructType.of(MASK, lanes, IntType.I1), MASK, lanes, lanes);
            case "join" -> signature(StructType.of(MASK, IntType.I1), MASK, lanes);
            case "any" -> signature(IntType.I1, last.withScalar(IntType.I1));
            case "predicate" -> signature(last, last, last);
            case "get.em" -> signature(MASK, MASK);
            case "savemask" -> signature(IntType.I32, MASK);
            case "unmask" -> signature(MASK, IntType.I32, IntType.I32);
            case "remask" -> signature(MASK, MASK, IntType.I32);
            default -> null;
        };
        if (wanted == null) return;
        if (!wanted.equals(call.callSite().type()))
            throw new Rejection(GenxKind.OPERAND, call.intrinsic() + " must have the type " + wanted);
        IrBuilder b = context.pass().before(call, "the execution mask is a predicate");
        Value first = call.operand(0);
        switch (name) {
            case "goto", "join" -> Members.replace(b, call, branch(b, call, lanes.lanes())::get);
            case "any" -> call.replaceWith(any(b, first));
            case "savemask" -> call.replaceWith(b.bitcast(first, IntType.I32));
            case "unmask", "remask" -> call.replaceWith(b.bitcast(call.operand(1), MASK));
            default -> call.replaceWith(first);
        }
    }

    private static FunctionType signature(Type result, Type... parameters) {
        return new FunctionType(result, List.of(parameters), false);
    }

    /** A goto moves the lanes whose condition is false to the resume mask, and a join brings them back. Both tell whether none is enabled. */
    private static List<Value> branch(IrBuilder b, Instruction call, int lanes) {
        Value before = Calls.readPredicate(b, call.operand(0), 0, lanes);
        boolean leaves = call.arguments().size() == 3;
        Value after = b.named("em").binary(leaves ? Opcode.AND : Opcode.OR, before, call.operand(leaves ? 2 : 1));
        List<Value> results = new ArrayList<>(
                List.of(lanes == Platform.MOST_LANES ? after : Calls.join(b, call.operand(0), after, 0)));
        if (leaves) {
            Value left = b.xor(before, after);
            results.add(b.named("rm").or(call.operand(1), left));
        }
        results.add(b.xor(any(b, after), 1));
        return results;
    }
}
