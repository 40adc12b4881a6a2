package dev.lowerscope.genx.passes;

import dev.lowerscope.genx.bale.Calls;
import dev.lowerscope.genx.bale.GenxContext;
import dev.lowerscope.genx.bale.Region;
import dev.lowerscope.genx.platform.Constants;
import dev.lowerscope.genx.platform.Elements;
import dev.lowerscope.ir.Function;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrBuilder;
import dev.lowerscope.ir.Opcode;
import dev.lowerscope.ir.Value;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The pass {@code genx-region-collapsing}: an operand has one region, so a region of a region would cost a move. */
public record RegionCollapsing(GenxContext context) {
    /** How many writes a read looks past. It keeps the time linear in a long chain of them. */
    private static final int LOOK_BACK = 4;

    public static void run(GenxContext context, Function function) {
        context.rewrite(function, new RegionCollapsing(context)::collapse);
    }

    private void collapse(Instruction at) {
        if (Region.isRead(at)) {
            if (Region.of(at).index() == null) collapseRead(at, Region.of(at));
        } else if (isUnmaskedWrite(at) && Region.of(at).isAllOf(at.type())) {
            context.replace(at, "the region is the whole vector", b -> b.bitcast(at.operand(1), at.type()));
        } else if (isDataCast(at) && at.operand(0) instanceof Instruction inner && isDataCast(inner)) {
            context.replace(at, "a cast of a cast", b -> b.bitcast(inner.operand(0), at.type()));
        }
    }

    private static boolean isDataCast(Instruction at) {
        return at.is(Opcode.BITCAST) && at.scalarBits() > 1 && at.operand(0).scalarBits() > 1;
    }

    private static boolean isUnmaskedWrite(Instruction at) {
        return Region.isWrite(at)
                && Constants.isSplatOf(at.operand(7), -1)
                && Region.of(at).index() == null;
    }

    private void collapseRead(Instruction read, Region region) {
        Value vector = read.operand(0);
        if (region.isAllOf(vector.type()) || Constants.isPlain(vector)) {
            context.replace(read, "nothing is left to choose", b -> Calls.read(b, vector, region, read.type()));
        } else if (vector instanceof Instruction producer && !forward(read, region.elements(), producer)) {
            compose(read, region.elements(), producer);
        }
    }

    // rdregion(wrregion(old, part)) → rdregion(part), if it reads only what was written
    private boolean forward(Instruction read, int[] elements, Instruction producer) {
        Value vector = producer;
        for (int step = 0; step < LOOK_BACK && vector instanceof Instruction write; step++) {
            context.requireWellFormed(write);
            if (!isUnmaskedWrite(write)) break;
            Map<Integer, Integer> laneOf = new HashMap<>();
            int[] written = Region.of(write).elements();
            for (int lane = 0; lane < written.length; lane++) laneOf.put(written[lane], lane);
            int[] lanes = Arrays.stream(elements)
                    .map(element -> laneOf.getOrDefault(element, -1))
                    .toArray();
            if (Arrays.stream(lanes).allMatch(lane -> lane >= 0))
                return replace(read, "read what was written", b -> write.operand(1), lanes);
            if (Arrays.stream(lanes).anyMatch(lane -> lane >= 0)) break;
            vector = write.operand(0);
        }
        return false;
    }

    // rdregion(rdregion(x)) → rdregion(x), also through a cast to narrower elements
    private void compose(Instruction read, int[] elements, Instruction producer) {
        Value under = isDataCast(producer) ? producer.operand(0) : producer;
        if (!(under instanceof Instruction inner) || !Region.isRead(inner)) return;
        context.requireWellFormed(inner);
        int ratio = Elements.bytes(inner.type()) / Elements.bytes(read.type());
        if (ratio == 0 || Region.of(inner).index() != null) return;
        int[] outer = Region.of(inner).elements();
        Type narrow = new VectorType(read.scalarType(), inner.operand(0).lanes() * ratio);
        int[] composed = new int[elements.length];
        Arrays.setAll(composed, lane -> outer[elements[lane] / ratio] * ratio + elements[lane] % ratio);
        replace(read, "a region of a region", b -> b.bitcast(inner.operand(0), narrow), composed);
    }

    private boolean replace(
            Instruction read, String rule, java.util.function.Function<IrBuilder, Value> vector, int[] elements) {
        Optional<Region> region = Region.covering(read.type(), elements);
        region.ifPresent(found -> context.replace(read, rule, b -> Calls.read(b, vector.apply(b), found, read.type())));
        return region.isPresent();
    }
}
