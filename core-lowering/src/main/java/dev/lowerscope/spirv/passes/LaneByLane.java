package dev.lowerscope.spirv.passes;

import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.spirv.calls.Legality;
import dev.lowerscope.spirv.table.Environment;
import dev.lowerscope.transform.Members;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Splits an operation at once where a later split would part it from its decorations. */
final class LaneByLane {
    private LaneByLane() {}

    /** Builds the operation whole or, where SPIR-V lacks one of its vector types, for each lane. */
    static Value where(
            IrBuilder builder,
            Environment environment,
            Type type,
            List<Value> inputs,
            BiFunction<Type, List<Value>, Value> build) {
        if (!Legality.mustSplit(type, environment)
                && inputs.stream().noneMatch(input -> Legality.mustSplit(input.type(), environment)))
            return build.apply(type, inputs);
        List<Value> lanes = new ArrayList<>();
        for (int i = 0; i < type.lanes(); i++) {
            int lane = i;
            lanes.add(build.apply(
                    type.scalar(),
                    inputs.stream()
                            .map(input -> Members.lane(builder, input, lane))
                            .toList()));
        }
        return builder.gather(type, lanes);
    }
}
