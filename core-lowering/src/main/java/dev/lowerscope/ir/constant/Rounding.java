package dev.lowerscope.ir.constant;

/** The directions in which IEEE 754 rounds a result. */
public enum Rounding {
    NEAREST_EVEN,
    UP,
    DOWN,
    TOWARD_ZERO;

    /** The whole number that this direction picks. */
    public double toWhole(double x) {
        return switch (this) {
            case NEAREST_EVEN -> Math.rint(x);
            case UP -> Math.ceil(x);
            case DOWN -> Math.floor(x);
            case TOWARD_ZERO -> x < 0 ? Math.ceil(x) : Math.floor(x);
        };
    }
}
