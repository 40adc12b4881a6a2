package dev.lowerscope.dxil.passes;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.profile.Version;
import dev.lowerscope.dxil.resource.ResourceLowering;
import dev.lowerscope.dxil.table.DxilOps;
import dev.lowerscope.dxil.table.OpCalls;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.DeadCode;
import dev.lowerscope.transform.Members;
import dev.lowerscope.transform.expand.FloatExpansions;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pass {@code dxil-op-lower}: calls of intrinsics become calls of DXIL operations, as the table says. */
public final class OpLowering {
    private static final String IS_FP_CLASS = "llvm.is.fpclass";

    private final PassContext context;
    private final DxilOps table;
    private final OpCalls ops;
    private final ResourceLowering resources;
    private final SignatureLowering signatures;
    private final IntrinsicExpansion expansion;
    private final Version model;

    private OpLowering(PassContext context, DxilOps table) {
        this.context = context;
        this.table = table;
        this.ops = new OpCalls(context.module(), table);
        this.resources = new ResourceLowering(context, ops);
        this.signatures = new SignatureLowering(context, ops);
        this.expansion = new IntrinsicExpansion(context, table);
        this.model = Profile.of(context.module()).model();
    }

    public static void run(PassContext context, DxilOps table) {
        OpLowering pass = new OpLowering(context, table);
        context.forEach(context.module().calls(Function::isIntrinsic), pass::lower);
        pass.resources.finish();
    }

    /** Whether a call with this {@link Instruction#intrinsic} name is allowed in DXIL. */
    public static boolean mayRemain(String intrinsic) {
        return intrinsic.isEmpty() || intrinsic.startsWith("llvm.dbg.") || intrinsic.startsWith("llvm.lifetime.");
    }

    /** Whether the scalarizer may split a call by lane. A ballot returns a vector, but its lanes are one mask. */
    public static boolean isLaneWise(DxilOps table, String intrinsic) {
        DxilOps.Rule rule = table.ruleFor(intrinsic);
        return rule == null
                ? intrinsic.equals(IS_FP_CLASS)
                : !rule.op().signature().result().equals("fouri32");
    }

    /** The operation that a call of {@code llvm.is.fpclass} is, if it is one. */
    static @Nullable String specialFloatOp(Instruction call) {
        if (!call.calls(IS_FP_CLASS)) return null;
        Type type = call.operand(0).scalarType();
        if (type != FloatType.FLOAT && type != FloatType.HALF) return null;
        return switch (call.operand(1).asIndex()) {
            case FloatExpansions.NAN -> "IsNaN";
            case FloatExpansions.INFINITE -> "IsInf";
            case FloatExpansions.FINITE -> "IsFinite";
            case FloatExpansions.NORMAL -> "IsNormal";
            default -> null;
        };
    }

    private void lower(Instruction call) {
        String intrinsic = call.intrinsic();
        if (DeadCode.isLifetimeMarker(call) && !model.atLeast(6, 6)) {
            DeadCode.eraseWithOperands(call);
            return;
        }
        if (mayRemain(intrinsic)) return;
        if (!call.is(Opcode.CALL)) throw Rejection.unsupported("DXIL has no " + call.opcode());
        DxilOps.Rule rule = table.ruleFor(intrinsic);
        String special = specialFloatOp(call);
        String reduction = NativeVectors.reductionFor(context.module(), call);
        if (rule != null) {
            apply(rule, call);
        } else if (special != null) {
            Value x = call.operand(0);
            context.replace(call, special, builder -> ops.call(builder, special, x.type(), List.of(x)));
        } else if (reduction != null) {
            Instruction result = ops.call(
                    context.before(call, reduction), reduction, call.operand(0).type(), call.arguments());
            Precision.handOnMark(call, result);
            call.replaceWith(result);
        } else if (expansion.handles(call)) {
            String remedy = "dxil-intrinsic-expansion turns it into what can be lowered";
            context.warn(call, Kind.UNSUPPORTED, intrinsic + " is left as it is", remedy);
        } else if (!resources.lower(call) && !signatures.lower(call)) {
            throw Rejection.unsupported(
                    "Unsupported intrinsic "
                            + requireNonNull(call.calledFunction()).label() + " for DXIL lowering",
                    "no operation in the table has " + intrinsic + "; a row of your own can add it");
        }
    }

    private void apply(DxilOps.Rule rule, Instruction call) {
        IrBuilder builder = context.before(call, rule.op().name());
        Instruction result = ops.apply(builder, rule, call);
        Precision.handOnMark(call, result);
        Type wanted = call.type();
        if (result.type().equals(wanted)) {
            call.replaceWith(result);
        } else if (wanted.scalar().isInteger() && result.scalarType().isInteger() && wanted.lanes() == result.lanes()) {
            // The bit counts are i32 whatever they count.
            call.replaceWith(builder.resize(result, wanted, false));
        } else if (result.type() instanceof StructType && members(result.type()).equals(members(wanted))) {
            Members.retarget(builder, call, result);
        } else {
            result.erase();
            throw OpCalls.mismatch(rule.op());
        }
    }

    private static List<Type> members(Type type) {
        return type.isVector()
                ? Collections.nCopies(type.lanes(), type.scalar())
                : type instanceof StructType ? type.parts() : List.of();
    }
}
