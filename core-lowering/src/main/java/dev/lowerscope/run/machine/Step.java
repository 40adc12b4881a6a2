package dev.lowerscope.run.machine;

/** The unit of work of the machine. It may throw a {@code Rejection}, which ends the run at its instruction. */
public interface Step {
    void run(Frame frame);
}
