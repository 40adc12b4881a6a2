package dev.lowerscope.tests.benchmark;

import static dev.lowerscope.tests.benchmark.Timing.median;
import static dev.lowerscope.tests.benchmark.Timing.millis;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lowerscope.driver.Loaded;
import dev.lowerscope.driver.Request;
import dev.lowerscope.driver.Runner;
import dev.lowerscope.run.machine.Conditions;
import dev.lowerscope.run.machine.Entry;
import dev.lowerscope.run.machine.Machine;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.run.machine.RootBindings;
import dev.lowerscope.run.pipeline.Pipeline;
import dev.lowerscope.run.pipeline.PipelineReader;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.target.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Measures the executor beside LLVM's interpreter, and verdicts on pairs of a file and its pipeline. {@code tests/benchmark} starts it. */
public final class RunBenchmark {
    private static final int RUNS = Integer.getInteger("runs", 9);
    private static final int WARM_UPS = 3;
    private static final int ROUNDS = 1_000_000;
    private static final int INSTRUCTIONS_IN_LOOP = 18;

    /** Integers, floats, memory and a branch. */
    private static final String LOOP = """
            target triple = "spirv64-unknown-unknown"
            @table = internal global [16 x i32] zeroinitializer
            define i32 @main() {
            entry:
              br label %%loop
            loop:
              %%i = phi i32 [ 0, %%entry ], [ %%next, %%loop ]
              %%hash = phi i32 [ 1, %%entry ], [ %%chosen, %%loop ]
              %%sum = phi float [ 0.0, %%entry ], [ %%more, %%loop ]
              %%product = mul i32 %%hash, 16777619
              %%high = lshr i32 %%product, 28
              %%at = getelementptr i32, ptr @table, i32 %%high
              %%old = load i32, ptr %%at
              %%mixed = xor i32 %%product, %%old
              store i32 %%i, ptr %%at
              %%real = uitofp i32 %%high to float
              %%half = fmul float %%sum, 0.5
              %%more = fadd float %%half, %%real
              %%large = fcmp ogt float %%more, 16.0
              %%odd = or i32 %%mixed, 1
              %%chosen = select i1 %%large, i32 %%odd, i32 %%mixed
              %%next = add i32 %%i, 1
              %%again = icmp ult i32 %%next, %d
              br i1 %%again, label %%loop, label %%done
            done:
              ret i32 0
            }
            """.formatted(ROUNDS);

    private static final Request REQUEST = Request.byTriple(Target.all());

    private RunBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        // The verdicts come first, so that the executor is not tuned to the loop alone.
        System.out.println("| File | Steps | Verdict, ms | Holds |\n|---|---|---|---|");
        for (int i = 0; i + 1 < arguments.length; i += 2)
            verdict(read(arguments[i]), PipelineReader.read(read(arguments[i + 1])));
        instructions();
    }

    private static SourceText read(String file) throws IOException {
        return new SourceText(file, TextFile.read(Path.of(file)).text());
    }

    private static void verdict(SourceText source, Pipeline pipeline) {
        Runner runner = new Runner(REQUEST).on(pipeline);
        for (int i = 0; i < WARM_UPS; i++) runner.run(source);
        double[] times = IntStream.range(0, RUNS)
                .mapToDouble(i -> millis(() -> runner.run(source)))
                .toArray();
        Runner.Report report = runner.run(source);
        long steps = report.verdicts().stream()
                .mapToLong(verdict -> verdict.before().steps())
                .sum();
        System.out.printf(
                Locale.ROOT,
                "| %s | %,d | %.0f | %s |%n",
                source.name(),
                steps,
                median(times),
                report.holds() ? "yes" : "no");
    }

    private static void instructions() {
        Program program = Loaded.asWritten(new SourceText("loop.ll", LOOP), REQUEST)
                .program()
                .get();
        Entry entry = program.entries().get(0);
        Pipeline once = PipelineReader.read(new SourceText("once.yaml", "Kernel: { Entry: main, GlobalSize: 1 }"));
        Runnable ours = () -> {
            Diagnostic failure = Machine.run(
                            program,
                            entry,
                            once,
                            new Machine.Host(entry, List.of(), RootBindings.NONE),
                            Conditions.DEFAULT)
                    .failure();
            if (failure != null) throw new IllegalStateException(failure.message());
        };
        for (int i = 0; i < WARM_UPS; i++) ours.run();
        double[] ourTimes = new double[RUNS];
        double[] theirTimes = new double[RUNS];
        for (int i = 0; i < RUNS; i++) {
            ourTimes[i] = millis(ours);
            theirTimes[i] = millis(RunBenchmark::lli);
        }
        double millions = (double) ROUNDS * INSTRUCTIONS_IN_LOOP / 1e6;
        System.out.printf(
                Locale.ROOT,
                "%nMillions of instructions a second: %.0f; `lli-22 -force-interpreter` %.0f; ratio of the times %.2f%n",
                1e3 * millions / median(ourTimes),
                1e3 * millions / median(theirTimes),
                median(ourTimes) / median(theirTimes));
    }

    private static void lli() {
        try {
            Process process = new ProcessBuilder("lli-22", "-force-interpreter")
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            try (var input = process.getOutputStream()) {
                input.write(LOOP.substring(LOOP.indexOf("@table")).getBytes(UTF_8));
            }
            if (process.waitFor() != 0) throw new IllegalStateException("lli-22 failed");
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
