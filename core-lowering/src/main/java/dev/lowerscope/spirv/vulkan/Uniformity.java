package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/**
 * Whether a value is the same in all threads of a group or a draw. The source's own marks do not settle that for an index
 * into an array of resources, because the optimizer merges the constant indices of diverging branches into one.
 */
final class Uniformity {
    private static final int MOST_STEPS = 64;
    private static final Set<String> UNIFORM_IF_ARGUMENTS_ARE = Set.of(
            "llvm.spv.group.id",
            "llvm.spv.num.workgroups",
            "llvm.umin",
            "llvm.umax",
            "llvm.smin",
            "llvm.smax",
            Binding.EXPLICIT,
            Resources.GET_POINTER,
            Resources.GET_BASE_POINTER);

    private Uniformity() {}

    /** False also where it takes too long to tell. */
    static boolean isUniform(Value value) {
        Deque<Value> waiting = new ArrayDeque<>(List.of(value));
        for (int steps = 0; !waiting.isEmpty(); steps++) {
            Value next = waiting.pop();
            if (next instanceof Constant) continue;
            if (steps > MOST_STEPS || !(next instanceof Instruction made) || !followsItsOperands(made)) return false;
            waiting.addAll(made.operands());
        }
        return true;
    }

    private static boolean followsItsOperands(Instruction made) {
        return made.opcode().isPure()
                || UNIFORM_IF_ARGUMENTS_ARE.contains(made.intrinsic())
                || (made.is(Opcode.LOAD) && made.pointer().type().addressSpace() >= Place.UNIFORM_SPACE);
    }
}
