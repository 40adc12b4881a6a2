package dev.lowerscope.lit;

import static java.util.Objects.requireNonNull;

import dev.lowerscope.lit.Invocation.Expectation;
import dev.lowerscope.lit.TestReport.Mark;
import dev.lowerscope.lit.TestReport.State;
import dev.lowerscope.lit.TestReport.Verdict;
import dev.lowerscope.source.Cancellation;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.Severity;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.Span;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.source.Words;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.toolchain.Finding;
import dev.lowerscope.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs one test as lit would, but for the lines that are not safe or not ours to run. It goes on after a line that fails. */
public final class TestRun {
    /** What one call of FileCheck would have read. {@code refusal} is whether that is the complaint of a program that was to fail. */
    record Reading(List<String> prefixes, TestReport.Output output, boolean refusal) {}

    private final SourceText source;
    private final Bench bench;
    private final Sandbox sandbox;
    private final Programs programs;

    /** Null unless FileCheck is not to run, and what it would read is wanted. */
    private final @Nullable List<Reading> readings;

    private final List<Mark> marks = new ArrayList<>();
    private final List<Diagnostic> faults = new ArrayList<>();
    private final Map<String, Span> skips = new LinkedHashMap<>();
    private final Map<String, Notation> notations = new HashMap<>();

    /** The files that a line was to write which was skipped or has failed, until another line writes them. */
    private final Set<String> doubtful = new HashSet<>();

    private int ran;
    private int skipped;

    private TestRun(SourceText source, Bench bench, Sandbox sandbox, @Nullable List<Reading> readings) {
        this.source = source;
        this.bench = bench;
        this.sandbox = sandbox;
        this.readings = readings;
        programs = new Programs(bench, sandbox);
    }

    /** It throws nothing but cancellation. {@code folder} is the test's own, if it has one. */
    public static TestReport of(SourceText source, @Nullable Path folder, Bench bench) {
        return run(source, folder, bench, null);
    }

    static TestReport run(SourceText source, @Nullable Path folder, Bench bench, @Nullable List<Reading> readings) {
        TestFile test = TestFile.of(source);
        if (test.runs().isEmpty()) return TestReport.without(Verdict.SKIPPED, "it has no RUN line");
        try (Sandbox sandbox = new Sandbox(source, folder)) {
            Features features = bench.features();
            for (String needed : test.requires()) if (!features.hold(needed)) throw new Skip("it requires " + needed);
            for (String barred : test.unsupported())
                if (features.hold(barred)) throw new Skip("it is unsupported with " + barred);
            boolean expected = test.expectedFailures().stream().anyMatch(features::hold);
            TestRun run = new TestRun(source, bench, sandbox, readings);
            test.runs().forEach(run::line);
            return run.report(expected, source.spanOf(test.runs().get(0).first()));
        } catch (Skip skip) {
            String reason = requireNonNull(skip.getMessage());
            Diagnostic note = new Diagnostic(
                    Severity.NOTE,
                    TestReport.CHECK,
                    source.spanOf(test.runs().get(0).first()),
                    "the test is skipped: " + reason,
                    null);
            return new TestReport(Verdict.SKIPPED, reason, List.of(), List.of(note));
        } catch (IOException failure) {
            return new TestReport(
                    Verdict.FAILED,
                    TextFile.reason(failure),
                    List.of(),
                    List.of(Finding.of(failure).diagnostic()));
        }
    }

    private void line(TestFile.Run line) {
        Cancellation.check();
        Span place = source.spanOf(line.first());
        int known = faults.size();
        List<List<Invocation>> pipelines = List.of();
        try {
            pipelines = Script.parse(line.script(), sandbox, bench.features());
            if (pipelines.isEmpty()) return;
            for (Invocation call : pipelines.stream().flatMap(List::stream).toList()) admit(call);
            for (List<Invocation> pipeline : pipelines) if (faults.size() == known) pipe(pipeline, line.first());
            ran++;
        } catch (Skip skip) {
            skipped++;
            skips.putIfAbsent(skip.getMessage(), place);
            marks.add(new Mark(line.first(), State.SKIPPED, "Skipped: " + skip.getMessage()));
            giveUpFiles(line, pipelines);
            return;
        } catch (IOException failure) {
            faults.add(new Diagnostic(Severity.ERROR, TestReport.CHECK, place, TextFile.reason(failure), null));
        }
        boolean passed = faults.size() == known;
        if (!passed) giveUpFiles(line, pipelines);
        marks.add(new Mark(line.first(), passed ? State.PASSED : State.FAILED, passed ? "Passed" : "Failed"));
    }

    private void admit(Invocation call) throws IOException {
        if (readings == null || !isFileCheck(call)) programs.admit(call);
        else sandbox.admit(call);
    }

    /** Of a line that could not be read, any file that it names may be one that it writes. */
    private void giveUpFiles(TestFile.Run line, List<List<Invocation>> pipelines) {
        if (pipelines.isEmpty()) doubtful.addAll(Script.filesIn(line.script(), sandbox));
        pipelines.stream().flatMap(List::stream).flatMap(Invocation::written).forEach(doubtful::add);
    }

    private static boolean isFileCheck(Invocation call) {
        return call.program().equals(Toolchain.FILECHECK.name());
    }

    /** One after the other. As in lit, each of them must end as it is expected to. */
    private void pipe(List<Invocation> pipeline, int runLine) throws IOException {
        byte[] piped = new byte[0];
        Notation notation = null;
        boolean refusal = false;
        for (Invocation call : pipeline) {
            requireInputs(call);
            byte[] input = call.input() == null ? piped : sandbox.read(call.input());
            if (call.input() != null) notation = notations.get(call.input());
            Ending ending = isFileCheck(call) && call.expectation() == Expectation.SUCCESS && !call.merged()
                    ? check(call, input, notation, refusal, runLine)
                    : programs.run(call, call.arguments(), input);
            if (ending == null || !endedWell(call, ending, source.spanOf(runLine))) return;
            if (call.errors() != null) sandbox.write(call.errors(), ending.err(), false);
            if (call.output() != null) sandbox.write(call.output(), ending.out(), call.appends());
            piped = call.output() == null ? ending.out() : new byte[0];
            notation = ending.notation();
            refusal = call.expectation() != Expectation.SUCCESS;
            call.written().forEach(file -> {
                doubtful.remove(file);
                notations.compute(file, (same, old) -> ending.notation());
            });
        }
    }

    /** A file that an earlier line was to make may be missing, or be left over from one before that. */
    private void requireInputs(Invocation call) {
        boolean gaps = skipped > 0 || !faults.isEmpty();
        if (call.read()
                .anyMatch(file ->
                        doubtful.contains(file) || (gaps && file.startsWith(Sandbox.OUTPUTS) && !sandbox.has(file))))
            throw new Skip("it needs a file from a line that did not run");
    }

    /** Null if a check has failed, or FileCheck is not to run. */
    private @Nullable Ending check(
            Invocation call, byte[] piped, @Nullable Notation notation, boolean refusal, int runLine)
            throws IOException {
        FileCheckCall arguments = FileCheckCall.of(call.arguments());
        String file = arguments.inputFile();
        SourceText text = new SourceText("output", Utf8.decode(file == null ? piped : sandbox.read(file)));
        TestReport.Output output = new TestReport.Output(runLine, text, file == null ? notation : notations.get(file));
        if (readings != null) {
            if (sandbox.test().equals(arguments.checkFile()))
                readings.add(new Reading(arguments.prefixes(), output, refusal));
            return null;
        }
        Ending ending = programs.run(call, arguments.verbose(), piped);
        FileCheckLog log = new FileCheckLog(
                Utf8.decode(ending.err()), arguments, sandbox.test(), source, output, source.spanOf(runLine));
        marks.addAll(log.marks);
        faults.addAll(log.faults);
        return log.faults.isEmpty() ? ending : null;
    }

    private boolean endedWell(Invocation call, Ending ending, Span place) {
        Diagnostic crash = ending.crash();
        Expectation ended =
                crash != null ? Expectation.CRASH : ending.status() == 0 ? Expectation.SUCCESS : Expectation.FAILURE;
        if (ended == call.expectation()) return true;
        String message = ended == Expectation.SUCCESS
                ? call.program() + " succeeded, but was to fail"
                : call.expectation() == Expectation.CRASH
                        ? call.program() + " failed, but was to crash"
                        : ending.complaint().startsWith(call.program())
                                ? ending.complaint()
                                : call.program() + ": " + ending.complaint();
        faults.add(
                crash != null
                        ? crash.at(place)
                        : new Diagnostic(Severity.ERROR, TestReport.CHECK, place, message, null));
        return false;
    }

    private TestReport report(boolean expectedToFail, Span firstRun) {
        List<Diagnostic> all = new ArrayList<>(faults.stream()
                .distinct()
                .map(fault -> expectedToFail ? fault.as(Severity.NOTE) : fault)
                .toList());
        skips.forEach((reason, place) -> all.add(
                reason.equals(Programs.missing(Toolchain.FILECHECK))
                        ? new Diagnostic(
                                Severity.NOTE,
                                TestReport.NO_FILECHECK,
                                place,
                                "the checks are not run, since FileCheck was not found",
                                "it comes with LLVM's tools")
                        : new Diagnostic(
                                Severity.NOTE, TestReport.CHECK, place, "this RUN line is skipped: " + reason, null)));
        String firstSkip = skips.keySet().stream().findFirst().orElse("none of its RUN lines applies");
        if (!faults.isEmpty())
            return new TestReport(
                    expectedToFail ? Verdict.FAILED_AS_EXPECTED : Verdict.FAILED,
                    faults.get(0).message(),
                    marks,
                    all);
        // A line that was skipped may be the one that fails.
        if (ran == 0 || (expectedToFail && skipped > 0)) return new TestReport(Verdict.SKIPPED, firstSkip, marks, all);
        if (!expectedToFail)
            return new TestReport(
                    Verdict.PASSED,
                    skipped == 0 ? "" : Words.count(skipped, "RUN line") + " skipped: " + firstSkip,
                    marks,
                    all);
        all.add(new Diagnostic(
                Severity.ERROR, TestReport.CHECK, firstRun, "the test passes, but is marked XFAIL", null));
        return new TestReport(Verdict.PASSED_UNEXPECTEDLY, "it is marked XFAIL", marks, all);
    }
}
