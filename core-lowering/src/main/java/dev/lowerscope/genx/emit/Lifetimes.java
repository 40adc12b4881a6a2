package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.genx.bale.Bale;
import dev.lowerscope.genx.bale.Masks;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.constant.Blank;
import dev.lowerscope.ir.type.Type;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The order in which a function is written, and whether a value is still needed at a place in it. */
final class Lifetimes {
    private final List<Block> blocks;
    private final Map<Value, Integer> positions = new HashMap<>();
    private final Map<Value, Value> originals = new HashMap<>();
    private final Map<Value, Integer> lastUses = new HashMap<>();

    /** For each block in a loop, where the innermost loop around it starts. */
    private final Map<Block, Integer> loopStarts = new HashMap<>();

    /** For each value that a variable of ours holds without a copy, the first value of that variable. */
    private final Map<Value, Value> ancestors = new HashMap<>();

    Lifetimes(Function function, Map<Instruction, Bale> bales) {
        blocks = ControlFlow.layout(function);
        for (Block block : blocks) {
            positions.put(block, positions.size());
            for (Instruction instruction : block.instructions()) {
                positions.put(instruction, positions.size());
                if (isView(instruction)) originals.put(instruction, original(instruction.operand(0)));
            }
        }
        bales.values().forEach(this::noteUses);
        findLoops();
        blocks.forEach(block -> findAncestors(block, bales));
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
            int position = position(head.calls(Masks.GOTO) ? head.block().end() : head);
            bale.inputs().forEach(input -> lastUses.merge(original(input), position, Math::max));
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

    private void findAncestors(Block block, Map<Instruction, Bale> bales) {
        Set<Value> taken = new HashSet<>();
        for (Instruction at : block.instructions()) {
            Bale bale = bales.get(at);
            if (bale == null || (bale.form() == null && bale.write() == null && !at.is(Opcode.PHI))) continue;
            Value inherited = at.is(Opcode.PHI)
                    ? commonAncestor(at)
                    : bale.write() == null ? null : ancestorUpTo(at.operand(0), at);
            boolean free = inherited != null && (!at.is(Opcode.PHI) || taken.add(inherited));
            ancestors.put(at, free ? requireNonNull(inherited) : at);
        }
    }

    /** Null unless the value's variable is free from there on. */
    private @Nullable Value ancestorUpTo(Value value, Instruction at) {
        return isDeadAfter(value, at) ? ancestors.get(original(value)) : null;
    }

    private @Nullable Value commonAncestor(Instruction phi) {
        Value common = null;
        for (int i = 0; i < phi.operandCount(); i += 2) {
            if (position(phi.operand(i + 1)) >= position(phi.block())) return null;
            if (Blank.isUndefined(phi.operand(i))) continue;
            Value own = ancestorUpTo(phi.operand(i), phi);
            if (own == null || (common != null && own != common)) return null;
            common = own;
        }
        return common;
    }

    /** The value whose variable holds each input of the phi, and can go on to hold the phi; else the phi itself. */
    Value ancestor(Instruction phi) {
        return ancestors.getOrDefault(phi, phi);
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
