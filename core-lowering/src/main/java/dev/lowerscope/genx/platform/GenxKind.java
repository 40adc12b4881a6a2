package dev.lowerscope.genx.platform;

import dev.lowerscope.source.Kind;

/** The kinds of diagnostic that only GenX has. */
public final class GenxKind {
    public static final Kind OPERAND = Kind.invalid("genx-operand");
    public static final Kind EXECUTION_SIZE = Kind.invalid("genx-execution-size");
    public static final Kind EXTERNAL = Kind.invalid("genx-external");
    public static final Kind PLATFORM = Kind.invalid("genx-platform");

    private GenxKind() {}
}
