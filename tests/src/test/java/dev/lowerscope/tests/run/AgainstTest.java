package dev.lowerscope.tests.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.tests.value.HlslCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run notices wrong lowerings: ours under a wrong table, and those of other compilers. */
class AgainstTest {
    private static final Judge LLC = new Judge("llc-22");

    private static final String SINE = """
            define float @f(float %x) "hlsl.export" {
              %r = call float @llvm.sin.f32(float %x)
              ret float %r
            }
            """;

    private static final String TRUE_AS_FLOAT = """
            target triple = "spirv64-unknown-unknown"
            define spir_kernel void @main(ptr addrspace(1) %out, i32 %x) {
              %same = icmp eq i32 %x, %x
              %f = sitofp i1 %same to float
              store float %f, ptr addrspace(1) %out
              ret void
            }
            """;

    /** In a cbuffer, a float fills the row that a float3 has begun. */
    private static final String AFTER_FLOAT3 = """
            cbuffer Light : register(b0) { float3 direction; float power; };
            [[vk::binding(1)]] RWStructuredBuffer<float> Out;
            [numthreads(1, 1, 1)] void main() { Out[0] = direction.z; Out[1] = power; }
            """;

    @TempDir
    Path folder;

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private String throughLlc(String source) {
        String binary = folder.resolve("llc.spv").toString();
        LLC.output(source, "-O0", "-filetype=obj", "-o", binary);
        return binary;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dxil  | op 12 Cos;  intrinsic llvm.sin                             | dxil-op-lower
            spirv | section OpenCL.std;op 14 cos;  intrinsic llvm.sin if float | spirv-lower-builtins
            """)
    void namesThePassThatFollowsAWrongRow(String target, String rows, String pass) throws IOException {
        String table = file("wrong.ops", "format 1\ntarget " + target + "\n" + rows.replace(';', '\n') + "\n");
        assertThat(Fixtures.lowerscope(SINE, "run", "--target", target, "-").status())
                .isZero();

        Judge.Verdict verdict = Fixtures.lowerscope(SINE, "run", "--target", target, "--op-table", table, "-");
        assertThat(verdict.err()).contains("error: after " + pass + ", Result[0] is ", "[difference]");
        assertThat(verdict.out()).isEqualTo("f: before and after differ\n");
        assertThat(verdict.status()).isEqualTo(1);
    }

    @Test
    void findsTheFirstWrongValueOfAnotherCompilersDxil() throws IOException {
        Path source = Fixtures.ROOT.resolve("files/run/waves.ll");
        String right = Fixtures.lowered(Fixtures.read(source), Fixtures.to("dxil"));
        String wrong = right.replace("i32 %id, i8 0, i8 1", "i32 %id, i8 3, i8 1");
        assertThat(wrong).as("a maximum in the place of each sum").isNotEqualTo(right);

        assertThat(Fixtures.lowerscope("", "run", "--against", file("right.ll", right), source.toString())
                        .status())
                .isZero();
        Judge.Verdict verdict = Fixtures.lowerscope("", "run", "--against", file("wrong.ll", wrong), source.toString());
        assertThat(verdict.err())
                .contains("waves.ll:20:3: error: in ", "wrong.ll, ", "[1] is 7, not 28 (group 0,0,0, thread 0,0,0)");
        assertThat(verdict.status()).isEqualTo(1);
    }

    @Test
    void findsThatLlcTakesTrueForOne() {
        Judge.Verdict verdict = Fixtures.lowerscope(TRUE_AS_FLOAT, "run", "--against", throughLlc(TRUE_AS_FLOAT), "-");
        assertThat(verdict.err()).contains("<stdin>:5:3: error:", "out[0] is 1.0, not -1.0");
        assertThat(Fixtures.lowerscope(TRUE_AS_FLOAT, "run", "--print", "-").out())
                .contains("agree", "out: [-1.0");
    }

    @Test
    void findsThatLlcMisplacesWhatFollowsAFloat3() throws IOException {
        String source = HlslCompiler.CLANG_22_O3.compile(AFTER_FLOAT3, "spirv-unknown-vulkan1.3-compute");
        String inputs = file("light.yaml", """
                Shaders: [{ Stage: Compute, Entry: main }]
                Buffers:
                  - { Name: Light, Format: Float32, Data: [1, 2, 3, 4, 5, 6, 7, 8] }
                  - { Name: Out, Format: Float32, FillSize: 8 }
                DescriptorSets:
                  - Resources:
                      - { Name: Light, Kind: ConstantBuffer, VulkanBinding: { Binding: 0 } }
                      - { Name: Out, Kind: RWStructuredBuffer, VulkanBinding: { Binding: 1 } }
                """);
        assertThat(Fixtures.lowerscope(source, "run", "--inputs", inputs, "--print", "-")
                        .out())
                .contains("agree", "Out: [3.0, 4.0]");
        assertThat(Fixtures.lowerscope(source, "run", "--inputs", inputs, "--against", throughLlc(source), "-")
                        .err())
                .contains("Out[1] is 5.0, not 4.0");
    }

    /** Most drivers give the right remainder, but Vulkan does not promise it. */
    @Test
    void findsThatLlcReliesOnWhatVulkanLeavesUndefined() {
        String source = HlslCompiler.CLANG_22_O3.compile("""
                RWStructuredBuffer<int> Out;
                [numthreads(32, 1, 1)] void main(uint i : SV_GroupIndex) { Out[i] %= 7; }
                """, "spirv-unknown-vulkan1.3-compute");
        assertThat(Fixtures.lowerscope(source, "run", "-").status()).isZero();
        assertThat(Fixtures.lowerscope(source, "run", "--against", throughLlc(source), "-")
                        .err())
                .contains("[difference]");
    }

    @Test
    void justRunsABinary() {
        Judge.Verdict verdict = Fixtures.lowerscope("", "run", throughLlc(TRUE_AS_FLOAT));
        assertThat(verdict.out())
                .startsWith("main: wrote 1 value from made-up inputs\n")
                .contains(": [1.0");
        assertThat(verdict.status()).isZero();
    }
}
