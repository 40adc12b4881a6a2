package dev.lowerscope.tests.benchmark;

import java.util.Arrays;

/** How the benchmarks take their times. */
final class Timing {
    private Timing() {}

    static double millis(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    static double median(double[] times) {
        return Arrays.stream(times).sorted().toArray()[times.length / 2];
    }
}
