package dev.lowerscope.analysis;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** For each block, the nearest other through which all its paths to the function's end lead. */
public final class PostDominators {
    /** The function itself stands for its end. */
    private final Map<Value, Value> parents = new HashMap<>();

    private final Map<Value, Integer> places = new HashMap<>();

    public PostDominators(Function function) {
        List<Value> ends = function.blocks().stream()
                .filter(block -> block.successors().isEmpty())
                .map(Value.class::cast)
                .toList();
        List<Value> order = ControlFlow.<Value>reversePostOrder(
                function, node -> node instanceof Block block ? List.copyOf(block.predecessors()) : ends);
        order.forEach(node -> places.put(node, places.size()));
        parents.put(function, function);
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Value node : order.subList(1, order.size())) {
                Value parent = ((Block) node)
                        .successors().stream()
                                .map(Value.class::cast)
                                .filter(parents::containsKey)
                                .reduce(this::meet)
                                .orElse(function);
                changed |= !parent.equals(parents.put(node, parent));
            }
        }
    }

    private Value meet(Value first, Value second) {
        Value a = first;
        Value b = second;
        while (!a.equals(b)) {
            if (requireNonNull(places.get(a)) > requireNonNull(places.get(b))) a = requireNonNull(parents.get(a));
            else b = requireNonNull(parents.get(b));
        }
        return a;
    }

    /** Empty if its paths end apart, or never. */
    public Optional<Block> parent(Block block) {
        return parents.get(block) instanceof Block parent ? Optional.of(parent) : Optional.empty();
    }
}
