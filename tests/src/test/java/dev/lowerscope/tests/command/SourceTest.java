package dev.lowerscope.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.frontend.Clang;
import dev.lowerscope.frontend.Compilation;
import dev.lowerscope.frontend.CompileOptions;
import dev.lowerscope.source.Stems;
import dev.lowerscope.source.TextFile;
import dev.lowerscope.syntax.Language;
import dev.lowerscope.target.Target;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.toolchain.Toolchain;
import dev.lowerscope.ui.files.Example;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** HLSL, OpenCL C and binaries on the command line, with real compilers. */
class SourceTest {
    private static final String BUFFER = "RWStructuredBuffer<float> Out : register(u0);\n";
    private static final String MAIN = "[numthreads(1, 1, 1)] void main() {\n";

    @TempDir
    Path folder;

    private String write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private Judge.Verdict lowerscope(String command, String... arguments) {
        Stream<String> first =
                Stream.of(command, "--clang", Judge.CLANG_23.path().toString());
        Judge.Verdict verdict = Fixtures.lowerscope(
                "", Stream.concat(first, Stream.of(arguments)).toArray(String[]::new));
        return new Judge.Verdict(verdict.status(), verdict.out(), verdict.err().replace(folder + File.separator, ""));
    }

    private String output(String command, String... arguments) {
        Judge.Verdict verdict = lowerscope(command, arguments);
        assertThat(verdict.status()).as(verdict.err()).isZero();
        return verdict.out();
    }

    @ParameterizedTest
    @CsvSource({
        "textured.hlsl, PSMain, dxil",
        "textured.hlsl, VSMain, spirv",
        "blur.hlsl, main, dxil",
        "blur.hlsl, main, spirv",
        "new.hlsl, main, dxil",
        "reduce.cl, reduce, spirv",
        "new.cl, root, spirv"
    })
    void anExampleBecomesABinaryAndKeepsItsValues(String example, String entry, String target) throws IOException {
        String file = write(example, new Example(example).text());
        Judge.Verdict lowered = lowerscope(
                "lower", "--target", target, "--entry", entry, "--emit=binary", "--out-dir", folder.toString(), file);
        assertThat(lowered.err()).isEmpty();
        assertThat(folder.resolve(Stems.of(example) + (target.equals("dxil") ? ".dxil" : ".spv")))
                .isNotEmptyFile();
        assertThat(output("run", "--target", target, "--entry", entry, file))
                .startsWith(entry + ": before and after agree");
    }

    @Test
    void theLineTablesLeaveNoTrace() throws IOException {
        String file = write("reduce.cl", new Example("reduce.cl").text());
        String plain = Judge.CLANG_23.output(
                "",
                "-cl-std=CL2.0",
                "-target",
                "spirv64",
                "-O2",
                "-S",
                "-emit-llvm",
                "-fno-discard-value-names",
                "-o",
                "-",
                file);
        Function<String, List<String>> code = text -> text.lines()
                .filter(line -> line.startsWith("  ") || line.startsWith("define"))
                .toList();
        assertThat(code.apply(output("print", file))).isNotEmpty().isEqualTo(code.apply(plain));
        assertThat(output("print", file)).doesNotContain("!DI", "Debug Info");
        assertThat(output("print", "--clang-flag=-g", file)).contains("!DILocalVariable");
    }

    @Test
    void severalEntryPointsNeedAChoice() throws IOException {
        String file = write("two.hlsl", new Example("textured.hlsl").text());
        assertThat(lowerscope("lower", file)).satisfies(refused -> {
            assertThat(refused.status()).isEqualTo(2);
            assertThat(refused.err()).contains("choose PSMain or VSMain with --entry");
        });
        assertThat(output("lower", "--stage=vertex", file)).contains("define void @VSMain()");
        assertThat(lowerscope("lower", "--entry=Main", file).err())
                .contains("error: there is no entry point named Main", "note: choose PSMain or VSMain");
    }

    @Test
    void aContainerGetsItsSemanticsFromTheSource() throws IOException {
        write("io.hlsli", "struct Out { float2 c : SV_Target1;\n#ifdef MORE\n float z : SV_Target3;\n#endif\n};\n");
        String file = write("ps.hlsl", "#include \"io.hlsli\"\nOut ps(int k : KEY2) { return (Out)k; }\n");
        String text = output("lower", "--emit=disassembly", "-DMORE", file);
        assertThat(text).contains("!\"KEY\", i8 4,", "!{i32 1, !\"SV_Target\", i8 9,", "!{i32 3}");
        assertThat(output("lower", "--emit=disassembly", file)).doesNotContain("!{i32 1, !\"SV_Target");
    }

    @Test
    void definesIncludesAndTheLevelReachClang() throws IOException {
        write("lib dir/k.h", "#define K (SCALE * 2)\n");
        String file = write("a.hlsl", "#include <k.h>\n" + BUFFER + MAIN + "float k = K; Out[0] = k; }\n");
        String include = "-I" + folder.resolve("lib dir");
        assertThat(output("run", "--print", "-DSCALE=21", include, file)).contains("[42");
        assertThat(output("print", "-DSCALE=1", include, "-O0", file)).contains("%k.i = alloca");
        assertThat(lowerscope(
                                "lower",
                                "-DSCALE=1",
                                include,
                                "-o",
                                folder.resolve("lib dir/k.h").toString(),
                                file)
                        .status())
                .isEqualTo(2);
        assertThat(folder.resolve("lib dir/k.h")).hasContent("#define K (SCALE * 2)");
    }

    @Test
    void clangsErrorsAndOursStandInTheSource() throws IOException {
        assertThat(lowerscope("lower", write("a.hlsl", BUFFER + MAIN + "  /* é */ Out[0] = sinn(1.0);\n}\n"))
                        .err())
                .startsWith("a.hlsl:3:20: error: use of undeclared identifier 'sinn'")
                .contains("^~~~\n");
        write("bad.h", "\nfloat f() { return g; }\n");
        assertThat(lowerscope("lower", write("b.hlsl", "\n#include \"bad.h\"\n"))
                        .err())
                .startsWith("b.hlsl:2:1: error: bad.h:2:20: use of undeclared identifier 'g'");
        String file = write(
                "c.hlsl",
                "RWStructuredBuffer<uint> Out;\n" + MAIN + "  Out[0] = dot4add_u8packed(Out[1], Out[2], 0);\n}\n");
        assertThat(lowerscope("lower", "--triple=dxil-pc-shadermodel6.2-compute", file)
                        .err())
                .startsWith("c.hlsl:3:12: error: ")
                .contains("needs shader model 6.4");
    }

    @Test
    void anEntryPointThatDoesNothingGetsAWarning() throws IOException {
        Judge.Verdict verdict = lowerscope("lower", write("a.hlsl", BUFFER + MAIN + "float x = Out[0]; }\n"));
        assertThat(verdict.status()).isZero();
        assertThat(verdict.err()).startsWith("a.hlsl:2:28: warning: the entry point main has no effect");
        assertThat(lowerscope("lower", write("k.cl", "kernel void k(global int *p) { int x = *p; }"))
                        .err())
                .contains("entry point k has no effect");
    }

    @Test
    void anOutParameterIsRefusedSinceClangWouldReadIt() throws IOException {
        String file = write(
                "a.hlsl",
                "float4 main(float4 p : POSITION, out float2 uv : UV) : SV_Position { uv = p.xy; return p; }\n");
        assertThat(lowerscope("lower", file).err())
                .startsWith("a.hlsl:1:8: error: clang takes the out parameters of an entry point for inputs");
    }

    @Test
    void aShaderAsWindowsSavesItGivesTheSame() throws IOException {
        String text = "// a 5\" disc\n" + new Example("blur.hlsl").text();
        String clean = output("lower", write("a/s.hlsl", text));
        assertThat(output("lower", write("b/s.hlsl", "\uFEFF" + text.replace("\n", "\r\n"))))
                .isEqualTo(clean);
        assertThat(TextFile.read(folder.resolve("b/s.hlsl")).text()).isEqualTo(text);
        assertThat(output(
                        "lower",
                        Files.writeString(folder.resolve("s.hlsl"), text, StandardCharsets.UTF_16)
                                .toString()))
                .isEqualTo(clean);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dxil", "spirv"})
    void ourHeadersOwnFunctionsGiveTheRightValues(String target) throws IOException {
        String file = write("a.hlsl", BUFFER + MAIN + """
                float one = Out[9] == Out[9] ? 1 : 1, s, c, whole;
                sincos(0 * one, s, c);
                Out[0] = s; Out[1] = c; Out[2] = modf(-2.75 * one, whole); Out[3] = whole;
                Out[4] = determinant(float2x2(1, 2, 3, 4) * one);
                Out[5] = determinant(float3x3(2, 0, 1, 1, 3, 2, 1, 1, 4) * one);
                Out[6] = determinant(float4x4(1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0) * one); }
                """);
        assertThat(output("run", "--target", target, "--print", file))
                .contains("[0.0, 1.0, -0.75, -2.0, -2.0, 18.0, 30.0");
    }

    @Test
    void aHalfIsAFloatUnlessSixteenBitsAreAskedFor() throws IOException {
        String file = write(
                "a.hlsl",
                "RWStructuredBuffer<half2> Out;\n" + MAIN + "half2 v = Out[1]; Out[0] = min(max(v.x, 0.5h), v.y); }\n");
        assertThat(output("lower", file)).contains("rawBufferStore.f32");
        assertThat(output("lower", "--clang-flag=-enable-16bit-types", file)).contains("rawBufferStore.f16");
    }

    @Test
    void discardEndsThePixel() throws IOException {
        String file = write("a.hlsl", "float4 main(float a : A) : SV_Target { if (a < 0.5) discard; return a; }\n");
        assertThat(output("lower", file)).containsPattern("(?s)br i1 .*@dx.op.discard\\(i32 82, i1 true\\)");
        assertThat(output("lower", "--target=spirv", file))
                .containsPattern("(?s)OpBranchConditional.*(OpKill|OpDemote|OpTerminate)");
    }

    @Test
    void aKernelIsForOneTargetOnly() throws IOException {
        assertThat(lowerscope("lower", "--target=genx", write("k.cl", "")).err())
                .contains("OpenCL C can be lowered to SPIR-V only");
    }

    @Test
    void withoutClangOneLineSaysHowToGetIt() {
        Toolchain none = Toolchain.find(Target.all(), Map.of(), "", Toolchain.USUAL_LIMIT);
        Compilation made = new Clang(none, Language.HLSL, "a.hlsl", "", null, CompileOptions.DEFAULT, "%s").compile();
        assertThat(made.diagnostics())
                .singleElement()
                .satisfies(only -> assertThat(only.render(made.map().original()))
                        .hasLineCount(1)
                        .contains("install"));
    }

    @Test
    void bitcodeAndBothFormsOfSpirvAreTaken() throws IOException {
        String kernel = new Example("quantize.ll").text();
        String bitcode = folder.resolve("k.bc").toString();
        Judge.OPT.output(kernel, "-o", bitcode);
        String assembly = write("k.spvasm", output("lower", bitcode));
        output("lower", "--emit=binary", "--out-dir", folder.toString(), assembly);
        String values = output("run", assembly);
        assertThat(values).contains(": [");
        assertThat(output("run", folder.resolve("k.spv").toString())).isEqualTo(values);
    }
}
