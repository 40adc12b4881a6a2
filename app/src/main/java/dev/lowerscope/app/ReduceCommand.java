package dev.lowerscope.app;

import dev.lowerscope.reduce.Reducer;
import dev.lowerscope.reduce.Symptom;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.source.Utf8;
import dev.lowerscope.source.Words;
import dev.lowerscope.toolchain.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "reduce",
        customSynopsis = "lowerscope reduce [-o FILE] FILE -- COMMAND...",
        description = "Makes a small file on which COMMAND fails in the same way. Ctrl+C ends it with the best so far.")
final class ReduceCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(names = "-o", paramLabel = "FILE", description = "Write to FILE instead of standard output.")
    @Nullable
    String output;

    @Parameters(
            index = "0",
            paramLabel = "FILE",
            description = "LLVM IR as text. Any other text is reduced line by line.")
    String file = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "COMMAND",
            description =
                    "Each try takes the place of FILE or %%s in it, or else is its last argument. One that starts with lowerscope needs no process.")
    List<String> command = new ArrayList<>();

    private String best = "";

    ReduceCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Destinations destinations = new Destinations(terminal, output, null, List.of(file));
        destinations.check(List.of(file));
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        Thread worker = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!ended.isDone()) worker.interrupt();
            ended.join();
        }));
        try (Scratch scratch = Scratch.create()) {
            Path path = FileNames.path(file);
            if (!reduce(TextFile.read(path).text(), new CommandProbe(command, path, scratch))) return Exit.BAD_INPUT;
            return destinations.put(file, "ll", Utf8.encode(best));
        } catch (IOException failure) {
            terminal.complain("cannot reduce " + file + ": " + TextFile.reason(failure));
            return Exit.BAD_INPUT;
        } catch (CancellationException interrupted) {
            // The flag would fail the write.
            var unused = Thread.interrupted();
            return best.isEmpty() ? Exit.BAD_INPUT : destinations.put(file, "ll", Utf8.encode(best));
        } finally {
            ended.complete(true);
        }
    }

    /** False after a complaint. */
    private boolean reduce(String text, CommandProbe probe) throws IOException {
        long start = System.nanoTime();
        Symptom wanted = probe.symptoms(text).stream().findFirst().orElse(null);
        probe.limitBy(Duration.ofNanos(System.nanoTime() - start));
        if (wanted == null || probe.symptoms("").contains(wanted)) {
            terminal.complain(
                    wanted == null
                            ? "the command does not fail on " + file
                            : "the command fails in the same way on an empty file, so " + file + " is not the cause"
                                    + (wanted.gist().isEmpty() ? "" : ": " + wanted.gist()));
            return false;
        }
        terminal.report("keeping: " + (wanted.gist().isEmpty() ? wanted.kind() : wanted.gist()) + "\n"
                + Words.count(text.lines().count(), "line") + "\n");
        best = text;
        Reducer.reduce(
                text,
                candidate -> {
                    try {
                        return probe.symptoms(candidate).contains(wanted);
                    } catch (IOException unanswered) {
                        return false;
                    }
                },
                smaller -> {
                    if (smaller.lines().count() < best.lines().count())
                        terminal.report(Words.count(smaller.lines().count(), "line") + "\n");
                    best = smaller;
                });
        return true;
    }
}
