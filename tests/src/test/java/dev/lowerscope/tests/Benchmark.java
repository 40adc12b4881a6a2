package dev.lowerscope.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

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
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Measures Lowerscope beside LLVM, and prints the ratios. {@code tests/benchmark} starts it. */
public final class Benchmark {
    private static final int WARM_UPS = 12;
    private static final int RUNS = Integer.getInteger("runs", 9);
    private static final int LARGE = 500_000;
    private static final String LLC = "llc-22 -O0 -filetype=obj";

    private final SourceText source;
    private final Request request = Request.byTriple(Target.all());

    private Benchmark(SourceText source) {
        this.source = source;
    }

    /** The jar, then the files. */
    public static void main(String[] arguments) throws IOException {
        System.out.println(
                "| File | Lines | Work | Ours, ms | Beside | Theirs, ms | Ratio |\n|---|---|---|---|---|---|---|");
        for (String file : List.of(arguments).subList(1, arguments.length))
            new Benchmark(new SourceText(file, TextFile.read(Path.of(file)).text())).measure(arguments[0]);
    }

    private void measure(String jar) {
        Target target = sound(Driver.assemble(source, request)).target();
        warm(
                "parse, verify and print",
                () -> sound(Driver.lower(source, request.withPasses(List.of()))),
                "opt-22 -S -passes=verify");
        if (!target.id().equals("spirv")) {
            warm(
                    "all of " + target.label(),
                    () -> sound(Driver.lower(source, request)),
                    "opt-22 -S -passes=scalarizer");
            return;
        }
        warm(
                "all of SPIR-V",
                () -> sound(Driver.assemble(source, request)).binary().bytes().get(),
                LLC);
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        compare(
                "all of SPIR-V, as a new process",
                () -> run(List.of(java, "-jar", jar, "lower", "--emit", "binary", source.name())),
                LLC);
    }

    private static Outcome sound(Outcome outcome) {
        if (outcome.hasErrors()) throw new IllegalArgumentException(outcome.report());
        return outcome;
    }

    private void warm(String work, Supplier<?> ours, String peer) {
        for (int i = 0; i < (source.lineCount() > LARGE ? 1 : WARM_UPS); i++) millis(ours);
        compare(work + ", warm", ours, peer);
    }

    /** The two take turns, so that a busy machine slows both. */
    private void compare(String work, Supplier<?> ours, String peer) {
        List<String> command = Stream.concat(Words.split(peer, " ").stream(), Stream.of(source.name(), "-o", "-"))
                .toList();
        double[] ourTimes = new double[RUNS];
        double[] theirTimes = new double[RUNS];
        for (int i = 0; i < RUNS; i++) {
            ourTimes[i] = millis(ours);
            theirTimes[i] = millis(() -> run(command));
        }
        System.out.printf(
                Locale.ROOT,
                "| %s | %,d | %s | %.0f | `%s` | %.0f | %.2f |%n",
                Path.of(source.name()).getFileName(),
                source.lineCount(),
                work,
                median(ourTimes),
                peer,
                median(theirTimes),
                median(ourTimes) / median(theirTimes));
    }

    private static double millis(Supplier<?> work) {
        long start = System.nanoTime();
        requireNonNull(work.get());
        return (System.nanoTime() - start) / 1e6;
    }

    private static double median(double[] times) {
        return Arrays.stream(times).sorted().toArray()[times.length / 2];
    }

    private static Process run(List<String> command) {
        try {
            Process process = new ProcessBuilder(command)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            String complaints = new String(process.getErrorStream().readAllBytes(), UTF_8);
            if (process.waitFor() != 0) throw new IllegalStateException(command + " failed: " + complaints);
            return process;
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
