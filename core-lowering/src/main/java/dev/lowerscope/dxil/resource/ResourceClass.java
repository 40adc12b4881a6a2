package dev.lowerscope.dxil.resource;

/** The four register files. */
public enum ResourceClass {
    SRV(0, "t", "texture"),
    UAV(1, "u", "UAV"),
    CBUFFER(2, "cb", "cbuffer"),
    SAMPLER(3, "s", "sampler");

    private final int code;
    private final String register;
    private final String label;

    ResourceClass(int code, String register, String label) {
        this.code = code;
        this.register = register;
        this.label = label;
    }

    /** Its number in operations, and its place in {@code !dx.resources}. */
    public int code() {
        return code;
    }

    /** The letters before a register's number. */
    public String register() {
        return register;
    }

    public String label() {
        return label;
    }
}
