package dev.lowerscope.run.code;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.analysis.ControlFlow;
import dev.lowerscope.ir.Reachability;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.run.machine.Code;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.source.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The blocks of a function in reverse postorder, and its loops, whose rounds are counted so that the scheduler can tell which threads
 * are together.
 *
 * @param <B> a block of any notation
 */
public final class Rounds<B> {
    private static final int DEEPEST = 1024;

    private final Coder code;
    private final java.util.function.Function<B, List<B>> successors;
    private final Map<B, Integer> positions = new LinkedHashMap<>();
    private final Map<B, List<B>> predecessors = new HashMap<>();
    private final Map<B, Set<B>> bodies = new LinkedHashMap<>();
    private final Map<B, Integer> depths = new HashMap<>();
    private final Map<B, List<Code.Loop>> around = new HashMap<>();

    /** For each loop, the counters of those right inside it, which start anew in each of its rounds. */
    private final Map<Code.Loop, List<Integer>> inner = new HashMap<>();

    public Rounds(Coder code, B entry, java.util.function.Function<B, List<B>> successors) {
        this.code = code;
        this.successors = successors;
        for (B block : ControlFlow.reversePostOrder(entry, successors)) positions.put(block, positions.size());
        positions
                .keySet()
                .forEach(block -> successors
                        .apply(block)
                        .forEach(next -> predecessors
                                .computeIfAbsent(next, unused -> new ArrayList<>())
                                .add(block)));
        // Inner loops first, so that too many levels are noticed before the large bodies are walked.
        List<B> backwards = new ArrayList<>(positions.keySet());
        Collections.reverse(backwards);
        for (B header : backwards) {
            for (B from : predecessors.getOrDefault(header, List.of())) {
                if (position(from) >= position(header)) keepInLoop(header, from);
            }
        }
    }

    private int position(B block) {
        return requireNonNull(positions.get(block));
    }

    public Set<B> blocks() {
        return positions.keySet();
    }

    /** Counts a block, and all that lead to it from the header, as part of the header's loop. Call it before the first {@link #enter}. */
    public void keepInLoop(B header, B block) {
        if (!positions.containsKey(header) || positions.getOrDefault(block, -1) < position(header)) return;
        Set<B> body = bodies.computeIfAbsent(header, unused -> new HashSet<>(List.of(header)));
        Reachability.extend(body, List.of(block), each -> {
            if (depths.merge(each, 1, Integer::sum) > DEEPEST)
                throw new Rejection(
                        Kind.LIMIT,
                        "cannot run loops that are nested more than " + Words.count(DEEPEST, "level") + " deep");
            return predecessors.getOrDefault(each, List.of()).stream()
                    .filter(from -> position(from) > position(header))
                    .toList();
        });
    }

    /** Counts all that a structured loop reaches before its merge block as part of it. */
    public void keepUntil(B header, B merge) {
        Reachability.from(
                        List.of(header),
                        block -> successors.apply(block).stream()
                                .filter(next -> !next.equals(merge))
                                .toList())
                .forEach(block -> keepInLoop(header, block));
    }

    private void numberLoops() {
        for (B header : positions.keySet()) {
            if (!bodies.containsKey(header)) continue;
            Code.Loop loop =
                    new Code.Loop(position(header), code.fresh(IntType.I64).slot(0));
            List<Code.Loop> outer = around.getOrDefault(header, List.of());
            if (!outer.isEmpty())
                inner.computeIfAbsent(outer.get(outer.size() - 1), unused -> new ArrayList<>())
                        .add(loop.counter());
            bodies.get(header)
                    .forEach(block -> around.computeIfAbsent(block, unused -> new ArrayList<>())
                            .add(loop));
        }
    }

    /** What follows in a block is in only the loops around another block, as a call is whose convergence token is made there. */
    public void narrow(B block, B other) {
        code.nest(new Code.Nesting(position(block), around.getOrDefault(other, List.of())));
    }

    /** To be called at the start of each block's code, in order. */
    public void enter(B block) {
        if (position(block) == 0) numberLoops();
        List<Code.Loop> loops = around.getOrDefault(block, List.of());
        code.nest(new Code.Nesting(position(block), loops));
        if (!bodies.containsKey(block)) return;
        Code.Loop own = loops.get(loops.size() - 1);
        int[] restarted = inner.getOrDefault(own, List.of()).stream()
                .mapToInt(Integer::intValue)
                .toArray();
        int counter = own.counter();
        code.emit(f -> {
            f.values[counter]++;
            for (int each : restarted) f.values[each] = 0;
        });
    }
}
