package dev.lowerscope.transform.expand;

import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the {@link Expander} asks a target. */
public interface TargetIntrinsics {
    /** Whether the call is to stay, because an instruction or a later pass takes it. */
    boolean isNative(Instruction call);

    /** A rule that starts or ends in the target's own operations. It wins over the neutral one. */
    default @Nullable Expansion ownRule(Instruction call) {
        return null;
    }

    /** The type, at least as wide, in which the target can count and reverse the bits of this one. */
    default Type wordFor(Type integer) {
        return integer.scalarBits() < Integer.SIZE ? integer.withScalar(IntType.I32) : integer;
    }

    /** Sees the instructions that a rule has made, before they replace the call. */
    default void adopt(Instruction call, List<Instruction> made) {}
}
