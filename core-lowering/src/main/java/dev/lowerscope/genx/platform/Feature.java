package dev.lowerscope.genx.platform;

import java.util.Locale;

/** Something that only some platforms have. */
public enum Feature {
    INT64("64-bit integer arithmetic"),
    DOUBLE("double-precision arithmetic"),
    DIVIDE("integer division"),
    IEEE_MATH("correctly rounded division and square roots"),
    GRAPHICS_ALU("the dot product, line, plane, lrp and sad2 instructions"),
    SAMPLER("a sampler"),
    ROTATE("rotations"),
    DP4A("dp4a"),
    TERNARY("add3, bfn and bfloat conversions"),
    DPAS("DPAS"),
    DPASW("DPASW"),
    DATA_PORT("the data port from before LSC"),
    LSC("LSC messages"),
    BLOCK2D("2D block messages"),
    THREE_CACHES("three levels of cache"),
    NAMED_BARRIERS("named barriers"),
    FCVT("conversions to 8-bit floats and TF32"),
    SRND("stochastic rounding"),
    HF8("conversions to 8-bit floats with four bits of exponent"),
    XE3P_ALU("the instructions that came with Xe3P"),
    MEDIA_SAMPLER("the sampler's functions for video"),
    TYPED_CACHING("2D blocks and cache policies on images"),
    SURFACE_STATES("64-bit addresses of surface states"),
    FUSED_UNITS("fused execution units"),
    WIDE_ISSUE("32 lanes of mad and 16 of indirect operands"),
    WIDE_OPERANDS("32 lanes of 64-bit or indirect operands");

    private final String label;

    Feature(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** Its name in the table. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
