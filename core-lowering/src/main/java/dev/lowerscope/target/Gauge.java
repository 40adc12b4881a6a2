package dev.lowerscope.target;

import java.util.Map;

/**
 * How much each line of the source needs of something that the target has only so much of, such as registers.
 *
 * @param amounts by line, counted from 0
 */
public record Gauge(String title, String unit, long capacity, Map<Integer, Long> amounts) {
    public long peak() {
        return amounts.values().stream().reduce(0L, Math::max);
    }
}
