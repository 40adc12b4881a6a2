package dev.lowerscope.run.machine;

import static java.util.Objects.requireNonNullElse;

import dev.lowerscope.ir.constant.FloatMath;
import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.IntType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.pipeline.Binding;
import dev.lowerscope.run.pipeline.Extent;
import dev.lowerscope.run.pipeline.Format;
import dev.lowerscope.run.pipeline.ResourceKind;
import dev.lowerscope.run.pipeline.Sampler;
import dev.lowerscope.source.Rejection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One buffer, texture or sampler, as a running shader has it. */
public final class Resource {
    /** The distance between texels in the view that {@link #texels} gives. The gaps catch a pointer that leaves its texel. */
    public static final int TEXEL_SPACING = 256;

    public final Bytes bytes;
    public final Format format;
    public final int channels;
    public final Extent extent;
    final int handle;

    long mappedBytes = Binding.ALL_MAPPED;
    private final Memory memory;
    private final Map<Object, Region> views = new HashMap<>();
    private ResourceKind kind;

    @Nullable
    Resource counter;

    @Nullable
    Sampler sampler;

    boolean unnormalized;
    int touchedChannels = 1;

    Resource(int handle, Memory memory, Bytes bytes, ResourceKind kind, Format format, int channels, Extent extent) {
        this.handle = handle;
        this.memory = memory;
        this.bytes = memory.add(bytes);
        this.kind = kind;
        this.format = format;
        this.channels = channels;
        this.extent = extent;
    }

    public long handle() {
        return handle;
    }

    public ResourceKind kind() {
        return kind;
    }

    /** The shader's word counts, since a pipeline file does not name the kind of a kernel's image. */
    void seeAs(ResourceKind seen, Api api) {
        kind = seen;
        bytes.setRobust(api.robust() || seen.hasTexels());
        // Direct3D rounds the size of a constant buffer up, and shaders rely on that.
        if (seen == ResourceKind.CONSTANT) bytes.padTo(256);
    }

    /** Of a sampler: whether coordinates count texels, as a kernel's may. */
    public boolean isUnnormalized() {
        return unnormalized;
    }

    public Sampler sampler() {
        if (sampler != null) return sampler;
        bytes.size(0);
        throw new Rejection(RunKind.INPUTS, bytes.name() + " is no sampler");
    }

    /** Whether an address in it lies in a tile that has memory. Any other may be read as anything. */
    public boolean isMapped(long address) {
        return mappedBytes == Binding.ALL_MAPPED || address - bytes.address() < mappedBytes;
    }

    public long length(long stride) {
        return bytes.length(0, stride);
    }

    public int texelBytes() {
        return channels * format.bytes;
    }

    /** The buffer with each element's bytes in other places. */
    public Region rearranged(Arrangement arrangement) {
        return views.computeIfAbsent(arrangement, unused -> memory.add(new Arrangement.View(bytes, arrangement)));
    }

    /** The texels as plain memory, in which each has components of a type. */
    public Region texels(Type component) {
        return views.computeIfAbsent(component, unused -> memory.add(new TexelView(this, component)));
    }

    /** The number of a texel, or -1 if it lies outside. */
    public long texel(long level, long x, long y, long z) {
        if (!kind.isTexture()) return x;
        bytes.size(0);
        if (extent.levels() == 0)
            throw new Rejection(RunKind.INPUTS, bytes.name() + " needs OutputProps to be a texture");
        if (level < 0 || level >= extent.levels()) return -1;
        Extent size = level((int) level);
        // The layer of a row comes second.
        long row = kind.dimensions == 1 ? 0 : y;
        long layer = kind.coordinates() < 2 ? 0 : kind.dimensions == 1 ? y : kind.coordinates() == 2 ? 0 : z;
        if (x < 0 || x >= size.width() || row < 0 || row >= size.height() || layer < 0 || layer >= size.depth())
            return -1;
        return extent.start((int) level, kind) + (layer * size.height() + row) * size.width() + x;
    }

    public Extent level(int level) {
        return extent.level(level, kind);
    }

    /** 64-bit components are held as pairs of words, so there only the bytes count. */
    private boolean isRaw(Type component) {
        return format.bytes == 8 || component.bits() == 64 || format.bytes * 8L == component.bits();
    }

    private int stride(Type component) {
        return isRaw(component) ? (int) component.bits() / 8 : format.bytes;
    }

    private Type stored(Type component) {
        return isRaw(component) ? component : requireNonNullElse(format.real(), new IntType(8 * format.bytes));
    }

    /** A component that the texel lacks is 0, or for alpha 1. */
    public long read(Frame frame, long texel, int channel, Type component) {
        int size = stride(component);
        frame.loaded = 0;
        if (texel < 0) return outside(frame, "; the result is zero");
        if ((channel + 1) * size > texelBytes())
            return channel != 3 ? 0 : component instanceof FloatType real ? FloatMath.nearest(real, 1) : 1;
        touch(channel, size);
        long bits = bytes.load(frame, texel * texelBytes() + (long) channel * size, size, stored(component));
        return convert(bits, stored(component), component);
    }

    public void write(Frame frame, long texel, int channel, Type component, long bits, int poison) {
        int size = stride(component);
        if (texel < 0) outside(frame, "; nothing is written");
        if (texel < 0 || (channel + 1) * size > texelBytes()) return;
        touch(channel, size);
        long stored = convert(bits, component, stored(component));
        bytes.store(frame, texel * texelBytes() + (long) channel * size, size, stored, poison, stored(component));
    }

    private void touch(int channel, int size) {
        touchedChannels = Math.max(touchedChannels, ((channel + 1) * size + format.bytes - 1) / format.bytes);
    }

    private long outside(Frame frame, String outcome) {
        frame.machine()
                .findings
                .warn(frame, RunKind.OUT_OF_BOUNDS, () -> "this texel lies outside " + bytes.name() + outcome);
        return 0;
    }

    private long convert(long bits, Type from, Type to) {
        if (from.equals(to)) return bits;
        if (from instanceof FloatType a && to instanceof FloatType b)
            return FloatMath.nearest(b, FloatMath.value(a, bits));
        return IntegerMath.wrap(
                format.isSigned() ? IntegerMath.signed(bits, (int) from.bits()) : bits, (int) to.bits());
    }
}
