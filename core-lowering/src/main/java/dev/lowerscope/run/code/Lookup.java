package dev.lowerscope.run.code;

import dev.lowerscope.run.machine.Reg;
import org.jspecify.annotations.Nullable;

/** One filtered read of a texture. Each notation fills in the operands that its instruction has. */
public final class Lookup {
    final Reg texture;
    final Reg sampler;

    /** Floats, with the layer last. There may be more than the texture has use for. */
    final Reg coordinates;

    public @Nullable Reg offset;
    public @Nullable Reg bias;
    public @Nullable Reg level;
    public @Nullable Reg gradientX;
    public @Nullable Reg gradientY;
    public @Nullable Reg leastLevel;

    /** What each texel is compared with. */
    public @Nullable Reg reference;

    /** The channel of which four texels are gathered, in place of filtering. */
    public @Nullable Reg gathered;

    public Lookup(Reg texture, Reg sampler, Reg coordinates) {
        this.texture = texture;
        this.sampler = sampler;
        this.coordinates = coordinates;
    }
}
