package dev.lowerscope.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.ui.files.Example;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them, files of other kinds, and files at and past the limits. */
class InputTest {
    private static final String CLEAN = """
            ; Grüße
            target triple = "spirv64"

            define float @f(float %x) {
              %r = call float @llvm.sin.f32(float %x) ; café
              %s = fmul float %r, 1.500000e+00
              ret float %s
            }
            """;

    private static final int LONG = 100_000;

    @TempDir
    Path folder;

    private Judge.Verdict lower(String name, byte[] bytes) throws IOException {
        return Fixtures.lowerscope(
                "", "lower", Files.write(folder.resolve(name), bytes).toString());
    }

    static Stream<Named<byte[]>> savedForms() {
        return Stream.of(
                Named.of("CRLF", CLEAN.replace("\n", "\r\n").getBytes(UTF_8)),
                Named.of("CR", CLEAN.replace("\n", "\r").getBytes(UTF_8)),
                Named.of("BOM", ("\uFEFF" + CLEAN).getBytes(UTF_8)),
                Named.of("PowerShell", ("\uFEFF" + CLEAN.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_16LE)),
                Named.of("Latin-1", CLEAN.getBytes(StandardCharsets.ISO_8859_1)),
                Named.of("tabs", CLEAN.replace("  ", "\t").getBytes(UTF_8)),
                Named.of("no final newline", CLEAN.strip().getBytes(UTF_8)));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void aSavedFormGivesTheCleanResultAndIsWrittenBackAsItCame(byte[] bytes) throws IOException {
        assertThat(lower("my file.ll", bytes)).isEqualTo(Fixtures.lowerscope(CLEAN, "lower", "-"));
        Path copy = folder.resolve("copy.ll");
        TextFile.read(folder.resolve("my file.ll")).write(copy);
        assertThat(copy).hasBinaryContent(bytes);
    }

    @Test
    void aQuoteInAnOpTableHidesNoLineEnd() {
        String rows = "format 1\rop 29 Trunc\r about 5\" wide\r overloads double\r";
        assertThat(Fixtures.lowerscope(rows, "ops", "--target", "dxil", "--op-table", "-", "overloads:double", "29")
                        .out())
                .contains("Trunc");
    }

    static Stream<Arguments> strings() {
        return Stream.of(
                Arguments.of("", "\u00E9", "\\E9"),
                Arguments.of("; \u00E9", "\u00C3\u00A9", "\\C3\\A9"),
                Arguments.of("; \u00C3\u00A9", "\u00E9\u00C3\u00A9\u00FF", "\\E9\\C3\\A9\\FF"),
                Arguments.of("", "\u00ED\u00B3\u00A9", "\\ED\\B3\\A9"),
                Arguments.of("; \"\r", "a\r\nb\rc\n", "a\\0D\\0Ab\\0Dc\\0A"));
    }

    /** Each character of the arguments is one byte of the file. */
    @ParameterizedTest(name = "{2}")
    @MethodSource("strings")
    void aStringHasTheBytesThatTheFileHas(String comment, String raw, String escaped) throws IOException {
        String start = "@s = constant [" + raw.length() + " x i8] c\"";
        Path file = Files.writeString(
                folder.resolve("a.ll"), comment + "\n" + start + raw + "\"\n", StandardCharsets.ISO_8859_1);
        assertThat(Fixtures.lowerscope("", "print", file.toString()).out()).contains(start + escaped + "\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tr-TR", "de-DE", "ar-EG", "th-TH-u-nu-thai"})
    void theLocaleChangesNothing(String tag) {
        Supplier<List<Judge.Verdict>> all = () -> Example.all().stream()
                .map(example -> Fixtures.lowerscope(example.text(), "lower", "-"))
                .toList();
        List<Judge.Verdict> expected = all.get();
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            assertThat(all.get()).isEqualTo(expected);
        } finally {
            Locale.setDefault(usual);
        }
    }

    static Stream<Arguments> otherKinds() {
        return Map.of(
                        "BC\u00C0\u00DE", "bitcode",
                        "DXBC\0\0", "dxc",
                        "\3\2#\7\0", "this SPIR-V is cut off",
                        "// blur\nRWBuffer<float> Out;\n[numthreads(8, 1, 1)]\nvoid main() {}\n", "this is HLSL source",
                        "kernel void k(global int *p) {\n  *p = 1;\n}\n", "this is OpenCL C source",
                        "#include <stdio.h>\nint main() {\n  return 0;\n}\n", "this is C or C++ source",
                        "declare\u00A0void @f()\n", "found NO-BREAK SPACE",
                        "\33[32mdeclare\33[0m void @f()\n; kernel void f()\n", "found a terminal's colour code")
                .entrySet()
                .stream()
                .map(kind -> Arguments.of(kind.getValue(), kind.getKey()));
    }

    @Test
    void anEmptyFileIsLoweredWithAWarning() throws IOException {
        Judge.Verdict verdict = lower("a.ll", new byte[0]);
        assertThat(verdict.err()).contains("warning: the file is empty");
        assertThat(verdict.status()).isZero();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("otherKinds")
    void anotherKindOfFileGetsOneMessageThatNamesIt(String message, String content) throws IOException {
        Judge.Verdict verdict = lower("a.ll", content.getBytes(StandardCharsets.ISO_8859_1));
        assertThat(verdict.err()).contains(message).containsOnlyOnce(": error:");
        assertThat(verdict.status()).isEqualTo(1);
    }

    @Test
    void faultsInBothHalvesOfALargeModuleAreAllReported() {
        String text = IntStream.range(0, 300)
                .mapToObj(i -> "define void @f" + i + "() {\n  %x = add i32 " + (i % 100 == 99 ? "%x" : "1")
                        + ", 1\n  ret void\n}\n")
                .collect(joining());
        assertThat(Driver.check(new SourceText("a.ll", text), List.of()).diagnostics())
                .map(Diagnostic::message)
                .hasSize(3)
                .containsOnly("only a phi may use its own result");
    }

    @Test
    void aFileOverTheLimitIsRefusedUnread() throws IOException {
        Path huge = folder.resolve("huge.ll");
        try (RandomAccessFile sparse = new RandomAccessFile(huge.toFile(), "rw")) {
            sparse.setLength((256 << 20) + 1);
        }
        assertThat(Fixtures.lowerscope("", "check", huge.toString()).err()).contains("larger than the limit of 256 MB");
    }

    @Test
    void aLongChainOfMetadataOverflowsNoStack() {
        String nodes = IntStream.range(0, LONG)
                .mapToObj(i -> "!" + i + " = !{!" + (i + 1) + "}\n")
                .collect(joining());
        String text = "!chain = !{!0}\n" + nodes + "!" + LONG + " = !{}\n";
        assertThat(Fixtures.lowered(text, Fixtures.to("dxil").withPasses(List.of())))
                .contains("!" + (LONG - 1) + " = !{!" + LONG + "}");
    }
}
