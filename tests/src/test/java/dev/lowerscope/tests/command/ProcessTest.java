package dev.lowerscope.tests.command;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.app.Main;
import dev.lowerscope.tests.support.Judge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own can show. */
class ProcessTest {
    @TempDir
    Path folder;

    private static Judge.Verdict lowerscope(String heap, String... arguments) {
        Stream<String> start =
                Stream.of("-Xmx" + heap, "-cp", System.getProperty("java.class.path"), Main.class.getName());
        return Judge.JAVA.run("", Stream.concat(start, Stream.of(arguments)).toArray(String[]::new));
    }

    private static String functions(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "define float @f" + i
                        + "(float %x) {\n  %r = call float @llvm.sin.f32(float %x)\n  ret float %r\n}\n")
                .collect(joining("", "target triple = \"spirv64\"\n", ""));
    }

    @Test
    void aLackOfMemoryIsADiagnosticAndTheNextFileGoesOn() throws IOException {
        Path large = Files.writeString(folder.resolve("large.ll"), functions(60_000));
        Path small = Files.writeString(folder.resolve("small.ll"), functions(1));
        Judge.Verdict verdict = lowerscope("48m", "lower", large.toString(), small.toString());
        assertThat(verdict.status()).isEqualTo(1);
        assertThat(verdict.err())
                .startsWith(large + ": error: out of memory in ")
                .contains("[limit]", "java -Xmx");
        assertThat(verdict.out()).contains("OpName %f0 \"f0\"");
    }

    /** A limit on the size of files stands in for a full disk. */
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aWriteThatFailsHalfwayLeavesTheOldFileWhole() throws IOException {
        Path input = Files.writeString(folder.resolve("in.ll"), functions(2000));
        Path output = Files.writeString(folder.resolve("out.spvasm"), "old");
        Judge.Verdict verdict = new Judge("sh")
                .run(
                        "",
                        "-c",
                        "ulimit -f 100; exec \"$@\"",
                        "sh",
                        Judge.JAVA.program(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "lower",
                        input.toString(),
                        "-o",
                        output.toString());
        assertThat(verdict.err()).startsWith("lowerscope: error: cannot write " + output);
        assertThat(verdict.status()).isEqualTo(1);
        assertThat(output).hasContent("old");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.ll", "out.spvasm");
    }
}
