package dev.lowerscope.dxil.passes;

import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.ShaderStage;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.resource.WideAccess;
import dev.lowerscope.dxil.table.DxilOps;
import dev.lowerscope.dxil.table.OpTypes;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Intrinsics;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.expand.Expander;
import dev.lowerscope.transform.expand.Expansion;
import dev.lowerscope.transform.expand.TargetIntrinsics;
import dev.lowerscope.transform.legalize.IntegerWidening;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The pass {@code dxil-intrinsic-expansion}: intrinsics that no operation matches become ones that do. */
public final class IntrinsicExpansion implements TargetIntrinsics {
    private static final Set<String> ROUNDINGS = Intrinsics.named("floor ceil trunc rint nearbyint roundeven");
    private static final Set<String> SINGLE_THREAD = Set.of("singlethread", "syncscope(\"singlethread\")");

    /** In its own expansions of these, LLVM's DirectX back end gives some calls names, which its tests look for. */
    private static final Set<String> EXPANDED_BY_LLVM = Intrinsics.named("abs exp exp10 pow powi");

    private static final Map<String, String> NAMES = Map.of("llvm.smax", "dx.max", "llvm.exp2", "dx.exp2");

    private final PassContext context;
    private final DxilOps ops;
    private final Version model;
    private final Expander expander;

    IntrinsicExpansion(PassContext context, DxilOps ops) {
        this.context = context;
        this.ops = ops;
        this.model = Profile.of(context.module()).model();
        this.expander = new Expander(context, this);
    }

    public static void run(PassContext context, DxilOps ops) {
        context.forEach(context.module().instructions(Opcode.FENCE), fence -> expandFence(context, fence));
        context.forEach(context.module().calls(Function::isIntrinsic), new IntrinsicExpansion(context, ops)::expand);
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

    private void expand(Instruction call) {
        if (!call.is(Opcode.CALL)) return;
        if (isNeedlessHint(call)) DeadCode.eraseWithOperands(call);
        else expander.expand(call);
        if (call.isPlaced()) WideAccess.expand(context, call, model);
    }

    /** Whether this pass would take the call away. */
    boolean handles(Instruction call) {
        return isNeedlessHint(call) || expander.ruleFor(call) != null;
    }

    private boolean isNeedlessHint(Instruction call) {
        return Intrinsics.isHint(call.intrinsic()) && !OpLowering.mayRemain(call.intrinsic()) && !isNative(call);
    }

    /** A row wins over the expansion, for the types that its operation takes and those that are widened to them. */
    @Override
    public boolean isNative(Instruction call) {
        String name = call.intrinsic();
        Type type = call.operand(0).scalarType();
        if (NativeVectors.reductionFor(context.module(), call) != null) return true;
        boolean testsClass = OpLowering.specialFloatOp(call) != null;
        // The tests for special values take half only from shader model 6.9.
        if (testsClass || name.equals("llvm.dx.isinf") || name.equals("llvm.dx.isnan"))
            return type != FloatType.HALF || model.atLeast(6, 9);
        DxilOps.Rule row = ops.ruleFor(name);
        if (row == null) return false;
        return call.arguments().isEmpty()
                || !OpTypes.isOverloaded(row.op().signature())
                || row.op().scalarOverloads().contains(type.toString())
                || (IntegerWidening.INTRINSICS.contains(name) && type.bits() > 1)
                // A double is refused, as in LLVM. Its rule needs 64-bit integers, which a device with doubles need not
                // have.
                || ROUNDINGS.contains(name);
    }

    @Override
    public @Nullable Expansion ownRule(Instruction call) {
        return HlslExpansions.ruleFor(call);
    }

    @Override
    public void adopt(Instruction call, List<Instruction> made) {
        boolean named = EXPANDED_BY_LLVM.contains(call.intrinsic());
        for (Instruction instruction : made) {
            Precision.handOnMark(call, instruction);
            if (named && NAMES.containsKey(instruction.intrinsic()))
                instruction.setName(NAMES.get(instruction.intrinsic()));
        }
    }
}
