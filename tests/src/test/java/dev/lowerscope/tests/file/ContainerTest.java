package dev.lowerscope.tests.file;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.source.Words;
import dev.lowerscope.tests.support.Containers;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.tests.value.RandomShader;
import dev.lowerscope.ui.files.Example;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** DXIL as Direct3D loads it. {@code -Dsuites=DIR} adds the shaders of its folder {@code hlsl-dxil}. */
class ContainerTest {
    private static final String SHADER = """
            target triple = "dxil-pc-shadermodel6.6-%s"
            define void @main() "hlsl.shader"="%1$s" {
            %s
              ret void
            }
            """;

    @TempDir
    Path folder;

    static Stream<Named<Outcome>> containers() {
        Stream<Named<Outcome>> own = Stream.of(
                Named.of(
                        "pixel",
                        file(
                                "container-pixel",
                                "SV_Position,TEXCOORD0,centroid TEXCOORD1,TEXCOORD2,int KIND,SV_IsFrontFace",
                                "SV_Target1,SV_Depth")),
                Named.of("compute", file("container-compute", "", "")),
                Named.of("vectors", file("native-vectors", "", "")),
                Named.of("lit", Containers.of(new Example("lit.ll").text(), Map.of("output-semantics", "SV_Target"))),
                Named.of(
                        "skinning",
                        Containers.of(
                                new Example("skinning.ll").text(),
                                Map.of("output-semantics", "SV_Position,TEXCOORD0"))));
        Stream<Named<Outcome>> others = Stream.ofNullable(System.getProperty("suites"))
                .flatMap(suites -> Fixtures.under(suites + "/hlsl-dxil").stream())
                .filter(file -> Fixtures.read(file).contains("\"hlsl.shader\"=\"compute\""))
                .map(file -> Named.of(file.toString(), Containers.of(Fixtures.read(file), Map.of())));
        return Stream.concat(own, others);
    }

    private static Outcome file(String name, String inputs, String outputs) {
        return Containers.of(
                Fixtures.read(Fixtures.ROOT.resolve("files/dxil/" + name + ".ll")),
                Map.of("input-semantics", inputs, "output-semantics", outputs));
    }

    @ParameterizedTest
    @MethodSource("containers")
    void itsBitcodeIsItsDisassembly(Outcome outcome) throws IOException {
        Containers.compareWithText(outcome, folder);
    }

    @ParameterizedTest
    @MethodSource("containers")
    void dxvAcceptsIt(Outcome outcome) throws IOException {
        Containers.validate(outcome, folder);
    }

    @ParameterizedTest
    @MethodSource("containers")
    void itsDisassemblyGivesItAgainWithoutTheChecksum(Outcome outcome) {
        byte[] unsigned = outcome.binary().bytes().get();
        Arrays.fill(unsigned, 4, 20, (byte) 0);
        assertThat(Containers.of(outcome.listing().text(), Map.of())
                        .binary()
                        .bytes()
                        .get())
                .isEqualTo(unsigned);
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRandomShaderHasAValidOne(int seed) throws IOException {
        Outcome outcome = Containers.of(
                new RandomShader(seed, true).compile("dxil-pc-shadermodel6." + (seed % 8 < 4 ? 6 : 9) + "-compute"),
                Map.of());
        Containers.compareWithText(outcome, folder);
        if (Containers.canValidate()) Containers.validate(outcome, folder);
    }

    private String parts(Outcome outcome) throws IOException {
        return new Judge("obj2yaml-22")
                .output("", Containers.write(outcome, folder).toString())
                .replaceAll("\\s+", " ");
    }

    @Test
    void llvmReadsItsParts() throws IOException {
        assertThat(parts(file("container-compute", "", "")))
                .contains(
                        "Int64Ops: true",
                        "NumThreadsX: 4",
                        "EntryName: main",
                        "Type: UAVStructured Space: 0 LowerBound: 1 UpperBound: 1",
                        "Num32BitValues: 4 RegisterSpace: 1 ShaderRegister: 3",
                        "RangeType: UAV NumDescriptors: 2 BaseShaderRegister: 0",
                        "DATA_VOLATILE: true",
                        "Filter: MinMagMipLinear AddressU: Wrap AddressV: Mirror AddressW: Clamp MipLODBias: 0.5");
    }

    /** Each is a type, and stands for an output. */
    private static Outcome lower(String stage, String types, String semantics) {
        String stores = Words.split(types, ",").stream()
                .map(type -> "call void @llvm.dx.store.output(i32 4, i32 0, i32 0, i8 0, i32 poison, " + type
                        + " zeroinitializer)")
                .collect(joining("\n"));
        Request request = Fixtures.to("dxil")
                .withOptions(Map.of("output-semantics", semantics))
                .withBinary(true);
        return Fixtures.lowerVerifying(SHADER.formatted(stage, stores), request);
    }

    /** The registers are those that DXC gives. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <2 x float>, <3 x float>, float, <2 x float>   | A, B, C, D                                            | 0.xy 1.xyz 0.z 2.xy
            float, i32, float, <2 x i32>                   | A, B, nointerpolation C, int2 D                       | 0.x 1.x 1.y 1.zw
            [2 x <3 x float>], float, [2 x float], float   | A, B, C, D                                            | 0.xyz 0.w 1.w 2.x
            i32, i32, i32                                  | A, SV_RenderTargetArrayIndex, B                       | 0.x 0.y 1.x
            float, float, <4 x float>, <2 x float>, half   | A, SV_ClipDistance, SV_Position, SV_CullDistance, B   | 0.x 1.x 2.xyzw 1.yz 3.x
            """)
    void packsOutputs(String types, String semantics, String registers) throws IOException {
        Outcome outcome = lower("vertex", types, semantics);
        assertThat(outcome.moduleTables().stream()
                        .filter(table -> table.title().equals("Outputs"))
                        .flatMap(table -> table.rows().stream())
                        .map(row -> row.get(2)))
                .as(outcome.report())
                .containsExactlyElementsOf(Words.split(registers, " "));
        if (Containers.canValidate()) Containers.validate(outcome, folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pixel   | float              |                               | --output-semantics
            vertex  | float, float       | A                             | name the shader's 2 outputs in order
            vertex  | float              | A, B                          | B0, which the code does not have
            vertex  | float              | A, float2 B                   | not all of B0 is written
            vertex  | float              | flaot A                       | is no semantic
            vertex  | float              | SV_Posision                   | cannot be an output of a vertex shader
            pixel   | float              | COLOR                         | a colour is SV_Target
            vertex  | <3 x float>        | SV_Position                   | is a float4, not float3
            vertex  | [2 x float], float | A0, a1                        | two outputs are a1
            vertex  | i32                | centroid A                    | cannot be centroid
            vertex  | i32                | float A                       | the code has i32
            vertex  | double             | A                             | 16 or 32 bits
            vertex  | [33 x float]       | A                             | no room
            pixel   | float              | SV_Target8                    | the last index of SV_Target is 7
            pixel   | float, float       | SV_Depth, SV_DepthLessEqual   | only one depth
            library | float              | A                             | for a compute, a vertex or a pixel shader
            """)
    void refusesWhatIsNotSaidOrNotAllowed(String stage, String types, String semantics, String message) {
        Outcome outcome = lower(stage, types, semantics == null ? "" : semantics);
        assertThat(outcome.binary()).isNull();
        assertThat(outcome.report()).contains(message).containsPattern("test.ll:\\d+:\\d+: error");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            !"UAV", i32 2, i32 0           | !"UAV", i32 1, i32 0           | does not bind u1
            !"UAV", i32 2, i32 0           | !"UAV", i32 0, i32 0           | at least one register
            !"DescriptorTable", i32 0      | !"DescriptorTable", i32 5      | does not bind u1
            i32 -1, i32 2}                 | i32 -1, i32 6}                 | these flags together
            !"RootConstants", i32 0, i32 3, i32 1 | !"RootUAV", i32 0, i32 1, i32 0 | binds u1 twice
            i32 21, i32 1                  | i32 22, i32 1                  | no such filter
            i32 1, i32 4}                  | i32 1}                         | takes 4 numbers
            """)
    void checksTheRootSignature(String right, String wrong, String message) {
        String source = Fixtures.read(Fixtures.ROOT.resolve("files/dxil/container-compute.ll"));
        assertThat(Fixtures.lowerscope(source.replace(right, wrong), "lower", "--emit", "binary", "-")
                        .err())
                .contains(message, "[dxil-root-signature]");
    }
}
