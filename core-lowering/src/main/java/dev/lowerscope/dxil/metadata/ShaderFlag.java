package dev.lowerscope.dxil.metadata;

import java.util.Arrays;
import java.util.Set;

/** The bits of an entry point's shader flags. */
enum ShaderFlag {
    DISABLE_OPTIMIZATIONS(0, "Optimizations are off"),
    DISABLE_MATH_REFACTORING(1, "Math must not be rearranged"),
    DOUBLES(2, "Double precision"),
    EARLY_DEPTH_STENCIL(3, "Early depth and stencil tests"),
    RAW_AND_STRUCTURED_BUFFERS(4, "Raw or structured buffers"),
    LOW_PRECISION(5, "16-bit types"),
    DOUBLE_EXTENSIONS(6, "Division, conversion or fma on doubles"),
    SHADER_EXTENSIONS(7, "Direct3D 11.1 shader extensions"),
    ALL_RESOURCES_BOUND(8, "All resources are bound"),
    VIEWPORT_INDEX(9, "Viewport or render target index before the geometry stage"),
    INNER_COVERAGE(10, "Inner coverage"),
    STENCIL_REF(11, "Writes the stencil reference"),
    TILED_RESOURCES(12, "Tiled resources"),
    TYPED_UAV_LOAD_FORMATS(13, "Reads typed UAVs of several components"),
    LEVEL_9_COMPARISON(14, "Comparison filtering on feature level 9"),
    MANY_UAVS(15, "More than 8 UAVs"),
    UAVS_AT_EVERY_STAGE(16, "UAVs outside pixel and compute shaders"),
    CS4_RAW_BUFFERS(17, "Raw buffers in a version 4 compute shader"),
    ORDERED_VIEWS(18, "Rasterizer-ordered views"),
    WAVE_OPS(19, "Wave operations"),
    INT64(20, "64-bit integers"),
    VIEW_ID(21, "View instancing"),
    BARYCENTRICS(22, "Barycentric coordinates"),
    NATIVE_LOW_PRECISION(23, "16-bit types are exact, not minimum precision"),
    SHADING_RATE(24, "Variable shading rate"),
    RAYTRACING_1_1(25, "Raytracing tier 1.1"),
    SAMPLER_FEEDBACK(26, "Sampler feedback"),
    ATOMIC_INT64_TYPED(27, "64-bit atomics on typed resources"),
    ATOMIC_INT64_GROUPSHARED(28, "64-bit atomics on groupshared memory"),
    MESH_DERIVATIVES(29, "Derivatives in a mesh or amplification shader"),
    RESOURCE_HEAP(30, "Indexes the resource heap"),
    SAMPLER_HEAP(31, "Indexes the sampler heap"),
    ATOMIC_INT64_HEAP(32, "64-bit atomics on heap resources"),
    RESOURCES_DO_NOT_ALIAS(33, "UAVs do not alias"),
    ADVANCED_TEXTURE_OPS(34, "Advanced texture operations"),
    WRITABLE_MULTISAMPLED(35, "Writable multisampled textures"),
    SAMPLE_CMP_GRADIENT_OR_BIAS(37, "Comparison sampling with gradients or bias"),
    EXTENDED_COMMAND_INFO(38, "Start vertex and start instance");

    private final int bit;
    private final String meaning;

    ShaderFlag(int bit, String meaning) {
        this.bit = bit;
        this.meaning = meaning;
    }

    static long mask(Set<ShaderFlag> flags) {
        return flags.stream().mapToLong(flag -> 1L << flag.bit).sum();
    }

    static String meaningOf(int bit) {
        return Arrays.stream(values())
                .filter(flag -> flag.bit == bit)
                .map(flag -> flag.meaning)
                .findFirst()
                .orElse("Unknown");
    }
}
