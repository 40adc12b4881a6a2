package dev.lowerscope.lit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Setup;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.target.Target;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RunLineTest {
    private static List<RunLine> read(String text) {
        return RunLine.in(new SourceText("a.ll", text), Target.all());
    }

    @Test
    void readsEachCompilerCallOfAScript() {
        List<RunLine> lines = read("""
                ; RUN: not opt -S -dxil-intrinsic-expansion -verify-each \\
                ; RUN:   -instcombine -mtriple dxil-pc-shadermodel6.3-library < %s 2>&1 | FileCheck %s -scalarizer
                ; RUN: rm -rf /; FileCheck %s
                ; RUN: opt -passes='function(scalarizer<load-store>),dxil-op-lower' %s
                ; RUN: %if tools %{ llc -O0 -mtriple=dxil-pc-shadermodel6.0-pixel -filetype=obj %s %}
                ; RUN: llc -mtriple=x86_64-linux %s
                """);
        assertThat(lines).map(RunLine::line).containsExactly(0, 3, 4);
        assertThat(lines)
                .map(RunLine::setup)
                .containsExactly(
                        new Setup(
                                "dxil",
                                "dxil-pc-shadermodel6.3-library",
                                Map.of(),
                                List.of("dxil-intrinsic-expansion")),
                        new Setup("dxil", "", Map.of(), List.of("scalarizer", "dxil-op-lower")),
                        new Setup("dxil", "dxil-pc-shadermodel6.0-pixel", Map.of(), null));
        assertThat(lines.get(0).unknown()).containsExactly("instcombine");
    }

    @Test
    void addsUpAFlagOfSeveralChoicesAndTakesTheLastOfAnother() {
        assertThat(read("""
                ; RUN: llc -mtriple=spirv64 --spirv-ext=+SPV_KHR_bfloat16 -spirv-ext +SPV_KHR_expect_assume,+SPV_NONE %s
                ; RUN: llc -march=genx64 -mcpu=SKL -mcpu=DG2 %s
                ; RUN: llc -mtriple
                """))
                .map(line -> line.setup().options())
                .containsExactly(
                        Map.of("spirv-ext", "SPV_KHR_bfloat16,SPV_KHR_expect_assume"), Map.of("platform", "DG2"));
    }
}
