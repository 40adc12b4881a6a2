package dev.lowerscope.run.machine;

import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.source.Rejection;

/** Lets loads and stores reach texels, which clang's IR does through pointers. */
final class TexelView extends Region {
    private static final int MOST_CHANNELS = 4;

    private final Resource resource;
    private final Type component;
    private final int size;

    TexelView(Resource resource, Type component) {
        super(resource.bytes.name());
        this.resource = resource;
        this.component = component;
        this.size = (int) component.bits() / 8;
    }

    private long read(Frame frame, long offset) {
        return resource.read(frame, offset / Resource.TEXEL_SPACING - (offset < 0 ? 1 : 0), channel(offset), component);
    }

    private int channel(long offset) {
        int channel = Math.floorMod(offset, Resource.TEXEL_SPACING) / size;
        if (channel >= MOST_CHANNELS)
            throw new Rejection(
                    RunKind.OUT_OF_BOUNDS, "this pointer has left the texel of " + name() + " that it was made for");
        return channel;
    }

    @Override
    public long load(Frame frame, long offset, int count, Type content) {
        if (count == size && offset % size == 0) return read(frame, offset);
        long bits = 0;
        int cause = 0;
        for (long at = offset + count - 1; at >= offset; at--) {
            bits = bits << 8 | (read(frame, at) >> (8 * Math.floorMod(at, size)) & 0xFF);
            cause = Math.max(cause, frame.loaded);
        }
        frame.loaded = (char) cause;
        return bits;
    }

    @Override
    public void store(Frame frame, long offset, int count, long bits, int poison, Type content) {
        for (int done = 0; done < count; ) {
            long at = offset + done;
            int skipped = Math.floorMod(at, size);
            int taken = Math.min(count - done, size - skipped);
            long mask = IntegerMath.wrap(-1, 8 * taken) << (8 * skipped);
            long kept = taken == size ? 0 : read(frame, at) & ~mask;
            long texel = Math.floorDiv(at, Resource.TEXEL_SPACING);
            resource.write(
                    frame, texel, channel(at), component, kept | (bits >>> (8 * done) << (8 * skipped) & mask), poison);
            done += taken;
        }
    }
}
