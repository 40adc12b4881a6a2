package dev.lowerscope.tests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lowerscope.source.Words;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** An outside tool that judges our output. Without it a test is skipped with a notice, and in CI it fails. */
public record Judge(String program) {
    public static final Judge JAVA =
            new Judge(ProcessHandle.current().info().command().orElse("java"));
    public static final Judge OPT = new Judge("opt-22");
    public static final Judge FILECHECK = new Judge("FileCheck-22");
    public static final Judge LLI = new Judge("lli-22");
    public static final Judge CLANG = new Judge("clang-22");
    public static final Judge CLANG_23 = new Judge("clang-23");
    public static final Judge STRESS = new Judge("llvm-stress-22");

    private static final Set<String> NOTICED = ConcurrentHashMap.newKeySet();

    /** What a program printed, and how it ended. */
    public record Verdict(int status, String out, String err) {}

    public Verdict run(String input, String... arguments) {
        String file = path().toString();
        try {
            Path in = Files.writeString(Files.createTempFile("judge", ".in"), input);
            Path err = Files.createTempFile("judge", ".err");
            try {
                Process process = new ProcessBuilder(Stream.concat(Stream.of(file), Arrays.stream(arguments))
                                .toList())
                        .redirectInput(in.toFile())
                        .redirectError(err.toFile())
                        .start();
                String out = new String(process.getInputStream().readAllBytes(), UTF_8);
                return new Verdict(process.waitFor(), out, new String(Files.readAllBytes(err), UTF_8));
            } finally {
                Files.delete(in);
                Files.delete(err);
            }
        } catch (IOException | InterruptedException failure) {
            throw new AssertionError(failure);
        }
    }

    /** The output of a run that must succeed. */
    public String output(String input, String... arguments) {
        Verdict verdict = run(input, arguments);
        assertThat(verdict.status())
                .as("%s said: %s", program, verdict.err().isEmpty() ? verdict.out() : verdict.err())
                .isZero();
        return verdict.out();
    }

    /** What {@code lli} prints for a module. It does not know the matrix intrinsics, which {@code opt} expands first. */
    public static String interpret(String module, String... arguments) {
        return LLI.output(
                module.contains("@llvm.matrix.") ? OPT.output(module, "-S", "-passes=lower-matrix-intrinsics") : module,
                arguments);
    }

    /** Ends the test if it is not installed. */
    public Path path() {
        Optional<Path> file = find();
        require(file.isPresent(), program + " is not on the PATH");
        return file.orElseThrow();
    }

    public boolean isInstalled() {
        return find().isPresent();
    }

    private Optional<Path> find() {
        return Words.split(System.getenv("PATH"), File.pathSeparator).stream()
                .map(folder -> Path.of(folder).resolve(program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Skips the test with a notice of what is missing, or fails it in CI. */
    public static void require(boolean installed, String missing) {
        if (System.getenv("CI") != null) assertThat(installed).as(missing).isTrue();
        skipUnless(installed, missing);
    }

    static void skipUnless(boolean installed, String missing) {
        if (!installed && NOTICED.add(missing))
            System.err.println("NOTICE: " + missing + ", so the tests that it judges are skipped");
        assumeTrue(installed, missing);
    }
}
