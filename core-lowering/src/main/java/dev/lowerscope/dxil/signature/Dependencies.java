package dev.lowerscope.dxil.signature;

import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.constant.Aggregate;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.ir.metadata.MetadataNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Which outputs each input may change. With view instancing, Direct3D goes by that to tell what differs between the views. An input
 * that reaches a branch or memory counts for all outputs.
 */
public final class Dependencies {
    public static final String METADATA = "dx.viewIdState";

    private Dependencies() {}

    /** Empty if the module has none. */
    public static List<Integer> read(IrModule module) {
        for (MetadataNode node : module.metadata(METADATA)) {
            if (node.value(0) instanceof Aggregate words)
                return words.operands().stream()
                        .map(word -> word instanceof ConstantInt number ? (int) number.signed() : 0)
                        .toList();
        }
        return List.of();
    }

    /** As {@code !dx.viewIdState} has it: the numbers of input and output components, then for each input a mask of outputs. */
    public static List<Integer> of(Signatures signatures, List<StageAccess> accesses) {
        int inputs = components(signatures.inputs());
        int outputs = components(signatures.outputs());
        Map<Instruction, BitSet> stores = new HashMap<>();
        BitSet written = new BitSet();
        for (StageAccess store : accesses) {
            if (store.isLoad()) continue;
            BitSet components = componentsOf(store, signatures);
            stores.put(store.call(), components);
            written.or(components);
        }
        List<Integer> state = new ArrayList<>(List.of(inputs, outputs));
        for (int input = 0; input < inputs; input++) {
            int wanted = input;
            List<Instruction> loads = accesses.stream()
                    .filter(load ->
                            load.isLoad() && componentsOf(load, signatures).get(wanted))
                    .map(StageAccess::call)
                    .toList();
            BitSet reached = reached(loads, stores).orElse(written);
            for (int first = 0; first < outputs; first += Integer.SIZE)
                state.add(reached.get(first, first + Integer.SIZE).stream()
                        .map(bit -> 1 << bit)
                        .sum());
        }
        return state;
    }

    /** Empty if that may be any. */
    private static Optional<BitSet> reached(List<Instruction> loads, Map<Instruction, BitSet> stores) {
        BitSet reached = new BitSet();
        Set<Instruction> seen = new HashSet<>(loads);
        for (Deque<Instruction> waiting = new ArrayDeque<>(loads); !waiting.isEmpty(); ) {
            Instruction next = waiting.pop();
            BitSet stored = stores.get(next);
            if (stored != null) reached.or(stored);
            else if (next.type().isVoid()) return Optional.empty();
            next.users().stream().filter(seen::add).forEach(waiting::push);
        }
        return Optional.of(reached);
    }

    private static int components(List<Element> elements) {
        return elements.stream()
                .filter(Element::isPacked)
                .mapToInt(
                        each -> (each.register() + each.rows() - 1) * Packing.COLUMNS + each.column() + each.columns())
                .max()
                .orElse(0);
    }

    private static BitSet componentsOf(StageAccess access, Signatures signatures) {
        Element element = signatures.elementOf(access);
        BitSet components = new BitSet();
        for (int row = 0; element.isPacked() && row < element.rows(); row++) {
            if (access.row().asIndex() < 0 || access.row().asIndex() == row)
                components.set((element.register() + row) * Packing.COLUMNS
                        + element.column()
                        + access.column().asIndex());
        }
        return components;
    }
}
