package dev.lowerscope.run.code;

import dev.lowerscope.run.machine.Allowance;

/** How far the result of an operation may lie from the exact one. */
public record Slack(Allowance allowance, Bound bound) {
    public static final Slack NONE = ulps(Allowance.PRECISION, 0);

    /** {@code ulp} is the distance between the numbers around the result, and {@code a} and {@code b} are the operands. */
    public interface Bound {
        double of(double ulp, double a, double b);
    }

    public static Slack ulps(Allowance allowance, double count) {
        return new Slack(allowance, (ulp, a, b) -> count * ulp);
    }
}
