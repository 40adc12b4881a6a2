package dev.lowerscope.ui.lit;

import dev.lowerscope.lit.TestReport;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** How many tests have each verdict. */
final class Tally {
    private final Map<TestReport.Verdict, Integer> counts = new EnumMap<>(TestReport.Verdict.class);

    void add(TestReport.Verdict verdict, int count) {
        if (counts.merge(verdict, count, Integer::sum) == 0) counts.remove(verdict);
    }

    /** The one that speaks for all; empty if no test has been run. */
    Optional<TestReport.Verdict> gravest() {
        return counts.keySet().stream().min(Comparator.comparing(verdict -> !verdict.isFailure()));
    }

    @Override
    public String toString() {
        return counts.entrySet().stream()
                .map(each -> each.getValue() + " " + each.getKey().label())
                .collect(Collectors.joining(", "));
    }
}
