package dev.lowerscope.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lowerscope.source.Words;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A program that has ended, and the scratch folder that holds what it wrote until this is closed. */
public final class Run implements AutoCloseable {
    private static final long MOST_BYTES = 2L << 30;
    private static final int MOST_REPORT_BYTES = 4 << 20;
    private static final long POLL_MILLIS = 200;

    /**
     * How a program is run.
     *
     * @param traced whether a program of LLVM's that crashes looks up the names for its stack trace, which takes most of a short run's time */
    public record Terms(Duration limit, boolean traced) {}

    private final Scratch scratch = Scratch.create();
    private final Path folder = scratch.folder();
    private final Path out = folder.resolve("standard-output");
    private final Path err;
    private final String name;
    private int status;

    private Run(String program, boolean merged) throws IOException {
        name = new File(program).getName();
        err = merged ? out : folder.resolve("standard-error");
    }

    static Run of(Path program, byte[] input, Toolchain.Call call, Terms terms) throws IOException {
        Run run = new Run(program.toString(), false);
        return run.orClosed(() -> run.execute(
                Stream.concat(Stream.of(program.toString()), call.prepare(run.folder).stream())
                        .toList(),
                run.folder,
                input,
                terms));
    }

    /** Runs any command in a folder. With {@code merged}, its errors go with its output. */
    public static Run of(List<String> command, Path directory, byte[] input, boolean merged, Terms terms)
            throws IOException {
        Run run = new Run(command.get(0), merged);
        return run.orClosed(() -> run.execute(command, directory, input, terms));
    }

    private interface Work {
        void run() throws IOException;
    }

    private Run orClosed(Work work) throws IOException {
        try {
            work.run();
            return this;
        } catch (IOException | RuntimeException failure) {
            close();
            throw failure;
        }
    }

    private void execute(List<String> command, Path directory, byte[] input, Terms terms) throws IOException {
        Duration limit = terms.limit();
        ProcessBuilder builder = new ProcessBuilder(command);
        if (!terms.traced()) builder.environment().put("LLVM_DISABLE_SYMBOLIZATION", "1");
        Process process = builder.directory(directory.toFile())
                .redirectInput(
                        Files.write(folder.resolve("standard-input"), input).toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .redirectErrorStream(err.equals(out))
                .start();
        long start = System.nanoTime();
        try {
            while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                if (System.nanoTime() - start > limit.toNanos())
                    throw new IOException(
                            name + " was stopped at the time limit of " + Words.count(limit.toSeconds(), "second"));
                if (Files.size(out) + Files.size(err) > MOST_BYTES)
                    throw new IOException(name + " was stopped after printing 2 GB");
            }
            status = process.exitValue();
        } catch (InterruptedException cancelled) {
            throw new CancellationException();
        } finally {
            List<ProcessHandle> children =
                    process.isAlive() ? process.descendants().toList() : List.of();
            process.destroyForcibly().onExit().join();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }

    public String name() {
        return name;
    }

    public boolean failed() {
        return status != 0;
    }

    /** A signal gives 128 and up, and a Windows exception a negative number. */
    public boolean crashed() {
        return status < 0 || status >= 128;
    }

    public int status() {
        return status;
    }

    public Path out() {
        return out;
    }

    public Path err() {
        return err;
    }

    /** The end of standard error, which is where a program says why it stopped. */
    public String complaints() throws IOException {
        return end(err);
    }

    /** That, standard output, and the text files that the program left. */
    String everythingSaid() throws IOException {
        StringBuilder said = new StringBuilder(end(err) + end(out));
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.txt")) {
            for (Path file : files) said.append(end(file));
        }
        return said.toString();
    }

    private static String end(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Math.max(0, Files.size(file) - MOST_REPORT_BYTES));
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        }
    }

    @Override
    public void close() throws IOException {
        scratch.close();
    }
}
