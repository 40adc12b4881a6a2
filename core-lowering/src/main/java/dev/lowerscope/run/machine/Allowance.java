package dev.lowerscope.run.machine;

/** A freedom that a program leaves to its compiler or its device. A run that takes one makes its choices at random. */
public enum Allowance {
    FAST_MATH("the fast-math flags let operations be fused and reordered", false),
    PRECISION("%s lets functions and quotients be approximate", false),
    SIGNED_ZERO("the flag nsz leaves the sign of a zero open", false),
    DENORMALS("%s leaves open whether denormals are flushed", false),
    DOMAIN("with afn, as in HLSL, pow of a negative base and atan2 of two zeros are undefined", true),
    NAN_BITS("the bits of a NaN are open", true),
    FREEZE("freeze may give any value for poison", true),
    ADDRESSES("the addresses of variables are open", true),
    ORDER("the threads may run in any order", true);

    /** Whether a result that it changes at all can be anything. Otherwise the result stays near. */
    public final boolean unbounded;

    private final String reason;

    Allowance(String reason, boolean unbounded) {
        this.reason = reason;
        this.unbounded = unbounded;
    }

    public String reason(Api api) {
        return reason.replace("%s", api.name());
    }
}
