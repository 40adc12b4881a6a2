package dev.lowerscope.driver;

/** Follows a lowering stage by stage. It is called on the thread that lowers. */
public interface Tracer {
    /** Whether the module after a pass is worth the time and the memory of a listing. */
    boolean keeps(String pass);

    /** {@code done} is the share of the steps that have run. */
    void starting(String pass, double done);
}
