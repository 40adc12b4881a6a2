package dev.lowerscope.tests.run;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.ui.files.Example;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineFileTest {
    private static final String KERNEL = """
            target triple = "spirv64-unknown-unknown"
            define spir_kernel void @main(ptr addrspace(1) %data) {
              %x = load i32, ptr addrspace(1) %data
              %y = add i32 %x, 1
              store i32 %y, ptr addrspace(1) %data
              ret void
            }
            """;

    private static final String PIPELINE = """
            Kernel:
              Entry: main
              GlobalSize: [1]
              Arguments: [Data]
            Buffers:
              - Name: Data
                Format: Int32
                Data: [41]
              - Name: Answer
                Format: Int32
                Data: [42]
            Results:
              - Result: Next
                Rule: BufferExact
                Actual: Data
                Expected: Answer
            """;

    private static final String HOLDS = "main: before and after agree on 1 value; the expected result holds\n";

    @TempDir
    Path folder;

    private Judge.Verdict run(String source, byte[] pipeline, String... flags) throws IOException {
        Path file = Files.write(folder.resolve("inputs.yaml"), pipeline);
        return Fixtures.lowerscope(
                source,
                Stream.concat(Stream.of("run", "--inputs", file.toString(), "-"), Stream.of(flags))
                        .toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Data: [41]       | Data: [41, x]        | 8  | 'x' is not a number of the format Int32
            Data: [41]       | Data: [4294967296]   | 8  | is not a number of the format Int32
            Data: [41]       | Data: [41            | 9  | this is not YAML
            Data: [41]       | FillSize: 99999999   | 8  | at most 64 MB
            Data: [41]       | Values: [41]         | 6  | needs the key Data
            Data: [42]       | Data: [43]           | 13 | Next does not hold for the source: Data[0] is 42, not 43
            Data: [42]       | Data: [42, 0]        | 13 | different sizes
            Name: Answer     | Name: Data           | 9  | two buffers named Data
            [Data]           | [Date]               | 4  | there is no buffer named Date
            Entry: main      | Entry: other         | 2  | no entry point named other
            GlobalSize: [1]  | GlobalSize: [0]      | 3  | must be a whole number from 1
            Rule: BufferExact | Rule: BufferFloatULP | 14 | compares floats
            Rule: BufferExact | Rule: Exact         | 14 | not 'Exact'
            Kernel:          | Colonel:             | 1  | needs the key Shaders or Kernel
            """)
    void aFaultIsReportedAtItsLine(String right, String wrong, int line, String message) throws IOException {
        Judge.Verdict verdict = run(KERNEL, PIPELINE.replace(right, wrong).getBytes(UTF_8));
        assertThat(verdict.err().lines().findFirst().orElse(""))
                .contains("inputs.yaml:" + line + ":", "error:", message);
        assertThat(verdict.status()).isEqualTo(1);
    }

    static List<Named<byte[]>> waysOfSaving() {
        return List.of(
                Named.of("plain", PIPELINE.getBytes(UTF_8)),
                Named.of("Windows", ("\uFEFF" + PIPELINE.replace("\n", "\r\n")).getBytes(UTF_8)),
                Named.of("UTF-16", ("\uFEFF" + PIPELINE).getBytes(UTF_16LE)),
                Named.of("a comment", ("# Größe ≤ 1\n---\n" + PIPELINE.strip()).getBytes(UTF_8)),
                Named.of(
                        "split-file",
                        ("#--- source.hlsl\nint a: [;\n//--- pipeline.yaml\n" + PIPELINE + "#--- end\n# RUN: a: b: c\n")
                                .getBytes(UTF_8)));
    }

    @ParameterizedTest
    @MethodSource("waysOfSaving")
    void readsTheSameHoweverItWasSaved(byte[] pipeline) throws IOException {
        assertThat(run(KERNEL, pipeline)).isEqualTo(new Judge.Verdict(0, HOLDS, ""));
    }

    @Test
    void keepsItsResultsWhenItIsWrittenAgain() throws IOException {
        String written = run(KERNEL, PIPELINE.getBytes(UTF_8), "--print-inputs").out();
        assertThat(run(KERNEL, written.getBytes(UTF_8)).out()).isEqualTo(HOLDS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tonemap.ll", "histogram.ll", "cutout.ll", "search.ll", "quantize.ll", "genx-blur.ll"})
    void madeUpInputsGiveTheSameValuesFromTheirFile(String example) throws IOException {
        String source = Example.all().stream()
                .filter(each -> each.file().equals(example))
                .findFirst()
                .orElseThrow()
                .text();
        String inputs = Fixtures.lowerscope(source, "run", "--seed", "3", "--print-inputs", "-")
                .out();
        String values = Fixtures.lowerscope(source, "run", "--seed", "3", "--print", "-")
                .out();
        assertThat(values).contains("agree", ": [");
        assertThat(run(source, inputs.getBytes(UTF_8), "--print").out())
                .isEqualTo(values.replace(" from made-up inputs", ""));
        assertThat(Fixtures.lowerscope(source, "run", "--print-inputs", "-").out())
                .as("another seed")
                .isNotEqualTo(inputs);
    }
}
