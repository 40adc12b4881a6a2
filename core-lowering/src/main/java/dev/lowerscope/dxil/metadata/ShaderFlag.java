package dev.lowerscope.dxil.metadata;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The bits of an entry point's shader flags. Most also have a bit among the features that a container asks of the device. */
public enum ShaderFlag {
    DISABLE_OPTIMIZATIONS(0, -1, "Disable shader optimizations"),
    DISABLE_MATH_REFACTORING(1, -1, "Disable math refactoring"),
    DOUBLES(2, 0, "Double-precision floating point"),
    EARLY_DEPTH_STENCIL(3, -1, "Force early depth-stencil test"),
    RAW_AND_STRUCTURED_BUFFERS(4, -1, "Raw and structured buffers"),
    LOW_PRECISION(5, -1, "Low-precision data types present"),
    DOUBLE_EXTENSIONS(6, 5, "Double-precision extensions for 11.1"),
    SHADER_EXTENSIONS(7, 6, "Shader extensions for 11.1"),
    ALL_RESOURCES_BOUND(8, -1, "All resources bound for the duration of shader execution"),
    VIEWPORT_INDEX(9, 13, "SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer"),
    INNER_COVERAGE(10, 10, "PS Inner Coverage"),
    STENCIL_REF(11, 9, "PS Output Stencil Ref"),
    TILED_RESOURCES(12, 8, "Tiled resources"),
    TYPED_UAV_LOAD_FORMATS(13, 11, "Typed UAV Load Additional Formats"),
    LEVEL_9_COMPARISON(14, 7, "Comparison filtering for feature level 9"),
    MANY_UAVS(15, 3, "64 UAV slots"),
    UAVS_AT_EVERY_STAGE(16, 2, "UAVs at every shader stage"),
    CS4_RAW_BUFFERS(17, 1, "Raw and Structured buffers"),
    ORDERED_VIEWS(18, 12, "Raster Ordered UAVs"),
    WAVE_OPS(19, 14, "Wave level operations"),
    INT64(20, 15, "64-Bit integer"),
    VIEW_ID(21, 16, "View Instancing"),
    BARYCENTRICS(22, 17, "Barycentrics"),
    NATIVE_LOW_PRECISION(23, -1, "Enable native low-precision data types"),
    SHADING_RATE(24, 19, "Shading Rate"),
    RAYTRACING_1_1(25, 20, "Raytracing tier 1.1 features"),
    SAMPLER_FEEDBACK(26, 21, "Sampler feedback"),
    ATOMIC_INT64_TYPED(27, 22, "64-bit Atomics on Typed Resources"),
    ATOMIC_INT64_GROUPSHARED(28, 23, "64-bit Atomics on Group Shared"),
    MESH_DERIVATIVES(29, 24, "Derivatives in mesh and amplification shaders"),
    RESOURCE_HEAP(30, 25, "Resource descriptor heap indexing"),
    SAMPLER_HEAP(31, 26, "Sampler descriptor heap indexing"),
    ATOMIC_INT64_HEAP(32, 28, "64-bit Atomics on Heap Resources"),
    RESOURCES_DO_NOT_ALIAS(33, -1, "Any UAV may not alias any other UAV"),
    ADVANCED_TEXTURE_OPS(34, 29, "Advanced Texture Ops"),
    WRITABLE_MULTISAMPLED(35, 30, "Writeable MSAA Textures"),
    SAMPLE_CMP_GRADIENT_OR_BIAS(37, 31, "SampleCmp with gradient or bias"),
    EXTENDED_COMMAND_INFO(38, 32, "Extended command info");

    private static final int MINIMUM_PRECISION_FEATURE = 4;
    private static final int NATIVE_PRECISION_FEATURE = 18;

    private final int bit;
    private final int feature;

    /** As LLVM's tests expect it. */
    private final String label;

    ShaderFlag(int bit, int feature, String label) {
        this.bit = bit;
        this.feature = feature;
        this.label = label;
    }

    public boolean isIn(long mask) {
        return (mask >> bit & 1) != 0;
    }

    static long mask(Set<ShaderFlag> flags) {
        return flags.stream().mapToLong(flag -> 1L << flag.bit).sum();
    }

    static String meaningOf(int bit) {
        return Arrays.stream(values())
                .filter(flag -> flag.bit == bit)
                .map(flag -> flag.label)
                .findFirst()
                .orElse("Unknown");
    }

    /** The features by their bits. Two flags together say which kind of 16-bit types is needed. */
    private static SortedMap<Integer, String> features(long mask) {
        SortedMap<Integer, String> features = new TreeMap<>();
        Arrays.stream(values())
                .filter(flag -> flag.feature >= 0 && flag.isIn(mask))
                .forEach(flag -> features.put(flag.feature, flag.label));
        if (LOW_PRECISION.isIn(mask) && NATIVE_LOW_PRECISION.isIn(mask))
            features.put(NATIVE_PRECISION_FEATURE, "Native low-precision data types");
        else if (LOW_PRECISION.isIn(mask)) features.put(MINIMUM_PRECISION_FEATURE, "Minimum-precision data types");
        return features;
    }

    public static long featureMask(long mask) {
        return features(mask).keySet().stream()
                .mapToLong(feature -> 1L << feature)
                .sum();
    }

    static Collection<String> featureNames(long mask) {
        return features(mask).values();
    }

    static List<String> otherNames(long mask) {
        return Arrays.stream(values())
                .filter(flag -> flag.feature < 0 && flag.isIn(mask))
                .map(flag -> flag.label)
                .toList();
    }
}
