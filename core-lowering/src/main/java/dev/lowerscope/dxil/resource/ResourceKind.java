package dev.lowerscope.dxil.resource;

import java.util.Arrays;
import java.util.Optional;

/** The shapes of resources. */
public enum ResourceKind {
    TEXTURE_1D(1, "Texture1D", "1d"),
    TEXTURE_2D(2, "Texture2D", "2d"),
    TEXTURE_2D_MS(3, "Texture2DMS", "2dMS"),
    TEXTURE_3D(4, "Texture3D", "3d"),
    TEXTURE_CUBE(5, "TextureCube", "cube"),
    TEXTURE_1D_ARRAY(6, "Texture1DArray", "1darray"),
    TEXTURE_2D_ARRAY(7, "Texture2DArray", "2darray"),
    TEXTURE_2D_MS_ARRAY(8, "Texture2DMSArray", "2darrayMS"),
    TEXTURE_CUBE_ARRAY(9, "TextureCubeArray", "cubearray"),
    TYPED_BUFFER(10, "Buffer", "buf"),
    RAW_BUFFER(11, "ByteAddressBuffer", ""),
    STRUCTURED_BUFFER(12, "StructuredBuffer", ""),
    CBUFFER(13, "CBuffer", "NA"),
    SAMPLER(14, "SamplerState", "NA"),
    TBUFFER(15, "TBuffer", "tbuffer"),
    ACCELERATION_STRUCTURE(16, "RaytracingAccelerationStructure", "ras"),
    FEEDBACK_TEXTURE_2D(17, "FeedbackTexture2D", "fbtex2d"),
    FEEDBACK_TEXTURE_2D_ARRAY(18, "FeedbackTexture2DArray", "fbtex2darray");

    private final int code;
    private final String hlsl;
    private final String dimension;

    ResourceKind(int code, String hlsl, String dimension) {
        this.code = code;
        this.hlsl = hlsl;
        this.dimension = dimension;
    }

    public static Optional<ResourceKind> withCode(long code) {
        return Arrays.stream(values()).filter(kind -> kind.code == code).findFirst();
    }

    public int code() {
        return code;
    }

    public String hlsl() {
        return hlsl;
    }

    /** The "Dim" of the resource table; empty where that shows the access instead. */
    public String dimension() {
        return dimension;
    }

    /** Whether its elements have a format. */
    public boolean isTyped() {
        return code <= TYPED_BUFFER.code;
    }

    public boolean isBuffer() {
        return this == TYPED_BUFFER || isRaw();
    }

    /** Whether it is addressed in bytes. */
    public boolean isRaw() {
        return this == RAW_BUFFER || this == STRUCTURED_BUFFER;
    }

    public boolean isTexture() {
        return code < TYPED_BUFFER.code;
    }

    public boolean isMultisampled() {
        return this == TEXTURE_2D_MS || this == TEXTURE_2D_MS_ARRAY;
    }

    public boolean isCube() {
        return this == TEXTURE_CUBE || this == TEXTURE_CUBE_ARRAY;
    }

    /** The coordinates without the layer. Those of a cube are a direction. */
    int axes() {
        return this == TEXTURE_3D || isCube() ? 3 : dimension.startsWith("2d") ? 2 : 1;
    }

    int coordinates() {
        return axes() + (hlsl.endsWith("Array") ? 1 : 0);
    }

    int offsets() {
        return isCube() ? 0 : axes();
    }
}
