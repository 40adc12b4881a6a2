package dev.lowerscope.lit;

import dev.lowerscope.ir.Spelling;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.syntax.Notation;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What came of a test.
 *
 * @param reason why it failed or was skipped, or what of it was left out; "" if there is nothing to say
 * @param marks for its RUN lines and checks. A check has one for each RUN line that uses it.
 */
public record TestReport(Verdict verdict, String reason, List<Mark> marks, List<Diagnostic> diagnostics) {
    public static final Kind CHECK = new Kind("check", Kind.Cause.TEST);
    public static final Kind NO_FILECHECK = new Kind("no-filecheck", Kind.Cause.OUTSIDE);

    public enum Verdict {
        PASSED("PASS"),
        FAILED("FAIL"),
        FAILED_AS_EXPECTED("XFAIL"),
        PASSED_UNEXPECTEDLY("XPASS"),
        SKIPPED("UNSUPPORTED");

        /** As lit prints it. */
        public final String code;

        Verdict(String code) {
            this.code = code;
        }

        public boolean isFailure() {
            return this == FAILED || this == PASSED_UNEXPECTEDLY;
        }

        public String label() {
            return Spelling.keyword(this).replace('_', ' ');
        }
    }

    /** From the one that matters most. */
    public enum State {
        FAILED,
        PASSED,
        SKIPPED
    }

    /** What FileCheck read. {@code runLine} counts from 0. */
    public record Output(
            int runLine, SourceText text, @Nullable Notation notation) {}

    /**
     * How a line of the test fared.
     *
     * @param output null unless it is tied to a line of one
     * @param outputLine the line that it matched or, if it failed, its nearest miss
     */
    public record Mark(
            int line, State state, String note, @Nullable Output output, int outputLine) {
        Mark(int line, State state, String note) {
            this(line, state, note, null, -1);
        }
    }

    public static TestReport without(Verdict verdict, String reason) {
        return new TestReport(verdict, reason, List.of(), List.of());
    }

    /** Where the first thing that went wrong is. */
    public Optional<Span> firstFault() {
        return diagnostics.stream()
                .filter(Diagnostic::isError)
                .map(Diagnostic::span)
                .findFirst();
    }
}
