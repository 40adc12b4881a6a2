package dev.lowerscope.dxil.passes;

import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.resource.WideAccess;
import dev.lowerscope.dxil.table.DxilOp;
import dev.lowerscope.dxil.table.DxilOps;
import dev.lowerscope.dxil.table.OpTypes;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.expand.Expander;
import dev.lowerscope.transform.expand.Expansion;
import dev.lowerscope.transform.expand.FloatExpansions;
import dev.lowerscope.transform.expand.IntegerExpansions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The pass {@code dxil-intrinsic-expansion}: intrinsics that no operation matches become ones that do. */
public final class IntrinsicExpansion {
    /** Hints for the optimizer, which mean nothing to a driver. */
    private static final Set<String> HINTS = Set.of(
            "llvm.assume",
            "llvm.experimental.noalias.scope.decl",
            "llvm.donothing",
            "llvm.sideeffect",
            "llvm.fake.use",
            "llvm.prefetch",
            "llvm.invariant.start",
            "llvm.invariant.end");

    private static final Set<String> SINGLE_THREAD = Set.of("singlethread", "syncscope(\"singlethread\")");

    private static final Map<String, Expansion> RULES = rules();

    private final PassContext context;
    private final DxilOps ops;
    private final Version model;

    private IntrinsicExpansion(PassContext context, DxilOps ops) {
        this.context = context;
        this.ops = ops;
        this.model = Profile.of(context.module()).model();
    }

    private static Map<String, Expansion> rules() {
        Map<String, Expansion> rules = new HashMap<>(IntegerExpansions.all());
        rules.putAll(FloatExpansions.all());
        rules.putAll(HlslExpansions.all());
        rules.put("llvm.expect", (builder, call) -> call.operand(0));
        rules.put("llvm.expect.with.probability", (builder, call) -> call.operand(0));
        return Map.copyOf(rules);
    }

    static boolean handles(String intrinsic) {
        return RULES.containsKey(intrinsic) || HINTS.contains(intrinsic);
    }

    public static void run(PassContext context, DxilOps ops) {
        context.forEach(context.module().instructions(Opcode.FENCE), fence -> expandFence(context, fence));
        context.droppingSpentIntrinsics(() -> context.forEach(
                context.module().calls(callee -> mayNeedWork(callee.intrinsic())),
                new IntrinsicExpansion(context, ops)::expand));
    }

    /** One thread sees its own accesses in order anyway. Only a stage with thread groups has their memory to order. */
    private static void expandFence(PassContext context, Instruction fence) {
        ShaderStage stage = Profile.of(context.module()).stage();
        String barrier = stage == null || stage.hasThreadGroups() || stage == ShaderStage.LIBRARY
                ? "llvm.dx.all.memory.barrier"
                : "llvm.dx.device.memory.barrier";
        if (!SINGLE_THREAD.contains(Objects.toString(fence.access().scope(), "")))
            context.before(fence, "a fence as a barrier").intrinsic(barrier, BasicType.VOID, List.of());
        fence.erase();
    }

    private static boolean mayNeedWork(String intrinsic) {
        return handles(intrinsic) || intrinsic.startsWith("llvm.dx.");
    }

    private void expand(Instruction call) {
        if (!call.is(Opcode.CALL)) return;
        if (HINTS.contains(call.intrinsic())) DeadCode.eraseWithOperands(call);
        else if (ruleFor(call) == null) WideAccess.expand(context, call, model);
        else new Expander(context, this::preciseRuleFor).expand(call);
    }

    private @Nullable Expansion preciseRuleFor(Instruction call) {
        Expansion rule = ruleFor(call);
        return rule == null
                ? null
                : (builder, unused) -> Precision.keepingPrecise(call, () -> rule.build(builder, call));
    }

    private @Nullable Expansion ruleFor(Instruction call) {
        String intrinsic = call.intrinsic();
        // The tests for special values take half only from shader model 6.9.
        boolean byBits = call.callSite().argumentCount() > 0
                && call.operand(0).type().scalar() == FloatType.HALF
                && !model.atLeast(6, 9);
        if (byBits && (intrinsic.equals("llvm.dx.isinf") || intrinsic.equals("llvm.dx.isnan"))) {
            int classes = intrinsic.endsWith("inf") ? FloatExpansions.INFINITE : FloatExpansions.NAN;
            return (builder, unused) -> FloatExpansions.isInClass(builder, call.operand(0), classes);
        }
        if (!byBits && OpLowering.specialFloatOp(call) != null) return null;
        // A row wins over the expansion, for the types that its operation takes.
        DxilOps.Rule row = ops.ruleFor(intrinsic);
        Expansion expansion = RULES.get(intrinsic);
        return row == null || expansion == null || lacksOverload(row.op(), call) ? expansion : null;
    }

    private static boolean lacksOverload(DxilOp op, Instruction call) {
        return OpTypes.isOverloaded(op.signature())
                && call.callSite().argumentCount() > 0
                && !op.scalarOverloads()
                        .contains(call.operand(0).type().scalar().toString());
    }
}
