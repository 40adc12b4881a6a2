package dev.lowerscope.run.machine;

import dev.lowerscope.source.Kind;

/** The kinds of diagnostic that a run gives. */
public final class RunKind {
    public static final Kind OUT_OF_BOUNDS = Kind.invalid("out-of-bounds");
    public static final Kind BARRIER = Kind.invalid("divergent-barrier");
    public static final Kind UNDEFINED = Kind.invalid("undefined-behavior");
    public static final Kind POISON = Kind.invalid("poison");
    public static final Kind ORDER = Kind.invalid("thread-order");
    public static final Kind INPUTS = Kind.invalid("pipeline");
    public static final Kind EXPECTATION = Kind.invalid("unexpected");
    public static final Kind DIFFERENCE = Kind.invalid("difference");
    public static final Kind ALLOWANCE = new Kind("allowance", Kind.Cause.NONE);

    private RunKind() {}
}
