package dev.lowerscope.dxil.resource;

import dev.lowerscope.analysis.Dominators;
import dev.lowerscope.analysis.Loops;
import dev.lowerscope.dxil.memory.Memory;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.GlobalVariable;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.memory.Pointer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the handles into arrays of resources that may differ within a wave. The source's mark is not enough: the optimizer
 * merges {@code if (c) B[0]... else B[1]...} into {@code B[c ? 0 : 1]}, which has none.
 */
final class NonUniformity {
    static final String MARK = "llvm.dx.resource.nonuniformindex";

    private static final Pattern PER_LANE = Pattern.compile("llvm\\.dx\\.(.*thread\\.id.*|load\\.input"
            + "|wave\\.(getlaneindex|is\\.first\\.lane|prefix\\..*)|resource\\.(nonuniformindex|updatecounter))");

    private final PassContext context;
    private final Set<Value> varying = new HashSet<>();

    NonUniformity(PassContext context) {
        this.context = context;
        context.callsOf(Binding.EXPLICIT).stream()
                .filter(creation -> !(creation.operand(3) instanceof Constant))
                .map(Instruction::function)
                .distinct()
                .forEach(this::analyze);
    }

    boolean mayVary(Instruction creation) {
        return varying.contains(creation) && !(creation.operand(3) instanceof Constant);
    }

    private void analyze(Function function) {
        Deque<Value> waiting = new ArrayDeque<>(leavingLoops(function));
        if (function.linkage().isLocal()) waiting.addAll(function.arguments());
        function.instructions().stream().filter(this::isSource).forEach(waiting::add);
        while (!waiting.isEmpty()) {
            Value value = waiting.pop();
            if (!isSameForAllLanes(value) && varying.add(value)) waiting.addAll(value.users());
        }
    }

    /** What comes from a thread's own memory or from another function is not followed further. */
    private boolean isSource(Instruction value) {
        return switch (value.opcode()) {
            case ATOMICRMW, CMPXCHG -> true;
            case PHI -> !isCounter(value);
            case LOAD ->
                !Memory.isGroupShared(value.pointer())
                        && !(Pointer.of(value.pointer(), context.layout()).base() instanceof GlobalVariable table
                                && table.isConstant());
            case CALL ->
                PER_LANE.matcher(value.intrinsic()).matches()
                        || (value.callee() instanceof Function callee && !callee.isDeclaration());
            default -> false;
        };
    }

    /** Lanes leave a loop in different rounds, each with the values of its own last one. */
    private static List<Instruction> leavingLoops(Function function) {
        Dominators dominators = new Dominators(function);
        List<Instruction> found = new ArrayList<>();
        for (Block header : Loops.headers(dominators)) {
            Set<Block> body = Loops.body(header, dominators);
            for (Instruction value : body.stream()
                    .flatMap(block -> block.instructions().stream())
                    .toList()) {
                for (Instruction user : value.users()) {
                    if (!body.contains(user.block())) found.add(Binding.isCreation(value) ? value : user);
                }
            }
        }
        return found;
    }

    /** The lanes that are in a loop have all gone round it equally often. At any other phi, paths meet. */
    private static boolean isCounter(Instruction phi) {
        List<Value> inputs = phi.operands().stream()
                .filter(input -> !(input instanceof Block) && !Blank.isUndefined(input))
                .toList();
        return inputs.size() == 2
                && inputs.stream()
                        .anyMatch(next -> next instanceof Instruction step
                                && step.opcode().isBinary()
                                && step.operands().contains(phi));
    }

    private static boolean isSameForAllLanes(Value value) {
        return value instanceof Instruction call && call.intrinsic().startsWith("llvm.dx.wave.reduce.");
    }
}
