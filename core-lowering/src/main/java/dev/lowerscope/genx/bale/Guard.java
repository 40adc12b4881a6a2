package dev.lowerscope.genx.bale;

import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.genx.visa.VisaInstruction.Reduction;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The predicate of an instruction, with the instructions that vISA does for free as it reads it.
 *
 * @param members an inversion, then an {@code any}, an {@code all} or an {@code rdpredregion}; each may be absent
 *
 * @param offset the flag of the first lane
 */
public record Guard(List<Instruction> members, boolean inverted, Reduction reduction, int offset, Value root) {
    /** Null if the flags are all true. */
    static @Nullable Guard unlessTrue(GenxContext context, Value flags, int lanes) {
        return Constants.isSplatOf(flags, -1) ? null : of(context, flags, lanes);
    }

    static Guard of(GenxContext context, Value flags, int lanes) {
        List<Instruction> members = new ArrayList<>();
        Value root = flags;
        if (flags instanceof Instruction inversion && Source.isInversion(inversion)) {
            members.add(inversion);
            root = inversion.operand(0);
        }
        boolean inverted = !members.isEmpty();
        if (root instanceof Instruction call && !call.intrinsic().isEmpty()) {
            context.requireWellFormed(call);
            boolean part = Calls.is(call, Calls.READ_PREDICATE)
                    && canStartAt(call.operand(1).asIndex(), lanes, context.platform());
            if (part || (isReduction(call) && lanes == 1)) {
                members.add(call);
                int offset = part ? call.operand(1).asIndex() : 0;
                return new Guard(members, inverted, reductionOf(call), offset, call.operand(0));
            }
        }
        return new Guard(members, inverted, Reduction.NONE, 0, root);
    }

    public static boolean isReduction(Instruction call) {
        return reductionOf(call) != Reduction.NONE;
    }

    public static Reduction reductionOf(Instruction call) {
        return Calls.is(call, "llvm.genx.any")
                ? Reduction.ANY
                : Calls.is(call, "llvm.genx.all") ? Reduction.ALL : Reduction.NONE;
    }

    /** Whether an instruction of that many lanes can start at this flag of a predicate register. */
    static boolean canStartAt(int offset, int lanes, Platform platform) {
        return offset % Math.max(lanes, platform.predicateStep()) == 0;
    }

    public Guard opposite() {
        return new Guard(members, !inverted, reduction, offset, root);
    }
}
