package dev.lowerscope.genx.bale;

import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Feature;
import dev.lowerscope.genx.platform.GenxKind;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.genx.platform.StackCalls;
import dev.lowerscope.genx.table.Modifier;
import dev.lowerscope.genx.table.OpCall;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.StructType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;
import org.jspecify.annotations.Nullable;

/** How many lanes of a bale one instruction can do, and what keeps it from doing more. */
public final class Widths {
    /** A run of lanes. {@code reason} says why it is no longer, and is empty if it reaches the end. */
    public record Piece(int start, int lanes, String reason) {}

    private final Platform platform;
    private final Bale bale;

    private Widths(Platform platform, Bale bale) {
        this.platform = platform;
        this.bale = bale;
    }

    public static boolean fits(GenxContext context, Bale bale) {
        return !bale.isSeparable() || next(context, bale, 0, bale.lanes()).lanes() == bale.lanes();
    }

    /** The longest legal piece from {@code start} on that has at most {@code most} lanes. */
    public static Piece next(GenxContext context, Bale bale, int start, int most) {
        Widths widths = new Widths(context.platform(), bale);
        int left = bale.lanes() - start;
        int lanes = Integer.highestOneBit(Math.min(most, Platform.MOST_LANES));
        String reason = "an instruction cannot have " + left + " lanes";
        if (lanes == left) reason = "";
        else if (most < left && most < Platform.MOST_LANES) reason = "its predicate was split";
        else if (left > Platform.MOST_LANES) reason = "an instruction has at most " + Platform.MOST_LANES + " lanes";
        for (; lanes > 0; lanes /= 2) {
            String obstacle = widths.obstacle(start, lanes);
            if (obstacle == null) return new Piece(start, lanes, reason);
            reason = obstacle;
        }
        throw new Rejection(GenxKind.EXECUTION_SIZE, "no execution size fits lane " + start + ": " + reason);
    }

    private @Nullable String obstacle(int start, int lanes) {
        OpCall call = bale.form() == null ? null : bale.form().call();
        if (call != null && (call.op().sizeMask() & lanes) == 0)
            return call.op().name() + " has no execution size " + lanes;
        if (call != null && call.op().widest() > 0)
            return lanes > call.op().widest()
                    ? "the message has at most " + call.op().widest() + " lanes"
                    : null;
        if (lanes > 16 && call != null && call.op().opcode().equals("ISA_MAD") && !platform.has(Feature.WIDE_ISSUE))
            return "mad has at most 16 lanes on " + platform;
        if (lanes > 16
                && platform.has(Feature.FUSED_UNITS)
                && StackCalls.isMarked(bale.head().function()))
            return "fused units run at most 16 lanes in a stack call";
        for (Source source : bale.sources()) {
            if (source.field().has(Modifier.FIXED4)) continue;
            String obstacle = obstacle(source.region(), source.root().type(), false, start, lanes);
            if (obstacle != null) return obstacle;
        }
        // What is folded in must be able to stand alone too, so each value of the bale counts.
        for (Instruction member : bale.members()) {
            String obstacle = obstacle(member.type(), lanes, start);
            if (obstacle != null) return obstacle;
        }
        Type type = bale.head().type();
        return Region.isWrite(bale.head())
                ? obstacle(bale.destination(), type, true, start, lanes)
                : obstacle(type, lanes, start);
    }

    private @Nullable String obstacle(Type type, int lanes, int start) {
        Type vector = type instanceof StructType ? type.parts().get(0) : type;
        if (Elements.isPredicate(vector) || vector.lanes() != bale.lanes()) return null;
        return obstacle(
                Region.whole(vector), vector, true, vector == bale.head().type() || vector != type ? start : 0, lanes);
    }

    private @Nullable String obstacle(Region all, Type vector, boolean written, int start, int lanes) {
        if (lanes == 1 || Elements.isPredicate(vector)) return null;
        Region region = all.slice(start, lanes).orElse(null);
        if (region == null) return lanes + " lanes do not make whole rows of " + all.width();
        if (written && region.rows() > 1) return "a destination has only one row";
        if (written && !isPowerOfTwo(region.stride(), 4))
            return "a destination's stride is 1, 2 or 4, not " + region.stride();
        if (!isEncodable(region)) return "a source cannot have the region " + region;
        if (region.elementBytes() == 8
                && !platform.has(Elements.isFloat(vector) ? Feature.DOUBLE : Feature.INT64)
                && bale.main() == null
                && (region.rows() > 1 || region.stride() > 2))
            return platform + " moves 64 bits as halves, which cannot have the region " + region;
        boolean flagged =
                bale.guard() != null || Elements.isPredicate(bale.head().type());
        if (region.elementBytes() <= 2 && lanes == 2 && flagged && platform.predicateStep() > 4)
            return platform + " has no flags for two lanes of bytes or words";
        if (region.hasIndexPerRow() && region.rows() > platform.addressesPerOperand())
            return "an operand follows at most " + platform.addressesPerOperand() + " addresses";
        int register = platform.registerBytes();
        if (region.index() != null && !region.hasIndexPerRow() && lanes > 8 && region.alignment(register) < register)
            return "an indirect operand that may not start at a register has at most 8 lanes";
        long registers = Math.min(
                region.registers(register), DataLayout.alignUp(Elements.totalBytes(vector), register) / register);
        boolean wide = platform.has(Feature.WIDE_OPERANDS)
                && region.elementBytes() == 8
                && region.isContiguous()
                && region.alignment(register) == register;
        if (registers <= 2 || wide) return null;
        String elements = lanes + " x " + vector.scalar() + (region.isContiguous() ? "" : " as " + region);
        return elements + (region.index() == null ? " spans " : " may span ") + registers + " registers of " + register
                + " bytes";
    }

    private static boolean isEncodable(Region region) {
        if (region.rows() == 1) return region.stride() == 0 || isPowerOfTwo(region.stride(), 32);
        return isPowerOfTwo(region.width(), 16)
                && (region.stride() == 0 || region.width() == 1 || isPowerOfTwo(region.stride(), 4))
                && (region.verticalStride() == 0
                        || region.hasIndexPerRow()
                        || isPowerOfTwo(region.verticalStride(), 32));
    }

    private static boolean isPowerOfTwo(int number, int most) {
        return Integer.bitCount(number) == 1 && number <= most;
    }
}
