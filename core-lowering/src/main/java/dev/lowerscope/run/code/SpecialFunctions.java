package dev.lowerscope.run.code;

/** The functions of C that Java's library lacks, to a few units in the last place of a float. */
final class SpecialFunctions {
    private SpecialFunctions() {}

    static double asinh(double x) {
        double size = Math.abs(x);
        return Math.copySign(
                size > 1e9
                        ? Math.log(size) + Math.log(2)
                        : Math.log1p(size + size * size / (1 + Math.sqrt(1 + size * size))),
                x);
    }

    static double acosh(double x) {
        return x > 1e9 ? Math.log(x) + Math.log(2) : Math.log1p(x - 1 + Math.sqrt(x - 1) * Math.sqrt(x + 1));
    }

    static double atanh(double x) {
        return (Math.log1p(x) - Math.log1p(-x)) / 2;
    }

    /** Exact for a power of two. */
    static double log2(double x) {
        if (x < Double.MIN_NORMAL) return x > 0 ? log2(x * 0x1p64) - 64 : Math.log(x);
        int exponent = x > 0.5 && x < 2 ? 0 : Math.getExponent(x);
        return exponent + Math.log(Math.scalb(x, -exponent)) / Math.log(2);
    }

    /** Unlike Java's, C's gives 1 for a base of 1, and for -1 to an infinite power. */
    static double pow(double x, double y) {
        return x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : Math.pow(x, y);
    }

    static double sinPi(double x) {
        double turn = Math.IEEEremainder(x, 2);
        return turn == Math.rint(turn) ? Math.copySign(0, x) : Math.sin(Math.PI * turn);
    }

    static double cosPi(double x) {
        return Math.sin(Math.PI * (0.5 - Math.abs(Math.IEEEremainder(x, 2))));
    }

    /** A series with only positive terms. */
    static double erf(double x) {
        if (!(Math.abs(x) < 3)) return Math.copySign(1 - erfc(Math.abs(x)), x);
        double sum = x;
        double term = x;
        for (int n = 1; n < 80; n++) {
            term *= 2 * x * x / (2 * n + 1);
            sum += term;
        }
        return 2 / Math.sqrt(Math.PI) * Math.exp(-x * x) * sum;
    }

    /** Laplace's continued fraction. */
    static double erfc(double x) {
        if (x < 3) return 1 - erf(x);
        double fraction = x;
        for (int n = 100; n > 0; n--) fraction = x + n / 2.0 / fraction;
        return Math.exp(-x * x) / Math.sqrt(Math.PI) / fraction;
    }

    /** Stirling's series, from where it is good. */
    static double lgamma(double x) {
        if (Double.isInfinite(x)) return Double.POSITIVE_INFINITY;
        if (x <= 0) return Math.log(Math.PI / Math.abs(sinPi(x))) - lgamma(1 - x);
        if (x < 20) return x == 1 || x == 2 ? 0 : lgamma(x + 1) - Math.log(x);
        double square = 1 / (x * x);
        return (x - 0.5) * Math.log(x)
                - x
                + Math.log(2 * Math.PI) / 2
                + (1 / 12.0 - square * (1 / 360.0 - square * (1 / 1260.0 - square / 1680))) / x;
    }

    static double tgamma(double x) {
        if (x == 0) return 1 / x;
        return x > 0 ? Math.exp(lgamma(x)) : x == Math.rint(x) ? Double.NaN : Math.PI / (sinPi(x) * tgamma(1 - x));
    }

    /** The power of two by which a number exceeds one from 0.5 up to 1; 0 for a zero, an infinity and a NaN. */
    static int exponent(double x) {
        if (x == 0 || !Double.isFinite(x)) return 0;
        return Math.abs(x) < Double.MIN_NORMAL ? exponent(x * 0x1p64) - 64 : Math.getExponent(x) + 1;
    }
}
