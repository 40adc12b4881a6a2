package dev.lowerscope.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Request;
import dev.lowerscope.driver.Runner;
import dev.lowerscope.reduce.BugReport;
import dev.lowerscope.reduce.Experiment;
import dev.lowerscope.reduce.Failure;
import dev.lowerscope.reduce.Reducer;
import dev.lowerscope.run.machine.RunKind;
import dev.lowerscope.source.Kind;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.target.Target;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.toolchain.CompilerCommand;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.ui.files.Example;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A failure is made small, and stays the same failure. */
class ReduceTest {
    private static final Toolchain TOOLS = Toolchain.find(Target.all(), Map.of(), Toolchain.USUAL_LIMIT);
    private static final String REFUSED = new Example("tonemap.ll")
            .text()
            .replaceFirst("\n  ret void", "\n  %d = call double @llvm.trunc.f64(double 2.5)\n  ret void");

    @TempDir
    Path folder;

    private Judge.Verdict reduce(String text, String... command) throws IOException {
        String file = Files.writeString(folder.resolve("big.ll"), text).toString();
        return Fixtures.lowerscope(
                "",
                Stream.concat(Stream.of("reduce", file, "--"), Stream.of(command))
                        .toArray(String[]::new));
    }

    private static Failure failureOf(Experiment experiment, String text, Kind kind) throws IOException {
        return new Failure(
                experiment,
                experiment.probe().findings(new SourceText("big.ll", text), TOOLS).stream()
                        .filter(found -> found.kind().equals(kind))
                        .findFirst()
                        .orElseThrow());
    }

    @Test
    void oneOfOurDiagnosticsKeepsItsInstruction() throws IOException {
        String text = REFUSED.replace("double 2.5)", "double %wide)")
                .replace(
                        "\n  %d =",
                        "\n  %id9 = call i32 @llvm.dx.thread.id(i32 0)\n  %wide = uitofp i32 %id9 to double\n  %d =");
        Judge.Verdict verdict = reduce(text, "lowerscope", "lower");
        assertThat(verdict.status()).as(verdict.err()).isZero();
        assertThat(verdict.out().lines())
                .hasSizeLessThan(12)
                .anyMatch(line -> line.contains("call double @llvm.trunc.f64"));
        assertThat(Fixtures.lowerscope(verdict.out(), "lower", "-").err()).contains("[dxil-overload]");
    }

    @Test
    void typedPointersStayTyped() throws IOException {
        String kernel = """
            target triple = "genx64-unknown-unknown"
            declare void @outside(i32 addrspace(1)*)
            define void @k(i32 addrspace(1)* %p, i32 %n) {
              %a = add i32 %n, 1
              %q = getelementptr i32, i32 addrspace(1)* %p, i32 %a
              %v = va_arg i32 addrspace(1)* %q, i32
              store i32 %v, i32 addrspace(1)* %p
              ret void
            }
            """;
        assertThat(Reducer.reduce(kernel, text -> text.contains("va_arg"), smaller -> {}))
                .contains("va_arg i32 addrspace(1)* null")
                .doesNotContain("add i32", "@outside", "store", "triple");
    }

    @Test
    void aTextThatIsNoIrLosesLines() {
        assertThat(Reducer.reduce(
                        "one\ntwo\nthree\nfour\nfive\n",
                        text -> text.contains("two") && text.contains("five"),
                        smaller -> {}))
                .isEqualTo("two\nfive\n");
    }

    @Test
    void aCommandThatDoesNotFailIsRefused() throws IOException {
        Judge.Verdict verdict = reduce(new Example("tonemap.ll").text(), "lowerscope", "lower");
        assertThat(verdict.status()).isEqualTo(1);
        assertThat(verdict.out()).isEmpty();
        assertThat(verdict.err()).contains("does not fail");
    }

    @Test
    void soIsOneThatFailsOnAnything() throws IOException {
        assertThat(reduce(REFUSED, Judge.OPT.path().toString(), "--no-such-flag")
                        .err())
                .contains("is not the cause");
    }

    @Test
    void aCrashOfTheirCompilerIsReportedWithItsTraceAndNoPath() throws IOException {
        var unused = new Judge("llc-22").path();
        String text = "source_filename = \"/home/some one/secret/s.hlsl\"\n"
                + "target triple = \"spirv-unknown-vulkan1.3-compute\"\n"
                + IntStream.range(0, 10)
                        .mapToObj(i -> "define i32 @f" + i + "() {\n  ret i32 0\n}\n")
                        .collect(Collectors.joining())
                + "define i32 @index(i32 %x) {\n  %y = add i32 %x, 1\n  %p = call i32 @llvm.spv.resource.nonuniformindex(i32 %y)\n  ret i32 %p\n}\n";
        Failure failure = failureOf(Experiment.compiling(CompilerCommand.parse("llc -O0")), text, Kind.TOOL_CRASH);
        String small = failure.reduce(text, TOOLS, smaller -> {}).orElseThrow();
        assertThat(small.lines()).hasSizeLessThan(text.split("\n", -1).length / 3);
        assertThat(BugReport.of(failure, text.lines().findFirst().orElseThrow() + "\n" + small, "1.2.3", TOOLS))
                .contains(
                        "```llvm\nsource_filename = \"s.hlsl\"",
                        "llc -O0 < input.ll",
                        "The module is compiled.",
                        "crashed",
                        "Stack dump",
                        "Lowerscope 1.2.3",
                        "LLVM version")
                .doesNotContain("secret", "some one", "/usr/", "/tmp/");
    }

    @Test
    void aDifferenceInValuesKeepsTheWrongOperation() throws IOException {
        String text = new Example("tonemap.ll").text();
        Request wrong = Fixtures.to("dxil", "op 21 Exp\n  intrinsic llvm.log2\nop 23 Log\n  intrinsic llvm.exp2\n");
        Failure failure = failureOf(
                Experiment.running(new Runner(wrong), "lowerscope lower input.ll", null, () -> ""),
                text,
                RunKind.DIFFERENCE);
        String small = failure.reduce(text, TOOLS, smaller -> {}).orElseThrow();
        assertThat(small.lines()).hasSizeLessThan((int) text.lines().count() / 2);
        assertThat(failure.in(new SourceText("small.ll", small), TOOLS)).isPresent();
        assertThat(failure.experiment().command()).isEqualTo("lowerscope run input.ll");
    }
}
