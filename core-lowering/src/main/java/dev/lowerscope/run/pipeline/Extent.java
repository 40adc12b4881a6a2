package dev.lowerscope.run.pipeline;

/** The size of a texture in texels. {@code depth} counts the layers of an array and the faces of a cube too. The samples of a multisampled texture count as levels of one size. */
public record Extent(int width, int height, int depth, int levels) {
    /** Of a buffer. */
    public static final Extent NONE = new Extent(0, 0, 0, 0);

    /** Only a volume gets shallower from level to level. */
    public Extent level(int level, ResourceKind kind) {
        if (kind.isMultisampled()) return new Extent(width, height, depth, 1);
        return new Extent(
                Math.max(1, width >> level),
                Math.max(1, height >> level),
                kind == ResourceKind.TEXTURE_3D ? Math.max(1, depth >> level) : depth,
                1);
    }

    /** The texels before a level. */
    public long start(int level, ResourceKind kind) {
        long texels = 0;
        for (int i = 0; i < level; i++) {
            Extent each = level(i, kind);
            texels += (long) each.width * each.height * each.depth;
        }
        return texels;
    }
}
