package dev.lowerscope.dxil.passes;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Detail;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.DeadCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * DXIL has no {@code unreachable}. The edges that lead to one go, because a return in its place would make a driver wait with
 * merging the lanes of a wave.
 */
final class Unreachables {
    private static final String RULE = "no unreachable";

    private Unreachables() {}

    static void remove(PassContext context) {
        Set<Function> functions = new LinkedHashSet<>();
        Deque<Instruction> waiting = new ArrayDeque<>(context.module().instructions(Opcode.UNREACHABLE));
        while (!waiting.isEmpty()) {
            Instruction end = waiting.pop();
            Block block = end.block();
            functions.add(block.function());
            Type result = block.function().signature().result();
            // A call may not return, as a discard need not.
            if (block.instructions().stream().noneMatch(Instruction::isCall)) {
                for (Instruction branch : block.users()) {
                    if (branch.is(Opcode.BR) || branch.is(Opcode.SWITCH)) avoid(context, branch, block, waiting);
                }
            }
            replace(context, end, Opcode.RET, result.isVoid() ? List.of() : List.of(Constant.undef(result)));
        }
        functions.forEach(DeadCode::removeUnreachableBlocks);
    }

    private static void avoid(PassContext context, Instruction branch, Block doomed, Deque<Instruction> waiting) {
        List<Block> others =
                branch.successors().stream().filter(block -> block != doomed).toList();
        if (others.isEmpty()) {
            waiting.add(replace(context, branch, Opcode.UNREACHABLE, List.of()));
        } else if (others.size() == 1) {
            replace(context, branch, Opcode.BR, others);
        } else {
            List<Value> operands = new ArrayList<>();
            for (int i = 0; i < branch.operandCount(); i += 2) {
                if (i == 0 || branch.operand(i + 1) != doomed)
                    operands.addAll(branch.operands().subList(i, i + 2));
            }
            if (operands.get(1) == doomed) {
                // The last case becomes the default.
                operands.set(1, operands.remove(operands.size() - 1));
                operands.remove(operands.size() - 1);
            }
            branch.setOperands(operands);
        }
    }

    private static Instruction replace(
            PassContext context, Instruction end, Opcode opcode, List<? extends Value> operands) {
        Instruction fresh = context.before(end, RULE).insert(opcode, Set.of(), Detail.NONE, BasicType.VOID, operands);
        if (opcode == Opcode.BR) fresh.setAttachments(end.attachments());
        DeadCode.eraseWithOperands(end);
        return fresh;
    }
}
