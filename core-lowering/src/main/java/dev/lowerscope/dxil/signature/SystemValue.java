package dev.lowerscope.dxil.signature;

import dev.lowerscope.dxil.profile.Version;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The semantics that mean something to the pipeline, and where a vertex or a pixel shader may have each. */
public enum SystemValue {
    ARBITRARY("", 0, 0, Use.PLAIN, Use.PLAIN, Use.PLAIN, Use.NONE),
    VERTEX_ID("SV_VertexID", 1, 6, Use.SYSTEM, Use.NONE, Use.NONE, Use.NONE),
    INSTANCE_ID("SV_InstanceID", 2, 8, Use.SYSTEM, Use.PLAIN, Use.PLAIN, Use.NONE),
    POSITION("SV_Position", 3, 1, Use.PLAIN, Use.SYSTEM, Use.SYSTEM, Use.NONE),
    LAYER("SV_RenderTargetArrayIndex", 4, 4, Use.PLAIN, Use.SYSTEM, Use.SYSTEM, Use.NONE),
    VIEWPORT("SV_ViewportArrayIndex", 5, 5, Use.PLAIN, Use.SYSTEM, Use.SYSTEM, Use.NONE),
    CLIP_DISTANCE("SV_ClipDistance", 6, 2, Use.PLAIN, Use.DISTANCE, Use.DISTANCE, Use.NONE),
    CULL_DISTANCE("SV_CullDistance", 7, 3, Use.PLAIN, Use.DISTANCE, Use.DISTANCE, Use.NONE),
    PRIMITIVE_ID("SV_PrimitiveID", 10, 7, Use.NONE, Use.NONE, Use.GENERATED, Use.NONE),
    /** An operation reads it. Only DXC's signatures name it. */
    SAMPLE_INDEX("SV_SampleIndex", 12, 10, Use.NONE, Use.NONE, Use.NONE, Use.NONE),
    IS_FRONT_FACE("SV_IsFrontFace", 13, 9, Use.NONE, Use.NONE, Use.GENERATED, Use.NONE),
    COVERAGE("SV_Coverage", 14, 66, Use.NONE, Use.NONE, Use.NONE, Use.UNPACKED),
    TARGET("SV_Target", 16, 64, Use.NONE, Use.NONE, Use.NONE, Use.TARGET),
    DEPTH("SV_Depth", 17, 65, Use.NONE, Use.NONE, Use.NONE, Use.UNPACKED),
    DEPTH_LESS_EQUAL("SV_DepthLessEqual", 18, 68, Use.NONE, Use.NONE, Use.NONE, Use.UNPACKED),
    DEPTH_GREATER_EQUAL("SV_DepthGreaterEqual", 19, 67, Use.NONE, Use.NONE, Use.NONE, Use.UNPACKED),
    STENCIL_REF("SV_StencilRef", 20, 69, Use.NONE, Use.NONE, Use.NONE, Use.UNPACKED),
    BARYCENTRICS("SV_Barycentrics", 28, 23, Use.NONE, Use.NONE, Use.UNPACKED, Use.NONE),
    SHADING_RATE("SV_ShadingRate", 29, 24, Use.NONE, Use.SYSTEM, Use.SYSTEM, Use.NONE);

    /** How an element gets its register. Those that share one stand in it in this order. */
    enum Use {
        PLAIN,
        SYSTEM,
        GENERATED,
        DISTANCE,
        TARGET,
        UNPACKED,
        NONE
    }

    private final String semantic;
    private final int code;
    private final int partCode;
    private final Use vertexIn;
    private final Use vertexOut;
    private final Use pixelIn;
    private final Use pixelOut;

    SystemValue(String semantic, int code, int partCode, Use vertexIn, Use vertexOut, Use pixelIn, Use pixelOut) {
        this.semantic = semantic;
        this.code = code;
        this.partCode = partCode;
        this.vertexIn = vertexIn;
        this.vertexOut = vertexOut;
        this.pixelIn = pixelIn;
        this.pixelOut = pixelOut;
    }

    /** Empty for a name with {@code SV_} that we don't know. */
    static Optional<SystemValue> named(String name) {
        if (!name.regionMatches(true, 0, "SV_", 0, 3)) return Optional.of(ARBITRARY);
        return Stream.of(values())
                .filter(each -> each.semantic.equalsIgnoreCase(name))
                .findFirst();
    }

    static Optional<SystemValue> withCode(long code) {
        return Stream.of(values()).filter(each -> each.code == code).findFirst();
    }

    Use useAt(Port port) {
        return switch (port) {
            case VERTEX_IN -> vertexIn;
            case VERTEX_OUT -> vertexOut;
            case PIXEL_IN -> pixelIn;
            case PIXEL_OUT -> pixelOut;
        };
    }

    /** Its number in metadata and in the pipeline state. */
    public int code() {
        return code;
    }

    /** Its number in the container's signatures. */
    public int partCode() {
        return partCode;
    }

    public boolean isDepth() {
        return this == DEPTH || this == DEPTH_LESS_EQUAL || this == DEPTH_GREATER_EQUAL;
    }

    /** The one type that it can have; null where there is a choice. */
    @Nullable
    String requiredType() {
        return switch (this) {
            case ARBITRARY, TARGET, CLIP_DISTANCE, CULL_DISTANCE -> null;
            case POSITION -> "float4";
            case BARYCENTRICS -> "float3";
            default -> isDepth() ? "float" : "uint";
        };
    }

    int lastIndex() {
        return switch (this) {
            case ARBITRARY, CLIP_DISTANCE, CULL_DISTANCE -> Integer.MAX_VALUE;
            case TARGET -> 7;
            case BARYCENTRICS -> 1;
            default -> 0;
        };
    }

    Version since() {
        return new Version(6, this == SHADING_RATE ? 4 : this == BARYCENTRICS ? 1 : 0);
    }

    @Override
    public String toString() {
        return semantic;
    }
}
