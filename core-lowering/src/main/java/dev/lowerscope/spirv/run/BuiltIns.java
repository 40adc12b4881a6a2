package dev.lowerscope.spirv.run;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.ir.Condition;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.run.code.Coder;
import dev.lowerscope.run.code.ThreadQuery;
import dev.lowerscope.run.machine.Code;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.Variable;
import dev.lowerscope.source.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The built-in variables that tell a thread its place, by their names in SPIR-V. */
final class BuiltIns {
    private static final Map<String, String> QUERIES = Words.pairs(
            "GlobalInvocationId=GLOBAL_ID LocalInvocationId=LOCAL_ID WorkgroupId=GROUP_ID GlobalSize=GLOBAL_SIZE WorkgroupSize=GROUP_SIZE EnqueuedWorkgroupSize=GROUP_SIZE NumWorkgroups=GROUP_COUNT GlobalOffset=OFFSET WorkDim=DIMENSIONS GlobalLinearId=GLOBAL_INDEX LocalInvocationIndex=LOCAL_INDEX SubgroupLocalInvocationId=LANE SubgroupId=WAVE_ID NumSubgroups=WAVE_COUNT NumEnqueuedSubgroups=WAVE_COUNT SubgroupMaxSize=WAVE_WIDTH SubgroupSize=WAVE_THREADS");
    private static final Pattern MASK = Pattern.compile("Subgroup(Eq|Ge|Gt|Le|Lt)Mask(?:KHR)?");

    private final Map<List<Object>, Variable> variables = new HashMap<>();

    /** {@code axis} is null for all of them. Null if the variable is none of these. */
    static @Nullable Reg read(Coder code, String name, Type type, @Nullable Reg axis) {
        Matcher mask = MASK.matcher(name);
        if (mask.matches()) return mask(code, mask.group(1), type);
        if (!QUERIES.containsKey(name)) return null;
        // In a shader, a subgroup has its full size even if the group does not fill it.
        ThreadQuery query = name.equals("SubgroupSize") && code.rules().api().relaxed()
                ? ThreadQuery.WAVE_WIDTH
                : ThreadQuery.valueOf(QUERIES.get(name));
        return axis == null ? query.read(code, type) : query.along(code, type, axis);
    }

    private static Reg mask(Coder code, String relation, Type type) {
        Condition condition = Condition.valueOf((relation.equals("Eq") ? "" : "U") + relation.toUpperCase(Locale.ROOT));
        Reg lanes = code.constant(
                new VectorType(IntType.I32, (int) type.bits()),
                LongStream.range(0, type.bits()).toArray());
        Reg there = code.icmp(Condition.ULT, lanes, ThreadQuery.WAVE_WIDTH.read(code, IntType.I32));
        return code.bitcast(code.and(there, code.icmp(condition, lanes, code.laneIndex())), type);
    }

    /** The address of the thread's copy. Null if the variable is none of these. */
    @Nullable
    Reg address(Coder code, String name, Layout layout) {
        if (!QUERIES.containsKey(name) && !MASK.matcher(name).matches()) return null;
        Variable variable = variables.computeIfAbsent(List.of(name, layout), unused -> {
            Code fill = Coder.initializer(
                    code.rules().api(),
                    (first, address) ->
                            first.store(layout, address, requireNonNull(read(first, name, layout.type(), null))));
            return new Variable(name, layout.size(), Variable.Owner.THREAD, true, () -> fill);
        });
        return code.addressOf(PointerType.PTR, variable);
    }
}
