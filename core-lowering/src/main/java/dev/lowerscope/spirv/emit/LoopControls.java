package dev.lowerscope.spirv.emit;

import dev.lowerscope.analysis.Loops;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Reachability;
import dev.lowerscope.ir.metadata.Metadata;
import dev.lowerscope.ir.metadata.MetadataNode;
import dev.lowerscope.spirv.module.Operand;
import dev.lowerscope.spirv.table.Entry;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.spirv.table.Spv;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Turns the hints of {@code !llvm.loop} into a {@code LoopControl}, and in a kernel finds the blocks that an {@code OpLoopMerge} must name. */
final class LoopControls {
    private static final List<Set<String>> EXCLUSIVE = List.of(
            Set.of("Unroll", "DontUnroll"),
            Set.of("PartialCount", "DontUnroll"),
            Set.of("DependencyInfinite", "DependencyLength"));

    private final FunctionBody body;
    private final Map<Block, List<Instruction>> latches = new HashMap<>();
    private final Set<Block> merges = new HashSet<>();

    LoopControls(FunctionBody body, Function function) {
        this.body = body;
        if (!body.out.isShader()) latches.putAll(Loops.hinted(function));
    }

    /** The mask, and then its parameters. */
    static List<Operand> operands(Assembler out, Instruction carrier) {
        SortedMap<Entry, Long> chosen = new TreeMap<>(Comparator.comparingLong(Entry::number));
        MetadataNode loop = Metadata.Attachment.find(carrier.attachments(), Loops.HINTS);
        for (MetadataNode hint : loop == null ? List.<MetadataNode>of() : loop.nodes()) {
            String name = hint.text(0).equals("llvm.loop.unroll.count") && hint.number(1, 0) == 1
                    ? "llvm.loop.unroll.disable"
                    : hint.text(0);
            Entry entry = out.grammar().section("LoopControl").standingFor(name);
            if (entry == null) {
                if (!name.isEmpty() && !name.equals("llvm.loop.mustprogress"))
                    out.drop(name, Environment.NOTHING_LIKE_IT);
            } else if (chosen.keySet().stream()
                    .anyMatch(
                            other -> !other.equals(entry) && EXCLUSIVE.contains(Set.of(other.name(), entry.name())))) {
                out.drop(name, "it contradicts another hint");
            } else if (out.takesHint(entry, name)) {
                chosen.put(entry, hint.number(1, 0));
            }
        }
        List<Operand> operands = new ArrayList<>(List.of(
                chosen.isEmpty()
                        ? out.enumerant("LoopControl", "None")
                        : new Operand.Named(List.copyOf(chosen.keySet()))));
        chosen.forEach((entry, value) -> entry.parameters().forEach(unused -> operands.add(Operand.literal(value))));
        return operands;
    }

    /** To be called just before the block's branch is emitted. */
    void declare(Block header) {
        List<Instruction> back = latches.get(header);
        if (back == null) return;
        Assembler out = body.out;
        List<Operand> control = operands(out, back.get(0));
        if (((Operand.Named) control.get(0)).number() == 0) return;
        Block latch = back.get(0).block();
        Optional<Block> merge = back.size() == 1 && header.end().is(Opcode.BR)
                ? exits(header, latch).filter(merges::add).findFirst()
                : Optional.empty();
        if (merge.isPresent())
            body.emit(Spv.OpLoopMerge, null, Operand.concat(List.of(body.of(merge.get()), body.of(latch)), control));
        else if (out.takesHint(out.grammar().op(Spv.OpLoopControlINTEL), "the hints of a loop without a merge block"))
            body.emit(
                    Spv.OpLoopControlINTEL,
                    null,
                    control.stream()
                            .map(operand ->
                                    operand instanceof Operand.Named mask ? Operand.literal(mask.number()) : operand)
                            .toList());
    }

    private static Stream<Block> exits(Block header, Block latch) {
        Set<Block> inside = new LinkedHashSet<>(List.of(header));
        Reachability.extend(inside, List.of(latch), Block::predecessors);
        return inside.stream().flatMap(block -> block.successors().stream()).filter(block -> !inside.contains(block));
    }
}
