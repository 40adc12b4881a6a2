package dev.lowerscope.spirv.table;

import dev.lowerscope.source.Kind;

/** The kinds of diagnostic that only SPIR-V has. */
public final class SpirvKind {
    public static final Kind EXTENSION = Kind.invalid("spirv-extension");
    public static final Kind BINARY = Kind.invalid("spirv-binary");
    public static final Kind VERSION = Kind.invalid("spirv-version");
    public static final Kind BUILTIN = Kind.invalid("spirv-builtin");
    public static final Kind DECORATION = Kind.invalid("spirv-decoration");
    public static final Kind RESOURCE = Kind.invalid("spirv-resource");
    public static final Kind STAGE = Kind.invalid("spirv-stage");
    public static final Kind ROUNDING = new Kind("spirv-rounding", Kind.Cause.UNSUPPORTED);

    private SpirvKind() {}
}
