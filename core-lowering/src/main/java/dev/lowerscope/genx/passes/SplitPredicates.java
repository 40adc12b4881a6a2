package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.genx.platform.Platform;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** The pieces that legalization made of each predicate. One of more than 32 lanes exists only as these. */
final class SplitPredicates {
    private final Map<Value, NavigableMap<Integer, Value>> pieces = new HashMap<>();

    void add(Value whole, NavigableMap<Integer, Value> byFirstLane) {
        pieces.put(whole, byFirstLane);
    }

    /** How many lanes from {@code start} on lie in one register. */
    int lanesTogether(Value flags, int start) {
        Map.Entry<Integer, Value> piece = pieceAt(flags, start);
        if (piece == null || flags.lanes() <= Platform.MOST_LANES) return Integer.MAX_VALUE;
        return piece.getKey() + piece.getValue().lanes() - start;
    }

    Value read(IrBuilder b, Value flags, int start, int lanes) {
        Map.Entry<Integer, Value> piece = pieceAt(flags, start);
        boolean exact =
                piece != null && piece.getKey() == start && piece.getValue().lanes() == lanes;
        // A register of an odd size would have pieces at places where no instruction can start.
        if (piece == null
                || Elements.isExecutionSize(flags.lanes())
                || (!exact && flags.lanes() <= Platform.MOST_LANES)) return Calls.readPredicate(b, flags, start, lanes);
        return Calls.readPredicate(b, piece.getValue(), start - piece.getKey(), lanes);
    }

    private Map.@Nullable Entry<Integer, Value> pieceAt(Value flags, int lane) {
        NavigableMap<Integer, Value> byFirstLane = pieces.get(flags);
        return byFirstLane == null ? null : byFirstLane.floorEntry(lane);
    }
}
