package dev.lowerscope.run.machine;

import dev.lowerscope.ir.constant.FloatMath;
import dev.lowerscope.ir.constant.IntegerMath;
import dev.lowerscope.ir.type.DataLayout;
import dev.lowerscope.ir.type.FloatType;
import dev.lowerscope.ir.type.Type;
import dev.lowerscope.run.pipeline.Format;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Makes up the contents of one buffer while a program reads it. Only the read tells what type lies at a byte, so this suits structs,
 * byte-address buffers and opaque pointers alike.
 */
public final class Invention {
    /** How daring the values are. Edge values find the most, but make many programs leave their buffers or loop for ever. */
    public enum Boldness {
        EDGES,
        FINITE_EDGES,
        SMALL,
        POSITIVE,
        /** From here on, with only a few threads. */
        FEW,
        BITS,
        ZEROS
    }

    /** What the bytes that no thread read are filled with. It shows a missing store of zero. */
    private static final int FILLER = 99;

    private final Boldness boldness;
    private final long seed;
    private final Map<Integer, Byte> read = new HashMap<>();
    private final Set<Format> formats = new HashSet<>();

    Invention(Boldness boldness, long seed) {
        this.boldness = boldness;
        this.seed = seed;
    }

    long next(int offset, int size, Type content) {
        note(content, size);
        SplittableRandom random = new SplittableRandom(seed * 1_000_003 + offset);
        if (content instanceof FloatType format) return FloatMath.nearest(format, real(format, random));
        if (content.isPointer()) return 0;
        if (content.isVoid() && boldness.compareTo(Boldness.SMALL) < 0)
            return FloatMath.nearest(FloatType.FLOAT, random.nextInt(1, 256) / 64.0);
        int width = content.isVoid() ? 8 * size : (int) Math.min(content.bits(), Long.SIZE);
        return IntegerMath.wrap(integer(width, random), width);
    }

    private double real(FloatType format, SplittableRandom random) {
        double ordinary = random.nextInt(1, 256) / 64.0 * (random.nextBoolean() ? 1 : -1);
        if (boldness == Boldness.ZEROS) return 0;
        if (boldness.compareTo(Boldness.POSITIVE) >= 0) return Math.abs(ordinary) / 4;
        if (boldness == Boldness.SMALL || random.nextInt(3) > 0) return ordinary;
        double[] edges = {
            0,
            -0.0,
            1,
            -1,
            0.5,
            -2.5,
            0.1,
            1000.3,
            Math.PI,
            -1.0 / 3,
            0.999,
            FloatMath.ulp(format, 0),
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            Double.NaN
        };
        return edges[random.nextInt(edges.length - (boldness == Boldness.EDGES ? 0 : 3))];
    }

    private long integer(int width, SplittableRandom random) {
        long least = 1L << (width - 1);
        long[] edges = {0, 1, -1, least, least - 1, width, -3, random.nextLong(), random.nextLong(), random.nextLong()};
        return switch (boldness) {
            case EDGES, FINITE_EDGES ->
                random.nextBoolean() ? edges[random.nextInt(edges.length)] : random.nextInt(100);
            case SMALL -> random.nextInt(16);
            case POSITIVE, FEW -> random.nextInt(1, 5);
            case BITS -> random.nextInt(2);
            case ZEROS -> 0;
        };
    }

    void keep(int offset, byte value) {
        read.put(offset, value);
    }

    void note(Type content, int size) {
        if (!content.isVoid()) formats.add(Format.of(content, size));
    }

    /** The one format in which these were all read and written, and else words. */
    static Format format(List<Invention> all) {
        List<Format> seen =
                all.stream().flatMap(each -> each.formats.stream()).distinct().toList();
        return seen.size() == 1 ? seen.get(0) : Format.HEX32;
    }

    /** The bytes as the program found them. */
    byte[] contents(Format format, int size) {
        byte[] data = new byte[(int) DataLayout.alignUp(Math.max(1, size), Math.max(Integer.BYTES, format.bytes))];
        FloatType real = format.real();
        for (int at = 0; at < data.length; at += format.bytes)
            format.put(data, at, real == null ? FILLER : FloatMath.nearest(real, FILLER));
        read.forEach((offset, value) -> {
            if (offset < data.length) data[offset] = value;
        });
        return data;
    }
}
