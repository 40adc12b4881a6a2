package dev.lowerscope.tests;

import dev.lowerscope.pass.Driver;
import dev.lowerscope.pass.Outcome;
import dev.lowerscope.pass.Request;
import dev.lowerscope.pass.Target;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Measures Lowerscope beside LLVM, and prints the ratios. {@code tests/benchmark} starts it with the jar on the class path
 * and the files to measure.
 */
public final class Benchmark {
    private static final int WARM_UPS = 8;
    private static final int RUNS = 5;

    private Benchmark() {}

    public static void main(String[] files) throws IOException {
        System.out.println(
                "| File | Lines | Work | Ours, ms | Beside | Theirs, ms | Ratio |\n|---|---|---|---|---|---|---|");
        for (String file : files) measure(Path.of(file));
    }

    private static void measure(Path file) throws IOException {
        SourceText source = new SourceText(file.toString(), TextFile.read(file).text());
        Request request = Request.byTriple(Target.all());
        Outcome lowered = Driver.lower(source, request);
        if (lowered.hasErrors()) throw new IllegalArgumentException(lowered.report());
        String start = "| " + file.getFileName() + " | " + source.lineCount() + " | ";
        Runnable whole = () -> {
            Outcome outcome = Driver.lower(source, request);
            if (outcome.binary() != null && outcome.binary().bytes().get().length == 0)
                throw new IllegalStateException("no binary");
        };
        compare(
                start + "parse, verify and print, warm",
                () -> Driver.lower(source, request.withPasses(List.of())),
                source,
                "opt-22 -S -passes=verify");
        if (lowered.target().id().equals("spirv")) {
            String llc = "llc-22 -O0 -filetype=obj";
            compare(start + "all of SPIR-V, warm", whole, source, llc);
            String java = ProcessHandle.current().info().command().orElseThrow();
            compareAsIs(
                    start + "all of SPIR-V, as a new process",
                    () -> run(List.of(
                            java,
                            "-jar",
                            System.getProperty("java.class.path"),
                            "lower",
                            "--emit",
                            "binary",
                            file.toString())),
                    source,
                    llc);
        } else {
            compare(
                    start + "all of " + lowered.target().label() + ", warm",
                    whole,
                    source,
                    "opt-22 -S -passes=scalarizer");
        }
    }

    private static void compare(String start, Runnable ours, SourceText source, String peer) {
        for (int i = 0; i < (source.lineCount() > 500_000 ? 1 : WARM_UPS); i++) ours.run();
        compareAsIs(start, ours, source, peer);
    }

    /** The two take turns, so that a busy machine slows both. */
    private static void compareAsIs(String start, Runnable ours, SourceText source, String peer) {
        List<String> command = Stream.concat(Words.split(peer, " ").stream(), Stream.of(source.name(), "-o", "-"))
                .toList();
        double[] ourTimes = new double[RUNS];
        double[] theirTimes = new double[RUNS];
        for (int i = 0; i < RUNS; i++) {
            ourTimes[i] = millis(ours);
            theirTimes[i] = Boolean.getBoolean("alone") ? Double.NaN : millis(() -> run(command));
        }
        System.out.printf(
                Locale.ROOT,
                "%s | %.0f | `%s` | %.0f | %.2f |%n",
                start,
                median(ourTimes),
                peer,
                median(theirTimes),
                median(ourTimes) / median(theirTimes));
    }

    private static double millis(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    private static double median(double[] times) {
        return Arrays.stream(times).sorted().toArray()[times.length / 2];
    }

    private static void run(List<String> command) {
        try {
            int status = new ProcessBuilder(command)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start()
                    .waitFor();
            if (status != 0) throw new IllegalStateException(command + " ended with status " + status);
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
