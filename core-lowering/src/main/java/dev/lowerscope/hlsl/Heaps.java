package dev.lowerscope.hlsl;

/** HLSL's two descriptor heaps, which both targets treat as arrays of resources without a bound. */
public final class Heaps {
    /** Their names in HLSL, and those of their variables in SPIR-V. */
    public static final String RESOURCES = "ResourceDescriptorHeap";

    private static final String SAMPLERS = "SamplerDescriptorHeap";

    /** A register space that Direct3D reserves. It stands for the heaps until DXIL's handles are made. */
    public static final long SPACE = 0xFFFF_FFFFL;

    private Heaps() {}

    public static String name(boolean samplers) {
        return samplers ? SAMPLERS : RESOURCES;
    }

    public static boolean isHeap(String name, long space) {
        return space == SPACE || name.equals(RESOURCES) || name.equals(SAMPLERS);
    }
}
