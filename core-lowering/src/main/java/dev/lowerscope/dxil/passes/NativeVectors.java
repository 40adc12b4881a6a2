package dev.lowerscope.dxil.passes;

import dev.lowerscope.dxil.memory.Memory;
import dev.lowerscope.dxil.profile.Profile;
import dev.lowerscope.dxil.table.DxilOps;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Span;
import dev.lowerscope.transform.legalize.Scalarizer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * From shader model 6.9 on, DXIL computes with vectors. The pass {@code dxil-native-vectors} says so in a module flag, since the
 * passes that have LLVM's names must split them all when they run alone, as LLVM's do.
 */
public record NativeVectors(IrModule module, DxilOps ops) {

    public static void mark(PassContext context) {
        if (Profile.of(context.module()).model().atLeast(6, 9))
            Profile.setFlag(context.module(), Profile.NATIVE_VECTORS, context.origin(Span.NONE, "native vectors"));
    }

    /** The pass {@code scalarizer}. */
    public static Consumer<Function> scalarize(PassContext context, DxilOps ops) {
        boolean keeps = Profile.hasFlag(context.module(), Profile.NATIVE_VECTORS);
        return Scalarizer.start(
                context,
                name -> OpLowering.isLaneWise(ops, name),
                keeps ? new NativeVectors(context.module(), ops)::mustSplit : at -> true);
    }

    /** The operation on a whole vector that a call can be; null if there is none. */
    static @Nullable String reductionFor(IrModule module, Instruction call) {
        if (call.arguments().isEmpty()) return null;
        Type type = call.operand(0).type();
        String reduction = switch (call.intrinsic()) {
            case "llvm.vector.reduce.and" -> "VectorReduceAnd";
            case "llvm.vector.reduce.or" -> "VectorReduceOr";
            case "llvm.dx.fdot" -> type.scalar() == FloatType.DOUBLE ? null : "FDot";
            default -> null;
        };
        if (reduction == null || !Profile.hasFlag(module, Profile.NATIVE_VECTORS)) return null;
        return type.isVector() && isNative(module, type) ? reduction : null;
    }

    private static boolean isNative(IrModule module, Type type) {
        long bits = type.scalarBits();
        boolean shorts = bits == 16 && Memory.hasExactShorts(module);
        return type.lanes() > 1
                && type.lanes() <= Profile.MOST_LANES
                && (bits == 1 || shorts || bits == 32 || bits == 64);
    }

    /** Memory holds arrays, and a lane that is computed becomes a choice. */
    private boolean mustSplit(Instruction at) {
        if (at.mentions(type -> type.isVector() && !isNative(module, type))) return true;
        return switch (at.opcode()) {
            case LOAD, STORE, EXTRACTVALUE -> true;
            case BITCAST -> at.lanes() != at.operand(0).lanes();
            case INSERTELEMENT -> at.operand(2).asIndex() < 0;
            case EXTRACTELEMENT -> at.operand(1).asIndex() < 0 || isMadeOfLanes(at.operand(0));
            case CALL -> !takesVectors(at);
            default -> false;
        };
    }

    private boolean isMadeOfLanes(Value vector) {
        return vector instanceof Instruction made && (made.is(Opcode.INSERTELEMENT) || mustSplit(made));
    }

    private boolean takesVectors(Instruction call) {
        DxilOps.Rule rule = ops.ruleFor(call.intrinsic());
        if (rule == null) return OpLowering.specialFloatOp(call) != null;
        return call.type().isVector()
                && !call.arguments().isEmpty()
                && rule.op().takes(call.operand(0).type())
                && rule.op().signature().parameters().stream()
                        .noneMatch(parameter -> parameter.type().equals("i32"));
    }
}
