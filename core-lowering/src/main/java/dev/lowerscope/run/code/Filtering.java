package dev.lowerscope.run.code;

import dev.lowerscope.ir.constant.FloatMath;
import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.machine.Frame;
import dev.lowerscope.run.machine.Poison;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.Resource;
import dev.lowerscope.run.machine.Resources;
import dev.lowerscope.run.pipeline.Extent;
import dev.lowerscope.run.pipeline.ResourceKind;
import dev.lowerscope.run.pipeline.Sampler;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Does a {@link Lookup} in one thread, by the formulas of Vulkan's specification, with exact weights. */
final class Filtering {
    private final Frame frame;
    private final Lookup lookup;
    private final Resource texture;
    private final Resource samplerResource;
    private final Sampler sampler;
    private final ResourceKind kind;
    private int poison;

    /** A texel and its weight. The border is -1. */
    private record Tap(long texel, double share) {}

    Filtering(Frame frame, Lookup lookup) {
        this.frame = frame;
        this.lookup = lookup;
        Resources resources = frame.machine().resources;
        texture = resources.of(frame.decisive(lookup.texture.slot(0), "a texture"));
        samplerResource = resources.of(frame.decisive(lookup.sampler.slot(0), "a sampler"));
        sampler = samplerResource.sampler();
        kind = texture.kind();
        texture.texel(0, 0, 0, 0);
    }

    /** An operand that is missing or undefined is 0. */
    private double number(@Nullable Reg operand, int lane) {
        if (operand == null || lane >= operand.size()) return 0;
        int slot = operand.slot(lane);
        if (frame.poison[slot] == Poison.CONSTANT) return 0;
        poison = Math.max(poison, frame.poison[slot]);
        long bits = frame.values[slot];
        return operand.scalar() instanceof FloatType format
                ? FloatMath.value(format, bits)
                : (double) IntegerMath.signed(bits, operand.width());
    }

    private double[] vector(@Nullable Reg operand) {
        return IntStream.range(0, 3)
                .mapToDouble(axis -> axis < kind.dimensions ? number(operand, axis) : 0)
                .toArray();
    }

    /** Before it is clamped. */
    double level() {
        double bias = sampler.lodBias() + number(lookup.bias, 0);
        if (lookup.gradientX == null) return number(lookup.level, 0) + bias;
        return Math.log(Math.max(footprint(lookup.gradientX), footprint(lookup.gradientY))) / Math.log(2) + bias;
    }

    double clampedLevel() {
        double least = Math.max(sampler.minLod(), number(lookup.leastLevel, 0));
        return Math.min(Math.max(Math.max(level(), least), 0), Math.min(sampler.maxLod(), texture.extent.levels() - 1));
    }

    /** The length in texels of a step from one pixel to the next. */
    private double footprint(@Nullable Reg gradient) {
        double[] step = vector(gradient);
        Extent size = texture.extent;
        if (kind.isCube()) {
            double[] direction = vector(lookup.coordinates);
            int face = CubeFaces.of(direction);
            double[] from = CubeFaces.project(face, direction);
            double[] to = CubeFaces.project(
                    face, new double[] {direction[0] + step[0], direction[1] + step[1], direction[2] + step[2]});
            return Math.hypot(to[0] - from[0], to[1] - from[1]) * size.width();
        }
        return Math.hypot(Math.hypot(step[0] * size.width(), step[1] * size.height()), step[2] * size.depth());
    }

    int poison() {
        return poison;
    }

    /** Sets the four lanes of the result. */
    void sample(Reg result) {
        boolean gathers = lookup.gathered != null;
        double level = gathers ? 0 : clampedLevel();
        boolean magnifies = Math.max(level(), sampler.minLod()) <= 0;
        boolean linear = gathers
                || (result.scalar().isFloat() && (magnifies ? sampler.mag() : sampler.min()) == Sampler.Filter.LINEAR);
        List<Tap> taps = new ArrayList<>();
        double beyond = level - Math.floor(level);
        if (sampler.mip() == Sampler.Filter.LINEAR
                && beyond > 0
                && result.scalar().isFloat()) {
            addTaps(taps, (int) level, linear, 1 - beyond);
            addTaps(taps, (int) level + 1, linear, beyond);
        } else {
            addTaps(taps, (int) Math.ceil(level + 0.5) - 1, linear, 1);
        }
        long[] lanes = IntStream.range(0, 4)
                .mapToLong(lane -> lane(result.scalar(), lane, taps))
                .toArray();
        for (int lane = 0; lane < 4; lane++) frame.set(result.slot(lane), lanes[lane], poison);
    }

    private void addTaps(List<Tap> taps, int level, boolean linear, double weight) {
        Extent size = texture.level(level);
        double[] at = vector(lookup.coordinates);
        int face = kind.isCube() ? CubeFaces.of(at) : 0;
        if (kind.isCube()) at = CubeFaces.project(face, at);
        int axes = kind.isCube() ? 2 : kind.dimensions;
        int[] lengths = {size.width(), size.height(), size.depth()};
        int faces = kind.isCube() ? 6 : 1;
        long layer = kind.isLayered()
                ? (long) Math.max(
                        0, Math.min(size.depth() / faces - 1, Math.rint(number(lookup.coordinates, kind.dimensions))))
                : 0;
        long[] first = new long[3];
        double[] weights = new double[3];
        for (int axis = 0; axis < axes; axis++) {
            double scaled = at[axis] * (samplerResource.isUnnormalized() ? 1 : lengths[axis])
                    + number(lookup.offset, axis)
                    - (linear ? 0.5 : 0);
            first[axis] = (long) Math.floor(scaled);
            weights[axis] = linear ? scaled - Math.floor(scaled) : 0;
        }
        for (int corner = 0; corner < (linear ? 1 << axes : 1); corner++) {
            long[] place = first.clone();
            double share = weight;
            for (int axis = 0; axis < axes; axis++) {
                place[axis] += corner >> axis & 1;
                share *= (corner >> axis & 1) == 0 ? 1 - weights[axis] : weights[axis];
            }
            taps.add(new Tap(
                    kind.isCube()
                            ? onCube(level, layer, face, place, size.width())
                            : wrapped(level, layer, place, lengths),
                    share));
        }
    }

    private long lane(Type component, int lane, List<Tap> taps) {
        // A gather goes counter-clockwise from the lower left.
        if (lookup.gathered != null)
            return read(
                    taps.get(new int[] {2, 3, 1, 0}[lane] % taps.size()).texel(),
                    (int) number(lookup.gathered, 0),
                    component);
        if (taps.size() == 1 || !(component instanceof FloatType format))
            return read(taps.get(0).texel(), lane, component);
        Sampler.Reduction reduction = sampler.reduction();
        double joined = reduction == Sampler.Reduction.AVERAGE
                ? 0
                : reduction == Sampler.Reduction.MINIMUM ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        for (Tap tap : taps) {
            if (tap.share() == 0) continue;
            double value = FloatMath.value(format, read(tap.texel(), lane, component));
            joined = switch (reduction) {
                case AVERAGE -> joined + tap.share() * value;
                case MINIMUM -> Math.min(joined, value);
                case MAXIMUM -> Math.max(joined, value);
            };
        }
        return FloatMath.nearest(format, joined);
    }

    private long read(long texel, int channel, Type component) {
        frame.loaded = 0;
        int wanted = lookup.reference == null ? channel : 0;
        long bits = texel >= 0
                ? texture.read(frame, texel, wanted, component)
                : sampler.border().isOne(wanted) ? one(component) : 0;
        poison = Math.max(poison, frame.loaded);
        if (lookup.reference == null || !(component instanceof FloatType format)) return bits;
        return FloatMath.nearest(
                format,
                FloatMath.compare(
                                sampler.comparison().condition,
                                number(lookup.reference, 0),
                                FloatMath.value(format, bits))
                        ? 1
                        : 0);
    }

    private static long one(Type component) {
        return component instanceof FloatType format ? FloatMath.nearest(format, 1) : 1;
    }

    private long wrapped(int level, long layer, long[] place, int[] lengths) {
        for (int axis = 0; axis < kind.dimensions; axis++) {
            long length = lengths[axis];
            long at = place[axis];
            long mirrored = at < 0 ? -1 - at : at;
            place[axis] = switch (sampler.addresses().get(axis)) {
                case REPEAT -> Math.floorMod(at, length);
                case MIRROR -> Math.min(mirrored % (2 * length), 2 * length - 1 - mirrored % (2 * length));
                case CLAMP -> Math.max(0, Math.min(length - 1, at));
                case MIRROR_ONCE -> Math.min(length - 1, mirrored);
                case BORDER -> at;
            };
        }
        if (kind.isLayered()) place[kind.dimensions] = layer;
        return texture.texel(level, place[0], place[1], place[2]);
    }

    /** A texel beyond the edge of a face is taken from the face next to it. */
    private long onCube(int level, long cube, int face, long[] place, int length) {
        double[] direction = CubeFaces.direction(face, (place[0] + 0.5) / length, (place[1] + 0.5) / length);
        int actual = CubeFaces.of(direction);
        double[] at = CubeFaces.project(actual, direction);
        DoubleUnaryOperator index = fraction -> Math.max(0, Math.min(length - 1, Math.floor(fraction * length)));
        return texture.texel(
                level, (long) index.applyAsDouble(at[0]), (long) index.applyAsDouble(at[1]), 6 * cube + actual);
    }
}
