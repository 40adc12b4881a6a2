package dev.lowerscope.transform.flow;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.transform.DeadCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns stack slots that are only loaded and stored whole into SSA values. */
public final class Promotion {
    private static final String RULE = "promote a stack slot";

    /** What all the slots of a function need to know of it. Finding it out for each would cost the square of its size. */
    private static final class Survey {
        private final Map<Instruction, Integer> places = new HashMap<>();
        private final Map<Block, List<Block>> predecessors = new HashMap<>();

        Survey(Function function) {
            ControlFlow.instructionsInOrder(function).forEach(instruction -> places.put(instruction, places.size()));
            function.blocks().forEach(block -> predecessors.put(block, block.predecessors()));
        }

        int place(Instruction instruction) {
            return requireNonNull(places.get(instruction));
        }

        List<Block> predecessors(Block block) {
            return requireNonNull(predecessors.get(block));
        }
    }

    private final PassContext context;
    private final Survey survey;
    private final Instruction slot;
    private final Type type;
    /** The last store in each block that has one. Stores are kept, and not their values, since those may be replaced. */
    private final Map<Block, Instruction> lastStores = new HashMap<>();

    private final Map<Block, Instruction> phis = new LinkedHashMap<>();
    private final Deque<Instruction> unfilled = new ArrayDeque<>();

    private Promotion(PassContext context, Survey survey, Instruction slot) {
        this.survey = survey;
        this.context = context;
        this.slot = slot;
        this.type = slot.allocation().allocated();
    }

    /** Repeats until none is left, because promoting a slot that holds a pointer can free the slot that it points to. */
    public static void promoteAll(PassContext context, Function function) {
        DeadCode.removeUnreachableBlocks(function);
        for (List<Instruction> slots = promotable(function); !slots.isEmpty(); slots = promotable(function))
            promote(context, function, slots);
    }

    /** The function must have no unreachable block. */
    public static void promote(PassContext context, Function function, List<Instruction> slots) {
        Survey survey = new Survey(function);
        context.forEach(slots, slot -> new Promotion(context, survey, slot).run());
    }

    private static List<Instruction> promotable(Function function) {
        return function.entry().instructions().stream()
                .filter(slot -> slot.is(Opcode.ALLOCA) && slot.operandCount() == 0)
                .filter(slot -> slot.users().stream()
                        .allMatch(user -> DeadCode.isLifetimeMarker(user) || accessesWhole(user, slot)))
                .toList();
    }

    private static boolean accessesWhole(Instruction user, Instruction slot) {
        return (user.is(Opcode.LOAD) || (user.is(Opcode.STORE) && user.operand(0) != slot))
                && user.flags().isEmpty()
                && user.accessedType().equals(slot.allocation().allocated());
    }

    private void run() {
        List<Instruction> exposed = forwardWithinBlocks();
        for (Instruction load : exposed) load.replaceAllUsesWith(valueOnEntry(load.block()));
        while (!unfilled.isEmpty()) {
            Instruction phi = unfilled.pop();
            phi.setOperands(survey.predecessors(phi.block()).stream()
                    .flatMap(from -> Stream.of(valueOnExit(from), from))
                    .toList());
        }
        slot.users().forEach(Instruction::erase);
        slot.erase();
        removeRedundantPhis();
    }

    /** Returns the loads that no store in their own block comes before. */
    private List<Instruction> forwardWithinBlocks() {
        List<Instruction> exposed = new ArrayList<>();
        Map<Block, List<Instruction>> accesses = slot.users().stream()
                .collect(Collectors.groupingBy(
                        Instruction::block, LinkedHashMap::new, Collectors.toCollection(ArrayList::new)));
        accesses.forEach((block, inBlock) -> {
            inBlock.sort(Comparator.comparingInt(survey::place));
            for (Instruction at : inBlock) {
                Instruction store = lastStores.get(block);
                if (at.is(Opcode.STORE)) lastStores.put(block, at);
                else if (at.is(Opcode.LOAD) && store == null) exposed.add(at);
                else if (at.is(Opcode.LOAD) && store != null) at.replaceAllUsesWith(store.operand(0));
            }
        });
        return exposed;
    }

    private Value valueOnExit(Block block) {
        Instruction store = lastStores.get(block);
        return store != null ? store.operand(0) : valueOnEntry(block);
    }

    private Value valueOnEntry(Block block) {
        if (block == block.function().entry()) return Constant.undef(type);
        return phis.computeIfAbsent(block, unused -> {
            Instruction phi = context.before(requireNonNull(block.first()), slot, RULE)
                    .named(slot.derivedName(".0"))
                    .phi(type, List.of());
            unfilled.add(phi);
            return phi;
        });
    }

    /** From the entry on, so that a use is handed over once, and not along a whole chain of phis. */
    private void removeRedundantPhis() {
        Deque<Instruction> waiting = phis.values().stream()
                .sorted(Comparator.comparingInt(phi -> survey.place(phi.block().end())))
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!waiting.isEmpty()) {
            Instruction phi = waiting.pop();
            if (!phi.isPlaced()) continue;
            List<Value> inputs = phi.operands().stream()
                    .filter(input -> input != phi && !(input instanceof Block))
                    .distinct()
                    .toList();
            if (inputs.size() != 1) continue;
            phi.users().stream().filter(user -> user.is(Opcode.PHI)).forEach(waiting::add);
            phi.replaceAllUsesWith(inputs.get(0));
            phi.erase();
        }
        DeadCode.sweep(phis.values());
    }
}
