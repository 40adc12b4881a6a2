package dev.lowerscope.run.code;

import dev.lowerscope.ir.Flag;
import dev.lowerscope.ir.constant.FloatMath;
import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.constant.Rounding;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.run.machine.Allowance;
import dev.lowerscope.run.machine.Frame;
import dev.lowerscope.run.machine.Machine;
import dev.lowerscope.run.machine.Step;
import java.util.SplittableRandom;

/** One lane of a floating-point operation: reads up to three operands, and settles the result under the rules and the thread's mode. */
final class FloatStep implements Step {
    interface Operation {
        long apply(double a, double b, double c, Rounding rounding);
    }

    private final Operation operation;
    private final FloatRules rules;
    private final Slack slack;
    private final FloatType from;
    private final FloatType to;
    private final boolean assumesFinite;
    private final int result;
    private final int a;
    private final int b;
    private final int c;

    /** {@code slots} are those of the result and the three operands. */
    FloatStep(Operation operation, FloatRules rules, Slack slack, FloatType from, FloatType to, int... slots) {
        this.operation = operation;
        this.rules = rules;
        this.slack = slack;
        this.from = from;
        this.to = to;
        assumesFinite = rules.has(Flag.NNAN) || rules.has(Flag.NINF);
        result = slots[0];
        a = slots[1];
        b = slots[2];
        c = slots[3];
    }

    private double operand(Frame f, int slot) {
        return FloatMath.value(from, f.isPlain() ? f.values[slot] : f.mode().flush(from, f.values[slot]));
    }

    @Override
    public void run(Frame f) {
        double x = operand(f, a);
        double y = operand(f, b);
        double z = operand(f, c);
        long bits = operation.apply(x, y, z, rules.rounding(f));
        int cause = Math.max(f.poison[a], Math.max(f.poison[b], f.poison[c]));
        if (!f.isPlain()) bits = f.mode().flush(to, chosen(f.machine(), bits, x, y));
        if (assumesFinite && cause == 0 && !Double.isFinite(x + y + z + FloatMath.value(to, bits)))
            cause = brokenPromise(f, rules, x, y, z, FloatMath.value(to, bits));
        f.set(result, bits, cause);
    }

    static int brokenPromise(Frame f, FloatRules rules, double... numbers) {
        for (double number : numbers) {
            if (Double.isNaN(number) && rules.has(Flag.NNAN)) return f.fault("meets a NaN, against its flag nnan");
            if (Double.isInfinite(number) && rules.has(Flag.NINF))
                return f.fault("meets an infinity, against its flag ninf");
        }
        return 0;
    }

    /** One of the results that the allowances of this run permit. */
    private long chosen(Machine machine, long exact, double x, double y) {
        double value = FloatMath.value(to, exact);
        SplittableRandom random = machine.random;
        if (Double.isNaN(value))
            return machine.takes(Allowance.NAN_BITS)
                    ? IntegerMath.wrap(random.nextLong(), (int) to.bits()) | to.exponentMask() | to.quietMask()
                    : exact;
        boolean anySign = rules.has(Flag.NSZ) && machine.takes(Allowance.SIGNED_ZERO);
        long bits = value == 0 && anySign && random.nextBoolean() ? exact ^ to.signMask() : exact;
        if (!machine.takes(slack.allowance()) || !Double.isFinite(value)) return bits;
        double bound = slack.bound().of(FloatMath.ulp(to, value), x, y);
        // A zero that a sum or a product gives is exact, unless the bound is more than units in its last place.
        if (!(bound > 0) || (value == 0 && bound < 0x1p20 * FloatMath.ulp(to, 0))) return bits;
        return FloatMath.nearest(
                to, value + bound * (random.nextInt(3) - 1) * (random.nextBoolean() ? 1 : random.nextDouble()));
    }
}
