package dev.lowerscope.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Setup;
import dev.lowerscope.inspect.Outline;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.lit.Bench;
import dev.lowerscope.lit.CheckWriter;
import dev.lowerscope.lit.FunctionTest;
import dev.lowerscope.lit.TestFolder;
import dev.lowerscope.lit.TestReport;
import dev.lowerscope.lit.TestRun;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.target.Target;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.ui.files.Example;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code lowerscope test}, with the real FileCheck. */
class LitTest {
    private static final String OPT = "opt -S -dxil-op-lower -mtriple=dxil-pc-shadermodel6.3-library %s";
    private static final String SINE = """
        define float @f(float %x) {
          %s = call float @llvm.sin.f32(float %x)
          ret float %s
        }
        """;

    @TempDir
    Path folder;

    @BeforeEach
    void needFileCheck() {
        var unused = Judge.FILECHECK.path();
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private static Bench bench(Map<String, String> chosen) {
        return Bench.of(Toolchain.find(Target.all(), chosen, Toolchain.USUAL_LIMIT), Target.all(), false);
    }

    private TestReport run(String directives) throws IOException {
        return TestFolder.run(
                write("t.ll", directives.replace("OPT", OPT).replace("\\n", "\n") + "\n" + SINE), bench(Map.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
        ; RUN: OPT | FileCheck %s\\n; CHECK: (i32 13, => PASSED
        ; RUN: OPT | FileCheck %s\\n; CHECK: (i32 12, => FAILED
        ; RUN: OPT | FileCheck %s --check-prefix=A\\n; A: (i32 13,\\n; CHECK: (i32 12, => PASSED
        ; RUN: OPT | FileCheck %s --implicit-check-not=ret\\n; CHECK: (i32 13, => FAILED
        ; RUN: OPT -o %t && FileCheck %s < %t\\n; CHECK: (i32 13, => PASSED
        ; RUN: OPT > %t.ll\\n; RUN: FileCheck --input-file %t.ll %s\\n; CHECK: (i32 13, => PASSED
        ; RUN: OPT | not FileCheck %s\\n; CHECK: (i32 12, => PASSED
        ; RUN: not OPT => FAILED
        ; XFAIL: *\\n; RUN: not OPT => FAILED_AS_EXPECTED
        ; XFAIL: *\\n; RUN: OPT => PASSED_UNEXPECTEDLY
        ; XFAIL: moonlight\\n; RUN: OPT => PASSED
        ; REQUIRES: moonlight\\n; RUN: not OPT => SKIPPED
        ; REQUIRES: moonlight || directx-registered-target\\n; RUN: OPT => PASSED
        ; UNSUPPORTED: !moonlight\\n; RUN: OPT => SKIPPED
        ; no directive => SKIPPED
        """)
    void givesLitsVerdict(String directives, TestReport.Verdict verdict) throws IOException {
        assertThat(run(directives).verdict()).isEqualTo(verdict);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "touch MARK",
                "sh -c 'touch MARK'",
                "OPT; touch MARK",
                "OPT | tee MARK",
                "OPT > MARK",
                "OPT -o MARK",
                "OPT -o=MARK",
                "OPT -o %t/../../../..MARK",
                "OPT $(touch MARK)",
                "OPT `touch MARK`",
                "llvm-as %s -o MARK",
                "llvm-as -load=plugin.so %s",
                "llvm-as @%s",
                "FileCheck %s --input-file=MARK"
            })
    void aStrangersLineIsSkippedAndSaidToBe(String line) throws IOException {
        Path mark = folder.resolve("mark");
        TestReport report = run("; RUN: " + line.replace("MARK", mark.toString()));
        assertThat(report.marks()).extracting(TestReport.Mark::state).contains(TestReport.State.SKIPPED);
        assertThat(report.diagnostics())
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .startsWith("this RUN line is skipped: ");
        assertThat(folder.toFile().list()).containsExactly("t.ll");
    }

    @Test
    void eachCheckIsTiedToItsLineAndAFailureToItsNearestMiss() throws IOException {
        TestReport report = run(
                "; RUN: OPT | FileCheck %s\n; CHECK: define float @f\n; CHECK: call float @dx.op.unary.f32(i32 12, float %x)\n; CHECK: ret");
        Map<Integer, String> told = new TreeMap<>();
        report.marks()
                .forEach(mark -> told.put(
                        mark.line(),
                        mark.state()
                                + (mark.output() == null
                                        ? ""
                                        : " "
                                                + mark.output()
                                                        .text()
                                                        .line(mark.outputLine())
                                                        .strip())));
        assertThat(told.values())
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("FAILED"),
                        line -> assertThat(line).startsWith("PASSED define float @f"),
                        line -> assertThat(line).startsWith("FAILED").contains("(i32 13,"),
                        line -> assertThat(line).isEqualTo("SKIPPED"));
        assertThat(report.diagnostics())
                .singleElement()
                .extracting(Diagnostic::remedy)
                .asString()
                .contains("the nearest miss");
    }

    @Test
    void withoutFileCheckThatIsSaidOnceAndChecksCanStillBeWritten() throws IOException {
        Bench without = bench(Map.of("FileCheck", folder.resolve("none").toString()));
        SourceText test = new SourceText("t.ll", ("; RUN: " + OPT + " | FileCheck %s\n").repeat(2) + SINE);
        assertThat(TestRun.of(test, null, without).diagnostics())
                .extracting(Diagnostic::kind)
                .containsExactly(TestReport.NO_FILECHECK);
        assertThat(CheckWriter.update(test, null, without, Setup.DEFAULT)).contains("; CHECK-NEXT:");
    }

    @Test
    void aFolderIsToldInLitsWords() throws IOException {
        write("a.ll", "; RUN: " + OPT + "\n" + SINE);
        write("deep/b.ll", "; RUN: " + OPT + " | FileCheck %s\n; CHECK: cos\n" + SINE);
        write("deep/Inputs/c.ll", SINE);
        Judge.Verdict verdict = Fixtures.lowerscope("", "test", folder.toString());
        assertThat(verdict.status()).isEqualTo(1);
        assertThat(verdict.out().replace(folder + File.separator, ""))
                .isEqualTo("PASS: a.ll (1 of 2)\nFAIL: " + Path.of("deep", "b.ll")
                        + " (2 of 2)\n\n2 tests: 1 passed, 1 failed\n");
        assertThat(verdict.err()).contains("b.ll:2:1: error: CHECK: expected string not found");
    }

    @ParameterizedTest
    @CsvSource({
        "tonemap.ll, ' = fdiv ', ' = fmul '",
        "quantize.ll, ' = fmul ', ' = fadd '",
        "search.ll, ' = add ', ' = sub '",
        "genx-blur.ll, ' = add ', ' = xor '"
    })
    void updatedChecksPassUntilOneOpcodeChanges(String example, String opcode, String other) throws IOException {
        String original = new Example(example).text();
        Path test = write(example, original);
        assertThat(Fixtures.lowerscope("", "test", "--update", test.toString()).out())
                .startsWith("UPDATED");
        String updated = Files.readString(test);
        assertThat(updated.lines()).containsSubsequence(original.lines().toList());
        assertThat(updated).containsPattern("\\[\\[\\w+:");
        assertThat(Fixtures.lowerscope("", "test", test.toString()).out()).startsWith("PASS");
        assertThat(Fixtures.lowerscope("", "test", "--update", test.toString()).out())
                .startsWith("UNCHANGED");
        write(example, updated.replaceFirst("(?m)^( +%\\S+)" + opcode + "(?:n[su]w )*", "$1" + other));
        Judge.Verdict changed = Fixtures.lowerscope("", "test", test.toString());
        assertThat(changed.err()).contains("error: CHECK");
    }

    @ParameterizedTest
    @ValueSource(strings = {"arithmetic.ll", "histogram.ll", "quantize.ll", "search.ll", "genx-blur.ll"})
    void aTestOfAFunctionPasses(String example) {
        SourceText source = new SourceText(example, new Example(example).text());
        List<Outline.Entry> functions = Page.of(source).outline().entries();
        assertThat(functions).isNotEmpty().allSatisfy(function -> {
            SourceText test =
                    new SourceText("t.ll", FunctionTest.of(source, function.name(), bench(Map.of()), Setup.DEFAULT));
            assertThat(TestRun.of(test, null, bench(Map.of())).verdict())
                    .as(test.text())
                    .isEqualTo(TestReport.Verdict.PASSED);
            assertThat(Page.of(test).outline().entries())
                    .extracting(Outline.Entry::name)
                    .contains(function.name());
        });
    }

    @Test
    void aTestOfAFunctionHasOnlyWhatThatNeeds() {
        SourceText source =
                new SourceText("s.ll", SINE + "@unused = constant i32 1\ndefine void @g() {\n  ret void\n}\n");
        assertThat(FunctionTest.of(
                        source, "f", bench(Map.of()), Setup.of("dxil").withPasses(List.of("dxil-op-lower"))))
                .contains("@f")
                .doesNotContain("@g", "@unused");
    }
}
