package dev.lowerscope.genx.emit;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.genx.bale.Bale;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.Type;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;

/** The order in which a function is written, and whether a value is still needed at a place in it. */
final class Lifetimes {
    private final List<Block> blocks;
    private final Map<Value, Integer> positions = new HashMap<>();
    private final Map<Value, Value> originals = new HashMap<>();
    private final Map<Value, Integer> lastUses = new HashMap<>();

    /** For each block in a loop, where the innermost loop around it starts. */
    private final Map<Block, Integer> loopStarts = new HashMap<>();

    Lifetimes(Function function, Map<Instruction, Bale> bales) {
        blocks = layout(function);
        for (Block block : blocks) {
            positions.put(block, positions.size());
            for (Instruction instruction : block.instructions()) {
                positions.put(instruction, positions.size());
                if (isView(instruction)) originals.put(instruction, original(instruction.operand(0)));
            }
        }
        bales.values().forEach(this::noteUses);
        findLoops();
    }

    /** The order of the text, if it puts each block after one that leads to it, and thereby after its dominators. */
    private static List<Block> layout(Function function) {
        List<Block> reachable = ControlFlow.reversePostOrder(function);
        Set<Block> reached = new HashSet<>(List.of(function.entry()));
        List<Block> written = function.blocks().stream()
                .filter(new HashSet<>(reachable)::contains)
                .toList();
        for (Block block : written) {
            if (!reached.contains(block)) return reachable;
            reached.addAll(block.successors());
        }
        return written;
    }

    /** Whether the instruction only gives the bytes of its operand another type. */
    static boolean isView(Instruction at) {
        if (!at.opcode().isCast() || at.operand(0) instanceof Constant) return false;
        Type from = at.operand(0).type();
        return switch (at.opcode()) {
            case BITCAST -> Elements.isPredicate(at.type()) == Elements.isPredicate(from);
            case PTRTOINT, INTTOPTR, ADDRSPACECAST -> Elements.bytes(at.type()) == Elements.bytes(from);
            default -> false;
        };
    }

    /** The value that this one is a view of, or else itself. */
    Value original(Value value) {
        return originals.getOrDefault(value, value);
    }

    private void noteUses(Bale bale) {
        Instruction head = bale.head();
        if (!head.is(Opcode.PHI)) {
            bale.inputs().forEach(input -> lastUses.merge(original(input), position(head), Math::max));
            return;
        }
        for (int i = 0; i < head.operandCount(); i += 2) {
            lastUses.merge(original(head.operand(i)), position(((Block) head.operand(i + 1)).end()), Math::max);
        }
    }

    /** Walks backward, and holds the starts of the loops that have ended and not yet begun. */
    private void findLoops() {
        PriorityQueue<Integer> open = new PriorityQueue<>(Comparator.reverseOrder());
        for (int i = blocks.size() - 1; i >= 0; i--) {
            Block block = blocks.get(i);
            block.successors().forEach(target -> open.add(position(target)));
            while (!open.isEmpty() && open.element() > position(block)) open.remove();
            if (!open.isEmpty()) loopStarts.put(block, open.element());
        }
    }

    private int position(Value value) {
        return positions.getOrDefault(value, -1);
    }

    List<Block> blocks() {
        return blocks;
    }

    /** A value from before a loop is needed again in the next round, wherever its last use stands. */
    boolean isDeadAfter(Value value, Instruction at) {
        Value original = original(value);
        return lastUses.getOrDefault(original, -1) <= position(at)
                && position(original) >= loopStarts.getOrDefault(at.block(), -1);
    }
}
