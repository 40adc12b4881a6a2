package dev.lowerscope.transform.legalize;

import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Finds the {@code insertvalue} that last wrote to a member, without a walk past all those that wrote to others. */
final class Insertions {
    /** Insertions that each build on the one before: for each member, those into it by their place in the run. */
    private static final class Run {
        private final Value base;
        private final Map<Integer, NavigableMap<Integer, Instruction>> byMember = new HashMap<>();
        private int length;

        private Run(Value base) {
            this.base = base;
        }
    }

    private record Place(Run run, int index) {}

    private final Map<Value, Place> places = new HashMap<>();

    /** {@code inOrder} has each instruction after those that it uses. */
    Insertions(List<Instruction> inOrder) {
        for (Instruction insertion : inOrder) {
            if (!insertion.is(Opcode.INSERTVALUE)) continue;
            Place under = places.get(insertion.operand(0));
            Run run = under != null && under.index == under.run.length - 1 ? under.run : new Run(insertion.operand(0));
            run.byMember
                    .computeIfAbsent(insertion.path().get(0), unused -> new TreeMap<>())
                    .put(run.length, insertion);
            places.put(insertion, new Place(run, run.length++));
        }
    }

    /** The aggregate without the last insertions into its other members. */
    Value latestInto(Value aggregate, int member) {
        Value source = aggregate;
        for (Place place = places.get(source); place != null; place = places.get(source)) {
            NavigableMap<Integer, Instruction> into = place.run.byMember.get(member);
            Map.Entry<Integer, Instruction> found = into == null ? null : into.floorEntry(place.index);
            if (found != null) return found.getValue();
            source = place.run.base;
        }
        return source;
    }
}
