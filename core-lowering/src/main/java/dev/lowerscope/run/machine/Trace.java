package dev.lowerscope.run.machine;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.ir.constant.FloatMath;
import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.type.BasicType;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.pipeline.Format;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values that the instructions gave in the threads of one wave, visit by visit. */
public final class Trace {
    /** Of one instruction in one thread, and of all. Later visits are only counted. */
    public static final int MOST_VISITS = 1000;

    private static final int MOST_SCALARS = 4_000_000;
    private static final int MOST_SHOWN = 256;
    private static final int FLAGS_IN_GROUP = 4;
    private static final Scalar MORE = new Scalar(BasicType.VOID, 0, "…");

    /** {@code step} is the thread's count of steps after it. Many flags are written as digits, the first lane first. */
    public record Visit(long step, List<Scalar> scalars) {
        @Override
        public String toString() {
            if (scalars.size() < FLAGS_IN_GROUP || !scalars.stream().allMatch(Scalar::isFlag))
                return scalars.stream().map(Scalar::toString).collect(joining(", "));
            return IntStream.range(0, scalars.size())
                    .mapToObj(lane -> (lane > 0 && lane % FLAGS_IN_GROUP == 0 ? " " : "")
                            + (scalars.get(lane).bits() == 0 ? "0" : "1"))
                    .collect(joining());
        }

        /** Where the exact text is longer than that, floats are rounded to as few as three digits, behind a sign that says so. */
        public String fitting(int characters) {
            String exact = toString();
            String text = exact;
            for (int digits = 6; digits >= 3 && text.length() > characters; digits--) {
                MathContext precision = new MathContext(digits);
                String rounded = "≈"
                        + scalars.stream().map(each -> each.rounded(precision)).collect(joining(", "));
                if (rounded.length() < exact.length()) text = rounded;
            }
            return text;
        }
    }

    /** {@code name} says what a pointer or a handle stands for, and is the text of anything else that its bits don't give. */
    public record Scalar(Type type, long bits, @Nullable String name) {
        private boolean isFlag() {
            return name == null && type.bits() == 1;
        }

        private String rounded(MathContext precision) {
            double value = name == null && type instanceof FloatType real ? FloatMath.value(real, bits) : Double.NaN;
            if (!Double.isFinite(value) || value == 0) return toString();
            return Double.toString(new BigDecimal(value).round(precision).doubleValue())
                    .replace('E', 'e');
        }

        @Override
        public String toString() {
            if (name != null) return name;
            if (type instanceof FloatType real) return Format.show(real, bits);
            return type.bits() == 1
                    ? Boolean.toString(bits != 0)
                    : Long.toString(IntegerMath.signed(bits, (int) type.bits()));
        }
    }

    /** All that one instruction gave in one thread. */
    public static final class Visits {
        public final Site site;
        private final List<Visit> kept = new ArrayList<>();
        private long count;

        private Visits(Site site) {
            this.site = site;
        }

        public List<Visit> kept() {
            return kept;
        }

        /** How many of those that are kept came before a step. */
        public int keptBefore(long step) {
            return (int) kept.stream().takeWhile(visit -> visit.step() < step).count();
        }

        public long count() {
            return count;
        }
    }

    /** One thread's part. */
    public final class Lane {
        private final Map<Integer, Visits> byOrdinal = new HashMap<>();

        public Collection<Visits> all() {
            return byOrdinal.values();
        }

        public Optional<Visits> of(int ordinal) {
            return Optional.ofNullable(byOrdinal.get(ordinal));
        }

        void record(Frame frame, List<Code.Probe> probes, long step) {
            for (Code.Probe probe : probes) {
                Visits visits = byOrdinal.computeIfAbsent(probe.site().ordinal(), unused -> new Visits(probe.site()));
                if (visits.count++ >= MOST_VISITS || (scalars > MOST_SCALARS && visits.count > 1)) continue;
                List<Reg> leaves = leavesOf.computeIfAbsent(
                        probe.value(),
                        value -> value.leaves().stream().limit(MOST_SHOWN + 1).toList());
                scalars += leaves.size();
                Stream<Scalar> shown = leaves.stream().limit(MOST_SHOWN).map(leaf -> scalar(frame, leaf));
                visits.kept.add(new Visit(
                        step, (leaves.size() > MOST_SHOWN ? Stream.concat(shown, Stream.of(MORE)) : shown).toList()));
            }
        }
    }

    private final Map<ThreadId, Lane> lanes = new LinkedHashMap<>();
    private final IdentityHashMap<Reg, List<Reg>> leavesOf = new IdentityHashMap<>();
    private long scalars;

    Lane follow(ThreadId thread) {
        return lanes.computeIfAbsent(thread, unused -> new Lane());
    }

    /** In the order of the wave. */
    public Map<ThreadId, Lane> lanes() {
        return lanes;
    }

    private static Scalar scalar(Frame frame, Reg leaf) {
        long bits = frame.values[leaf.slot(0)];
        String name = null;
        if (frame.poisonOf(leaf) != 0) name = "poison";
        else if (leaf.type().bits() == 0)
            name = leaf.type().isPointer() && bits >> 32 > 0
                    ? frame.machine().memory.describe(bits)
                    : bits == 0 ? "null" : frame.machine().resources.describe(bits);
        else if (leaf.size() > 1)
            name = IntegerMath.signed(frame.wide(leaf), leaf.width()).toString();
        return new Scalar(leaf.type(), bits, name);
    }
}
