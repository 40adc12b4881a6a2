package dev.lowerscope.genx.emit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.genx.bale.Bale;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.ArrayType;
import dev.lowerscope.ir.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The bytes of the values that one function must keep in registers at each of its bales. */
final class Liveness {
    private final Function function;
    private final Map<Instruction, Bale> bales;
    private final Lifetimes lifetimes;
    private final Map<Value, Integer> numbers = new HashMap<>();
    private final List<Value> values = new ArrayList<>();
    private final Map<Block, BitSet> leaving = new HashMap<>();
    private final Map<Block, List<Block>> predecessors = new HashMap<>();

    private Liveness(Function function, Map<Instruction, Bale> bales, Lifetimes lifetimes) {
        this.function = function;
        this.bales = bales;
        this.lifetimes = lifetimes;
    }

    /** The greater of what is live before and after each, since a result may take the place of an operand. */
    static Map<Instruction, Long> of(Function function, Map<Instruction, Bale> bales, Lifetimes lifetimes) {
        Liveness liveness = new Liveness(function, bales, lifetimes);
        function.instructions().stream().filter(bales::containsKey).forEach(liveness::noteUses);
        Map<Instruction, Long> bytes = new LinkedHashMap<>();
        lifetimes.blocks().forEach(block -> liveness.measure(block, bytes));
        return bytes;
    }

    /** Predicates have registers of their own. */
    private static long bytes(Type type) {
        if (type instanceof ArrayType)
            return type.memberCount() * bytes(type.parts().get(0));
        if (type.isAggregate())
            return type.parts().stream().mapToLong(Liveness::bytes).sum();
        return Elements.isPredicate(type) ? 0 : Elements.totalBytes(type);
    }

    private List<Value> held(List<Value> operands) {
        return operands.stream()
                .map(lifetimes::original)
                .filter(value -> value instanceof Instruction || value instanceof Argument)
                .toList();
    }

    private Block home(Value value) {
        return value instanceof Instruction made ? made.block() : function.entry();
    }

    private List<Block> before(Block block) {
        return predecessors.computeIfAbsent(block, Block::predecessors);
    }

    private void noteUses(Instruction head) {
        if (head.is(Opcode.PHI)) {
            for (int i = 0; i < head.operandCount(); i += 2) {
                for (Value value : held(List.of(head.operand(i)))) keep(value, List.of((Block) head.operand(i + 1)));
            }
            return;
        }
        for (Value value : held(requireNonNull(bales.get(head)).inputs())) {
            if (home(value) != head.block()) keep(value, before(head.block()));
        }
    }

    /** At the end of these blocks, and of all between them and the value's own. */
    private void keep(Value value, List<Block> blocks) {
        int number = numbers.computeIfAbsent(value, unused -> values.size());
        if (number == values.size()) values.add(value);
        for (Deque<Block> open = new ArrayDeque<>(blocks); !open.isEmpty(); ) {
            Block block = open.pop();
            BitSet kept = leaving.computeIfAbsent(block, unused -> new BitSet());
            if (!kept.get(number) && block != home(value)) open.addAll(before(block));
            kept.set(number);
        }
    }

    private void measure(Block block, Map<Instruction, Long> result) {
        Set<Value> live = leaving.getOrDefault(block, new BitSet()).stream()
                .mapToObj(values::get)
                .collect(Collectors.toCollection(HashSet::new));
        long total = live.stream().mapToLong(value -> bytes(value.type())).sum();
        for (Instruction at = block.end(); at != null && !at.is(Opcode.PHI); at = at.previous()) {
            Bale bale = bales.get(at);
            if (bale == null || Lifetimes.isView(at)) continue;
            long after = total;
            if (live.remove(at)) total -= bytes(at.type());
            for (Value input : held(bale.inputs())) {
                if (live.add(input)) total += bytes(input.type());
            }
            result.put(requireNonNullElse(bale.main(), at), Math.max(after, total));
        }
    }
}
