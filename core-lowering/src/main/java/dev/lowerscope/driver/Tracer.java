package dev.lowerscope.driver;

import dev.lowerscope.ir.IrModule;

/** Follows a lowering stage by stage. It is called on the thread that lowers. */
public interface Tracer {
    /** Whether the module after a pass is worth the time and the memory of a listing. */
    boolean keeps(String pass);

    /** {@code done} is the share of the steps that have run. */
    default void starting(String pass, double done) {}

    /** Sees the module as it was written, and must neither change nor keep it. */
    default void read(IrModule module) {}
}
