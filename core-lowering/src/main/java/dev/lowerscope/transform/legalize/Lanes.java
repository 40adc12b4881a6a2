package dev.lowerscope.transform.legalize;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Argument;
import dev.lowerscope.ir.Block;
import dev.lowerscope.ir.Constant;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.pass.PassContext;
import dev.lowerscope.source.Rejection;
import dev.lowerscope.transform.Members;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Finds the lanes of vectors for the {@link Scalarizer}, making each extraction once and only when it is asked for. */
final class Lanes {
    static final String RULE = "take a lane";

    private final PassContext context;
    private final Set<Block> reachable;
    private final Map<Value, @Nullable Value[]> known = new HashMap<>();

    Lanes(PassContext context, Set<Block> reachable) {
        this.context = context;
        this.reachable = reachable;
    }

    /** The lanes of an operand. A scalar operand is the same in every lane. */
    IntFunction<Value> of(Value vector, Instruction user) {
        if (!vector.type().isVector()) return lane -> vector;
        if (vector instanceof Instruction definition && !reachable.contains(definition.block())) {
            return lane -> Constant.poison(vector.scalarType());
        }
        @Nullable Value[] split = known.get(vector);
        if (split != null && !Arrays.asList(split).contains(null)) return lane -> requireNonNull(split[lane]);
        IrBuilder builder = builderAfter(vector, user);
        if (vector instanceof Constant) return lane -> builder.extractElement(vector, lane);
        @Nullable Value[] lanes = known.computeIfAbsent(vector, unused -> new Value[vector.lanes()]);
        return lane -> {
            Value value = lanes[lane];
            if (value == null)
                value = Members.insertedLane(
                        vector,
                        lane,
                        // A vector further up may be split later, and must then know of this extraction.
                        source -> source != vector && source instanceof Instruction
                                ? of(source, user).apply(lane)
                                : builder.named(source.derivedName("") + ".i" + lane)
                                        .extractElement(source, lane));
            lanes[lane] = value;
            return value;
        };
    }

    /** Extractions stand right after the definition, so that they dominate every use. */
    private IrBuilder builderAfter(Value vector, Instruction user) {
        if (!(vector instanceof Instruction definition)) {
            return context.before(
                    vector instanceof Argument ? user.function().entry().afterPhis() : user, user, RULE);
        }
        Instruction next = definition.next();
        if (next == null) throw Rejection.unsupported("cannot split the vector that an invoke returns");
        return context.before(definition.is(Opcode.PHI) ? definition.block().afterPhis() : next, definition, RULE);
    }

    /** Records the real lanes of a vector. A phi further up may have extracted some already; those are replaced. */
    void define(Instruction vector, List<Value> lanes, List<Instruction> obsolete) {
        @Nullable Value[] early = known.put(vector, lanes.toArray(Value[]::new));
        for (int i = 0; early != null && i < early.length; i++) {
            if (early[i] instanceof Instruction extraction
                    && extraction.is(Opcode.EXTRACTELEMENT)
                    && extraction.operand(0) == vector) {
                if (lanes.get(i) instanceof Instruction lane
                        && lane.origin().span().equals(vector.span())) lane.takeName(extraction);
                extraction.replaceAllUsesWith(lanes.get(i));
                obsolete.add(extraction);
            }
        }
    }
}
