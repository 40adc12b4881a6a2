package dev.lowerscope.run.pipeline;

import java.util.List;
import java.util.function.IntUnaryOperator;

/** Three counts of threads or of groups, or the place of one among them. */
public record Grid(int x, int y, int z) {
    public static final Grid ONE = new Grid(1, 1, 1);

    /** Missing counts are 1. */
    public static Grid of(List<Long> counts) {
        IntUnaryOperator count = axis -> axis < counts.size() ? counts.get(axis).intValue() : 1;
        return new Grid(count.applyAsInt(0), count.applyAsInt(1), count.applyAsInt(2));
    }

    public int get(long axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    /** It stops growing at the greatest {@code long}. */
    public long volume() {
        return (long) ((double) x * y * z);
    }

    public boolean has(Grid place) {
        return place.x < x && place.y < y && place.z < z;
    }

    /** The inverse of {@link #place}. */
    public long index(Grid place) {
        return ((long) place.z * y + place.y) * x + place.x;
    }

    /** The place of the Nth, where x runs fastest. */
    public Grid place(long index) {
        return new Grid((int) (index % x), (int) (index / x % y), (int) (index / x / y));
    }

    /** The same where each four make a square, if x and y are even. */
    public Grid placeInTiles(long index) {
        if (x % 2 != 0 || y % 2 != 0) return place(index);
        Grid tile = new Grid(x / 2, y / 2, z).place(index / 4);
        return new Grid(2 * tile.x + (int) (index & 1), 2 * tile.y + (int) (index >> 1 & 1), tile.z);
    }

    @Override
    public String toString() {
        return x + "," + y + "," + z;
    }
}
