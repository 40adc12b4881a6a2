package dev.lowerscope.run.code;

import dev.lowerscope.ir.constant.FloatMath;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.PointerType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.ir.type.VectorType;
import dev.lowerscope.run.machine.Arrangement;
import dev.lowerscope.run.machine.Declaration;
import dev.lowerscope.run.machine.Frame;
import dev.lowerscope.run.machine.Layout;
import dev.lowerscope.run.machine.Poison;
import dev.lowerscope.run.machine.Reg;
import dev.lowerscope.run.machine.Region;
import dev.lowerscope.run.machine.Resource;
import dev.lowerscope.run.pipeline.Extent;
import dev.lowerscope.run.pipeline.Grid;
import dev.lowerscope.run.pipeline.ResourceKind;
import dev.lowerscope.source.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Handles, and what shaders and kernels do with buffers and textures through them. */
public interface ResourceOps extends MemoryOps, WaveOps {
    /** An element of a buffer lies no further than this from its start, so that its address stays in its own region. */
    long FARTHEST = 1L << 34;

    static Resource resource(Frame frame, Reg handle) {
        return frame.machine().resources.of(frame.decisive(handle.slot(0), "a resource"));
    }

    default Reg handle(Type type, Declaration declaration, Reg index) {
        return query(
                type,
                f -> f.machine()
                        .resources
                        .bound(declaration, f.decisive(index.slot(0), "a resource"))
                        .handle());
    }

    /** The address of an element of what a view makes of a resource. The index has no sign. */
    default Reg element(
            Type pointer, Reg handle, java.util.function.Function<Resource, Region> view, Reg index, long stride) {
        Reg start = query(pointer, f -> view.apply(resource(f, handle)).address());
        return map(
                pointer,
                (address, number, c) ->
                        address + (number < 0 || number > FARTHEST / Math.max(1, stride) ? FARTHEST : number * stride),
                start,
                index);
    }

    /** The address of an element, as IR counts that lays the element out in its own way. */
    default Reg element(Type pointer, Reg handle, Arrangement arrangement, Reg index) {
        boolean plain = arrangement.isIdentity();
        return element(
                pointer,
                handle,
                resource -> plain ? resource.bytes : resource.rearranged(arrangement),
                index,
                arrangement.writtenSize());
    }

    default Reg bytesOf(Reg handle, Reg offset) {
        return element(PointerType.PTR, handle, resource -> resource.bytes, offset, 1);
    }

    default Reg counterOf(Type type, Reg handle) {
        return query(
                type, f -> f.machine().resources.counter(resource(f, handle)).handle());
    }

    /** Gives the count before an increment, and after a decrement. */
    default Reg updateCounter(Reg counter, Reg step) {
        Reg change = resize(step, IntType.I32, true);
        Reg old = atomic(Combiner.ADD, Layout.packed(IntType.I32), bytesOf(counter, i32(0)), change);
        return add(old, min(change, i32(0), true));
    }

    default Reg lengthOf(Reg handle, long stride) {
        return query(IntType.I32, f -> resource(f, handle).length(stride));
    }

    /** The address of a texel, whose components have a type. Coordinates that the texture has no use for are not read. */
    default Reg texel(Type pointer, Reg handle, Type component, Reg coordinates, Reg level) {
        if (component.bits() == 0 || component.bits() % 8 != 0 || component.bits() > Long.SIZE)
            throw Rejection.unsupported("cannot run texels of " + component);
        return query(pointer, f -> {
            Resource resource = resource(f, handle);
            long[] at = new long[3];
            for (int i = 0;
                    i
                            < Math.min(
                                    coordinates.size(),
                                    Math.min(at.length, resource.kind().coordinates()));
                    i++) at[i] = f.decisive(coordinates.slot(i), "an address");
            long number = resource.texel(
                    f.poisonOf(level) == Poison.CONSTANT ? 0 : f.decisive(level.slot(0), "an address"),
                    at[0],
                    at[1],
                    at[2]);
            return resource.texels(component).address() + Math.min(number * Resource.TEXEL_SPACING, FARTHEST);
        });
    }

    default Reg loadTexel(Type type, Reg handle, Reg coordinates, Reg level) {
        return load(Layout.packed(type), texel(PointerType.PTR, handle, type.scalar(), coordinates, level));
    }

    default Reg storeTexel(Reg handle, Reg coordinates, Reg level, Reg value) {
        return store(
                Layout.packed(value.type()), texel(PointerType.PTR, handle, value.scalar(), coordinates, level), value);
    }

    /** Adds an offset to the coordinates that it has a lane for, unless that is undefined. */
    default Reg shifted(Reg coordinates, Reg offset) {
        List<Reg> lanes = new ArrayList<>(coordinates.lanes());
        for (int i = 0; i < Math.min(lanes.size(), offset.size()); i++) {
            if (!isUndefined(offset.lane(i))) lanes.set(i, add(lanes.get(i), offset.lane(i)));
        }
        return Reg.vector(lanes);
    }

    /** Whether it is the constant {@code undef}, as an operand that an operation does not use is. */
    boolean isUndefined(Reg value);

    /** Four words: the length along each dimension, then the layers, and in the last the number of levels. */
    default Reg sizeOf(Reg handle, Reg level) {
        return Reg.vector(IntStream.range(0, 4)
                .mapToObj(lane -> query(
                        IntType.I32,
                        f -> size(resource(f, handle), isUndefined(level) ? 0 : f.values[level.slot(0)], lane)))
                .toList());
    }

    private static long size(Resource resource, long level, int lane) {
        ResourceKind kind = resource.kind();
        if (!kind.isTexture()) return lane == 0 ? resource.length(resource.texelBytes()) : 0;
        resource.texel(0, 0, 0, 0);
        if (lane == 3) return resource.extent.levels();
        if (level < 0 || level >= resource.extent.levels()) return 0;
        Extent size = resource.level((int) level);
        int planar = kind.isCube() ? 2 : kind.dimensions;
        if (lane < planar) return new Grid(size.width(), size.height(), size.depth()).get(lane);
        return lane == planar && kind.isLayered() ? size.depth() / (kind.isCube() ? 6 : 1) : 0;
    }

    /** Takes the level from how the coordinates change across the quad. */
    default void deriveGradients(Lookup lookup) {
        List<Reg> lanes = lookup.coordinates.lanes().stream()
                .limit(3)
                .takeWhile(lane -> !isUndefined(lane))
                .toList();
        lookup.gradientX = derivative(Reg.vector(lanes), false, false);
        lookup.gradientY = derivative(Reg.vector(lanes), true, false);
    }

    /** As many lanes of the four as the type has. */
    default Reg sample(Type type, Lookup lookup) {
        if (type.scalarBits() == 0 || type.scalarBits() > Long.SIZE)
            throw Rejection.unsupported("cannot run a sample of type " + type);
        Reg result = fresh(new VectorType(type.scalar(), 4));
        emit(f -> new Filtering(f, lookup).sample(result));
        return result.lanes(0, type.lanes());
    }

    default Reg levelOf(Lookup lookup, boolean clamped) {
        Reg result = fresh(FloatType.FLOAT);
        emit(f -> {
            Filtering filtering = new Filtering(f, lookup);
            f.set(
                    result.slot(0),
                    FloatMath.nearest(FloatType.FLOAT, clamped ? filtering.clampedLevel() : filtering.level()),
                    filtering.poison());
        });
        return result;
    }

    /** The handle of a buffer that is known by its name. Each vertex or pixel has its own element. */
    default Reg stageInput(String name) {
        return query(
                IntType.I64,
                f -> f.machine()
                        .resources
                        .named(name, (int) f.thread.globalIndex())
                        .handle());
    }

    default Reg stageOutput(String name) {
        return query(
                IntType.I64,
                f -> f.machine()
                        .resources
                        .output(name, (int) f.thread.globalIndex())
                        .handle());
    }

    /** The same where all threads share one element. */
    default Reg namedBuffer(String name) {
        return query(IntType.I64, f -> f.machine().resources.named(name, 0).handle());
    }

    default Reg startOf(Type pointer, Reg handle) {
        return query(pointer, f -> resource(f, handle).bytes.address());
    }

    default void discardIf(Reg condition) {
        emit(f -> {
            if (f.decisive(condition.slot(0), "a discard") != 0) f.thread.discard();
        });
    }
}
