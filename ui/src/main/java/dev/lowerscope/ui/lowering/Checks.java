package dev.lowerscope.ui.lowering;

import dev.lowerscope.inspect.Page;
import dev.lowerscope.lit.TestReport;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What came of a document's RUN lines, by the lines of the test. */
public final class Checks {
    public static final Checks NONE = new Checks(null);

    private final @Nullable TestReport report;
    private final Map<Integer, List<TestReport.Mark>> byLine;

    Checks(@Nullable TestReport report) {
        this.report = report;
        byLine = marks().sorted(Comparator.comparing(TestReport.Mark::state))
                .collect(Collectors.groupingBy(TestReport.Mark::line));
    }

    /** Empty if the document is no test, or has not been run yet. */
    public Optional<TestReport> report() {
        return Optional.ofNullable(report);
    }

    private Stream<TestReport.Mark> marks() {
        return report().stream().flatMap(each -> each.marks().stream());
    }

    /** One for each RUN line that uses the line, the gravest first. */
    public List<TestReport.Mark> at(int line) {
        return byLine.getOrDefault(line, List.of());
    }

    /** The mark that ties a check to a line of some output: a failure by preference, and then one of the page on view. */
    public Optional<TestReport.Mark> tie(int line, Page shown) {
        return at(line).stream()
                .filter(mark -> mark.output() != null)
                .min(Comparator.comparing(TestReport.Mark::state).thenComparing(mark -> !isIn(mark, shown)));
    }

    public static boolean isIn(TestReport.Mark mark, Page page) {
        return mark.output() != null
                && mark.output().text().text().equals(page.text().text());
    }

    /** The checks that are tied to a line of a page. */
    public List<Integer> tiedTo(Page page, int line) {
        return marks().filter(mark -> mark.outputLine() == line && isIn(mark, page))
                .map(TestReport.Mark::line)
                .distinct()
                .toList();
    }

    public Optional<TestReport.Output> outputOf(int runLine) {
        return marks().flatMap(mark -> Stream.ofNullable(mark.output()))
                .filter(output -> output.runLine() == runLine)
                .findFirst();
    }
}
