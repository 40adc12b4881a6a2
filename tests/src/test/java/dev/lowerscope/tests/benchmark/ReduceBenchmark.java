package dev.lowerscope.tests.benchmark;

import static dev.lowerscope.tests.benchmark.Timing.JAVA;
import static dev.lowerscope.tests.benchmark.Timing.millis;
import static dev.lowerscope.tests.benchmark.Timing.succeed;

import dev.lowerscope.driver.ShellWords;
import dev.lowerscope.toolchain.Run;
import dev.lowerscope.toolchain.Scratch;
import dev.lowerscope.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reduces the files on which {@code llc-22} crashes, beside {@code llvm-reduce-22}. {@code tests/benchmark --reduce} starts it. */
public final class ReduceBenchmark {
    private static final String LLC = "llc-22 -O0 -o /dev/null";

    /** What stays of an error when names and types change, or else the pass that crashed. */
    private static final Pattern GIST = Pattern.compile(
            "LLVM ERROR: (?:.*?(G_[A-Z_]+ )|([A-Za-z -]+))|Running pass '(?!Function Pass Manager)(.*?)'");

    private ReduceBenchmark() {}

    /** The jar, then the files. */
    public static void main(String[] arguments) throws IOException {
        System.out.println(
                "| File | Our lines | Theirs | Ratio | Ours, ms | Theirs, ms | Ratio |\n|---|---|---|---|---|---|---|");
        for (String file : List.of(arguments).subList(1, arguments.length)) {
            try (Scratch scratch = Scratch.create();
                    Run run = Run.of(
                            ShellWords.split(LLC),
                            scratch.folder(),
                            Files.readAllBytes(Path.of(file)),
                            true,
                            new Run.Terms(Toolchain.USUAL_LIMIT, false))) {
                Matcher gist = GIST.matcher(run.complaints());
                if (run.failed() && gist.find())
                    measure(
                            arguments[0],
                            file,
                            Stream.of(1, 2, 3)
                                    .map(gist::group)
                                    .filter(Objects::nonNull)
                                    .findFirst()
                                    .orElseThrow(),
                            scratch.folder());
            }
        }
    }

    private static void measure(String jar, String file, String gist, Path folder) throws IOException {
        Path ours = folder.resolve("ours.ll");
        Path theirs = folder.resolve("theirs.ll");
        Path test = Files.writeString(
                folder.resolve("test"),
                "#!/bin/sh\n" + LLC + " \"$1\" 2>&1 | " + ShellWords.join(List.of("grep", "-qF", "--", gist)) + "\n");
        if (!test.toFile().setExecutable(true)) throw new IOException("cannot make " + test + " a program");
        List<String> command = new ArrayList<>(List.of(JAVA, "-jar", jar, "reduce", "-o", ours.toString(), file, "--"));
        command.addAll(ShellWords.split(LLC));
        double ourTime = millis(() -> succeed(command));
        double theirTime =
                millis(() -> succeed(List.of("llvm-reduce-22", "--test=" + test, file, "-o", theirs.toString())));
        int ourLines = Files.readAllLines(ours).size();
        int theirLines = Files.readAllLines(theirs).size();
        System.out.printf(
                Locale.ROOT,
                "| %s | %d | %d | %.2f | %,.0f | %,.0f | %.2f |%n",
                Path.of(file).getFileName(),
                ourLines,
                theirLines,
                (double) ourLines / theirLines,
                ourTime,
                theirTime,
                ourTime / theirTime);
    }
}
