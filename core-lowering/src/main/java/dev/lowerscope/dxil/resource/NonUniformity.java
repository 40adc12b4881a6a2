package dev.lowerscope.dxil.resource;

import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.pass.PassContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the indices into arrays of resources that may differ within a wave. The source's mark is not enough: the optimizer
 * merges {@code if (c) B[0]... else B[1]...} into {@code B[c ? 0 : 1]}, which has none.
 */
final class NonUniformity {
    static final String MARK = "llvm.dx.resource.nonuniformindex";

    private static final Set<String> PER_LANE = Set.of(
            MARK,
            "llvm.dx.thread.id",
            "llvm.dx.thread.id.in.group",
            "llvm.dx.flattened.thread.id.in.group",
            "llvm.dx.load.input",
            "llvm.dx.wave.getlaneindex",
            "llvm.dx.wave.is.first.lane",
            Resources.UPDATE_COUNTER);

    private final Set<Value> varying = new HashSet<>();

    NonUniformity(PassContext context) {
        if (context.callsOf(Binding.EXPLICIT).stream().allMatch(call -> call.operand(3) instanceof Constant)) return;
        Deque<Instruction> waiting =
                new ArrayDeque<>(context.module().calls(callee -> PER_LANE.contains(callee.intrinsic())));
        waiting.addAll(context.module().instructions(Opcode.ATOMICRMW, Opcode.CMPXCHG));
        context.module().instructions(Opcode.PHI).stream()
                .filter(phi -> !isCounter(phi))
                .forEach(waiting::add);
        while (!waiting.isEmpty()) {
            Instruction value = waiting.pop();
            if (varying.add(value) && !isSameForAllLanes(value)) waiting.addAll(value.users());
        }
    }

    boolean mayVary(Value index) {
        return index instanceof Instruction value && varying.contains(value) && !isSameForAllLanes(value);
    }

    /** The lanes that are in a loop have all gone round it equally often. At any other phi, paths meet. */
    private static boolean isCounter(Instruction phi) {
        return phi.operandCount() == 4
                && Stream.of(phi.operand(0), phi.operand(2))
                        .anyMatch(next -> next instanceof Instruction step
                                && step.opcode().isBinary()
                                && step.operands().contains(phi));
    }

    private static boolean isSameForAllLanes(Instruction value) {
        return value.intrinsic().startsWith("llvm.dx.wave.reduce.");
    }
}
