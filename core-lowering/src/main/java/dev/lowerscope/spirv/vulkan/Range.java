package dev.lowerscope.spirv.vulkan;

import dev.lowerscope.transform.memory.Offset;

/** The integers {@code low}, {@code low + step}, and so on up to {@code high}. It is empty if that is below {@code low}. */
record Range(long low, long high, long step) {
    /** A bound from here on stands for no bound, so sums of bounds cannot overflow. */
    static final long FAR = 1L << 60;

    static Range only(long value) {
        return Math.abs(value / 2) >= FAR / 2 ? between(-FAR, FAR) : new Range(value, value, 1);
    }

    static Range between(long low, long high) {
        return congruent(low, high, 1, 0);
    }

    /** The integers between two bounds that lie a whole number of steps from {@code anchor}. */
    static Range congruent(long low, long high, long step, long anchor) {
        long unit = step <= 0 || step > 1L << 40 ? 1 : step;
        long first = Math.max(low, -FAR - unit);
        long last = Math.min(high, FAR + unit);
        return new Range(first + Math.floorMod(anchor - first, unit), last - Math.floorMod(last - anchor, unit), unit);
    }

    static Range signed(long bits) {
        long half = bits > 61 ? FAR : 1L << (bits - 1);
        return between(-half, bits > 61 ? half : half - 1);
    }

    boolean isEmpty() {
        return low > high;
    }

    boolean isSingle() {
        return low == high;
    }

    boolean isBounded() {
        return low > -FAR && high < FAR;
    }

    /** The distance between neighbours; 0 if there are none. */
    private long spacing() {
        return isSingle() ? 0 : step;
    }

    /** Those from {@code start} on and below {@code end}. */
    Range within(long start, long end) {
        return congruent(Math.max(low, start), Math.min(high, end - 1), step, low);
    }

    Range plus(long distance) {
        return plus(only(distance));
    }

    Range plus(Range other) {
        long least = low <= -FAR || other.low <= -FAR ? -2 * FAR : low + other.low;
        long most = high >= FAR || other.high >= FAR ? 2 * FAR : high + other.high;
        return congruent(least, most, Offset.gcd(spacing(), other.spacing()), low + other.low);
    }

    Range times(long factor) {
        long a = saturatedProduct(low, factor);
        long b = saturatedProduct(high, factor);
        long apart = Math.abs(saturatedProduct(spacing(), factor));
        return congruent(Math.min(a, b), Math.max(a, b), apart, saturatedProduct(Math.floorMod(low, step), factor));
    }

    private static long saturatedProduct(long a, long b) {
        return Math.abs((double) a * b) < FAR ? a * b : 2 * FAR * Long.signum(a) * Long.signum(b);
    }

    Range union(Range other) {
        long apart = Offset.gcd(Offset.gcd(spacing(), other.spacing()), low - other.low);
        return congruent(Math.min(low, other.low), Math.max(high, other.high), apart, low);
    }

    /** What is left of each after a division. */
    Range modulo(long divisor) {
        long first = Math.floorDiv(low, divisor);
        return first == Math.floorDiv(high, divisor)
                ? plus(-first * divisor)
                : congruent(0, divisor - 1, Offset.gcd(step, divisor), low);
    }

    /** The same, moved by multiples of a power of two to lie in {@code room}. Only their low bits stay what they were. */
    Range wrappedInto(Range room) {
        if (isBounded() && low >= room.low && high <= room.high) return this;
        long lowBits = Math.min(Long.lowestOneBit(step), Long.lowestOneBit(room.high - room.low + 1));
        return congruent(room.low, room.high, room.isBounded() ? lowBits : Long.lowestOneBit(step), low);
    }

    /** The multiples of a power of two among them, or all if there is none. */
    Range alignedTo(long alignment) {
        Range aligned = congruent(low, high, alignment, 0);
        return alignment % step == 0 && low % step == 0 && !aligned.isEmpty() ? aligned : this;
    }
}
