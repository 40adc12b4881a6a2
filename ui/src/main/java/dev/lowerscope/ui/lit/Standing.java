package dev.lowerscope.ui.lit;

import dev.lowerscope.lit.TestReport;
import dev.lowerscope.source.Span;

/**
 * What is kept of a report for each test of a folder.
 *
 * @param line of its first fault; -1 if it has none
 */
record Standing(TestReport.Verdict verdict, String reason, int line) {
    static Standing of(TestReport report) {
        return new Standing(
                report.verdict(),
                report.reason(),
                report.firstFault()
                        .filter(Span::isKnown)
                        .map(span -> span.file().lineOf(span.start()))
                        .orElse(-1));
    }

    /** The verdict with its reason. */
    String inWords() {
        return verdict.label() + (reason.isEmpty() ? "" : (line < 0 ? ": " : " at line " + (line + 1) + ": ") + reason);
    }
}
