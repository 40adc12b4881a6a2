package dev.lowerscope.tests.benchmark;

import static dev.lowerscope.tests.benchmark.Timing.JAVA;
import static dev.lowerscope.tests.benchmark.Timing.median;
import static dev.lowerscope.tests.benchmark.Timing.succeed;
import static java.util.Objects.requireNonNull;

import com.sun.management.ThreadMXBean;
import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Words;
import dev.lowerscope.target.Target;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

    private static Benchmark of(String file) throws IOException {
        return new Benchmark(new SourceText(file, TextFile.read(Path.of(file)).text()));
    }

    /** The jar, then the files; or the jar, {@code --start} and files; or the jar, {@code --growth}, and pairs of a small and a large file. */
    public static void main(String[] arguments) throws IOException {
        if (arguments[1].equals("--growth")) {
            System.out.println(
                    "| Files | Lines | Run | Small, ms | Large, ms | Growth | Of allocation |\n|---|---|---|---|---|---|---|");
            for (int i = 2; i + 1 < arguments.length; i += 2)
                of(arguments[i]).growTo(of(arguments[i + 1]), arguments[0]);
            return;
        }
        System.out.println(
                "| File | Lines | Work | Ours, ms | Beside | Theirs, ms | Ratio |\n|---|---|---|---|---|---|---|");
        boolean starts = arguments[1].equals("--start");
        for (String file : List.of(arguments).subList(starts ? 2 : 1, arguments.length)) {
            if (starts) of(file).measureStart(arguments[0]);
            else of(file).measure(arguments[0]);
        }
    }

    private void measure(String jar) {
        Target target = sound(Driver.lower(source, request)).target();
        warm(
                "parse, verify and print",
                () -> sound(Driver.lower(source, request.withPasses(List.of()))),
                "opt-22 -S -passes=verify");
        if (!target.id().equals("spirv")) {
            warm("all of " + target.label(), this::lower, "opt-22 -S -passes=scalarizer");
            return;
        }
        warm(
                "all of SPIR-V",
                () -> sound(Driver.assemble(source, request)).binary().bytes().get(),
                LLC);
        launchers(jar)
                .forEach((name, launcher) -> compare(
                        "all of SPIR-V, as a new process of the " + name,
                        () -> succeed(joined(launcher, "lower", "--emit", "binary", source.name())),
                        LLC,
                        onSource(LLC)));
    }

    private void measureStart(String jar) {
        List<String> idle = List.of(
                JAVA,
                "-cp",
                System.getProperty("java.class.path").replace(jar + File.pathSeparator, ""),
                Idle.class.getName());
        launchers(jar).forEach((name, launcher) -> {
            for (String command : List.of("llc", "lower"))
                compare(
                        "`" + command + "` of the " + name,
                        () -> succeed(joined(launcher, command, source.name())),
                        "an idle Java",
                        idle);
        });
    }

    /** The least that a Java program can take. */
    public static final class Idle {
        private Idle() {}

        public static void main(String[] arguments) {}
    }

    /** The jar, and the image if it has been built. */
    private static Map<String, List<String>> launchers(String jar) {
        Map<String, List<String>> all = new LinkedHashMap<>(Map.of("jar", List.of(JAVA, "-jar", jar)));
        Path image = Path.of(jar).resolveSibling("image/lowerscope/bin/lowerscope");
        if (Files.isExecutable(image)) all.put("image", List.of(image.toString()));
        return all;
    }

    private static List<String> joined(List<String> command, String... more) {
        return Stream.concat(command.stream(), Stream.of(more)).toList();
    }

    private List<String> onSource(String peer) {
        return joined(Words.split(peer, " "), source.name(), "-o", "-");
    }

    private Object lower() {
        return sound(Driver.lower(source, request));
    }

    private void growTo(Benchmark large, String jar) {
        for (int i = 0; i < WARM_UPS; i++) lower();
        large.lower();
        // As much work on each side, so that the small file pays its share of collection.
        int repeats =
                Math.round((float) large.source.text().length() / source.text().length());
        growth(large, "warm", repeats, Benchmark::lower);
        if (large.source.lineCount() > LARGE)
            growth(
                    large,
                    "new process",
                    1,
                    each -> succeed(List.of(JAVA, "-Xmx3g", "-jar", jar, "lower", each.source.name())));
    }

    private void growth(Benchmark large, String how, int repeats, java.util.function.Function<Benchmark, ?> work) {
        double[] smallTimes = new double[RUNS];
        double[] largeTimes = new double[RUNS];
        for (int i = 0; i < RUNS; i++) {
            for (int again = 0; again < repeats; again++) smallTimes[i] += millis(() -> work.apply(this)) / repeats;
            largeTimes[i] = millis(() -> work.apply(large));
        }
        System.out.printf(
                Locale.ROOT,
                "| %s, %s | %,d, %,d | %s | %,.0f | %,.0f | %.1f | %.1f |%n",
                name(),
                large.name(),
                source.lineCount(),
                large.source.lineCount(),
                how,
                median(smallTimes),
                median(largeTimes),
                median(largeTimes) / median(smallTimes),
                large.allocation() / allocation());
    }

    /** The bytes that one lowering allocates. Unlike its time, they do not depend on the processor's caches. */
    private double allocation() {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        long before = threads.getCurrentThreadAllocatedBytes();
        lower();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    private Path name() {
        return Path.of(source.name()).getFileName();
    }

    private static Outcome sound(Outcome outcome) {
        if (outcome.hasErrors()) throw new IllegalArgumentException(outcome.report());
        return outcome;
    }

    private void warm(String work, Supplier<?> ours, String peer) {
        for (int i = 0; i < (source.lineCount() > LARGE ? 1 : WARM_UPS); i++) millis(ours);
        compare(work + ", warm", ours, peer, onSource(peer));
    }

    /** The two take turns, so that a busy machine slows both. */
    private void compare(String work, Supplier<?> ours, String peer, List<String> command) {
        double[] ourTimes = new double[RUNS];
        double[] theirTimes = new double[RUNS];
        for (int i = 0; i < RUNS; i++) {
            ourTimes[i] = millis(ours);
            theirTimes[i] = millis(() -> succeed(command));
        }
        System.out.printf(
                Locale.ROOT,
                "| %s | %,d | %s | %.0f | `%s` | %.0f | %.2f |%n",
                name(),
                source.lineCount(),
                work,
                median(ourTimes),
                peer,
                median(theirTimes),
                median(ourTimes) / median(theirTimes));
    }

    private static double millis(Supplier<?> work) {
        return Timing.millis(() -> requireNonNull(work.get()));
    }
}
