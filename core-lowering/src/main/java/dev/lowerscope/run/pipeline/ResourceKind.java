package dev.lowerscope.run.pipeline;

/** What a shader sees a buffer as. Each but the last two can also be writable, which a file spells with {@code RW} in front. */
public enum ResourceKind {
    BUFFER("Buffer", 1),
    STRUCTURED("StructuredBuffer", 1),
    BYTE_ADDRESS("ByteAddressBuffer", 1),
    TEXTURE_1D("Texture1D", 1),
    TEXTURE_1D_ARRAY("Texture1DArray", 1),
    TEXTURE_2D("Texture2D", 2),
    TEXTURE_2D_ARRAY("Texture2DArray", 2),
    TEXTURE_2D_MS("Texture2DMS", 2),
    TEXTURE_2D_MS_ARRAY("Texture2DMSArray", 2),
    TEXTURE_3D("Texture3D", 3),
    TEXTURE_CUBE("TextureCube", 3),
    TEXTURE_CUBE_ARRAY("TextureCubeArray", 3),
    SAMPLED_TEXTURE_2D("SampledTexture2D", 2),
    CONSTANT("ConstantBuffer", 1),
    SAMPLER("Sampler", 0);

    /** The numbers that say where to sample, without the layer. */
    public final int dimensions;

    private final String label;

    ResourceKind(String label, int dimensions) {
        this.label = label;
        this.dimensions = dimensions;
    }

    public boolean isTexture() {
        return label.contains("Texture");
    }

    public boolean hasTexels() {
        return this == BUFFER || isTexture();
    }

    public boolean isLayered() {
        return label.endsWith("Array");
    }

    public boolean isMultisampled() {
        return this == TEXTURE_2D_MS || this == TEXTURE_2D_MS_ARRAY;
    }

    public boolean isCube() {
        return this == TEXTURE_CUBE || this == TEXTURE_CUBE_ARRAY;
    }

    /** The dimensions and the layer. */
    public int coordinates() {
        return dimensions + (isLayered() ? 1 : 0);
    }

    /** Direct3D's letter for its registers. */
    public char registers(boolean writable) {
        return this == SAMPLER ? 's' : this == CONSTANT ? 'b' : writable ? 'u' : 't';
    }

    @Override
    public String toString() {
        return label;
    }
}
