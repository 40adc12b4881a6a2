package dev.lowerscope.tests.value;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.source.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each way of reaching a texel, in each shape of texture and for both targets. A texel holds its own number. */
class TextureShapeTest {
    private static final String SHADER = """
            target triple = "TRIPLE"
            define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
              %image = call IMAGE @llvm.API.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
              %sampler = call SAMPLER @llvm.API.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
              %out = call OUT @llvm.API.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
              BODY
              %at = call POINTER @llvm.API.resource.getpointer(OUT %out, i32 0)
              store float %x, POINTER %at
              ret void
            }
            """;

    private static final String PIPELINE = """
            Shaders: [{ Stage: Compute, Entry: main }]
            Buffers:
              - { Name: Image, Format: Float32, Data: %s, OutputProps: { %s } }
              - { Name: Out, Format: Float32, Data: [-1] }
              - { Name: Expected, Format: Float32, Data: [%d] }
            Samplers: [{ Name: Nearest, MinFilter: Nearest, MagFilter: Nearest }]
            Results: [{ Result: Texel, Rule: BufferExact, Actual: Out, Expected: Expected }]
            DescriptorSets:
              - Resources:
                  - { Name: Image, Kind: %s, DirectXBinding: { Register: 0 }, VulkanBinding: { Binding: 0 } }
                  - { Name: Nearest, Kind: Sampler, DirectXBinding: { Register: 1 }, VulkanBinding: { Binding: 1 } }
                  - { Name: Out, Kind: RWBuffer, DirectXBinding: { Register: 2 }, VulkanBinding: { Binding: 2 } }
            """;

    @TempDir
    Path folder;

    /**
     * @param spirv the dimension, depth, arrayed and multisampled of {@code OpTypeImage}
     * @param place with {@code coordinates}, leads to the texel {@code number}; "" where the shape has no such access
     */
    record Form(
            String kind,
            int dxil,
            String spirv,
            int axes,
            String extent,
            int texels,
            String place,
            String coordinates,
            int number) {
        @Override
        public String toString() {
            return kind;
        }
    }

    private static final List<Form> FORMS = List.of(
            new Form("Texture1D", 1, "0, 2, 0, 0", 1, "Width: 4", 4, "2", "0.625", 2),
            new Form("Texture1DArray", 6, "0, 2, 1, 0", 1, "Width: 4, Depth: 2", 8, "2 1", "0.625 1.0", 6),
            new Form("Texture2D", 2, "1, 2, 0, 0", 2, "Width: 4, Height: 2", 8, "2 1", "0.625 0.75", 6),
            new Form(
                    "Texture2DArray",
                    7,
                    "1, 2, 1, 0",
                    2,
                    "Width: 4, Height: 2, Depth: 2",
                    16,
                    "2 0 1",
                    "0.625 0.25 1.0",
                    10),
            new Form(
                    "Texture3D",
                    4,
                    "2, 2, 0, 0",
                    3,
                    "Width: 4, Height: 2, Depth: 2",
                    16,
                    "2 0 1",
                    "0.625 0.25 0.75",
                    10),
            new Form("TextureCube", 5, "3, 2, 0, 0", 3, "Width: 4, Height: 4, Depth: 6", 96, "", "-1.0 -0.25 0.75", 27),
            new Form(
                    "TextureCubeArray",
                    9,
                    "3, 2, 1, 0",
                    3,
                    "Width: 4, Height: 4, Depth: 12",
                    192,
                    "",
                    "-1.0 -0.25 0.75 1.0",
                    123),
            new Form("Texture2DMS", 3, "1, 2, 0, 1", 2, "Width: 4, Height: 2, SampleCount: 2", 16, "2 1", "", 14),
            new Form(
                    "Texture2DMSArray",
                    8,
                    "1, 2, 1, 1",
                    2,
                    "Width: 4, Height: 1, Depth: 2, SampleCount: 2",
                    16,
                    "2 0 1",
                    "",
                    14));

    private static String vector(String type, List<String> lanes) {
        if (lanes.size() == 1) return type + " " + lanes.get(0);
        return lanes.stream()
                .map(lane -> type + " " + lane)
                .collect(joining(", ", "<" + lanes.size() + " x " + type + "> <", ">"));
    }

    private static Map<String, String> accesses(Form form) {
        String offset = vector("i32", Collections.nCopies(form.axes(), "0"));
        String gradient = vector("float", Collections.nCopies(form.axes(), "0.0"));
        String read = "%x = call float @llvm.API.resource.";
        Map<String, String> accesses = new TreeMap<>();
        if (!form.coordinates().isEmpty()) {
            String start =
                    "(IMAGE %image, SAMPLER %sampler, " + vector("float", Words.split(form.coordinates(), " ")) + ", ";
            accesses.put("sample", read + "sample" + start + offset + ")");
            accesses.put("bias", read + "samplebias.clamp" + start + "float 1.0, " + offset + ", float 0.0)");
            accesses.put("level", read + "samplelevel" + start + "float 0.0, " + offset + ")");
            accesses.put(
                    "gradient",
                    read + "samplegrad.clamp" + start + gradient + ", " + gradient + ", " + offset + ", float 0.0)");
        }
        if (form.place().isEmpty()) return accesses;
        String place = vector("i32", Words.split(form.place(), " "));
        boolean samples = form.coordinates().isEmpty();
        accesses.put(
                "load",
                read + (samples ? "load.ms" : "load.level") + "(IMAGE %image, " + place + ", i32 " + (samples ? 1 : 0)
                        + ", " + offset + ")");
        if (!samples)
            accesses.put(
                    "writable",
                    "%texel = call POINTER @llvm.API.resource.getpointer(IMAGE %image, " + place
                            + ")\n%x = load float, POINTER %texel\nstore float %x, POINTER %texel");
        return accesses;
    }

    static Stream<Arguments> cases() {
        return FORMS.stream()
                .flatMap(form -> accesses(form).keySet().stream()
                        .flatMap(access -> Stream.of("dx", "spv").map(api -> Arguments.of(form, access, api))));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void reachesTheTexel(Form form, String access, String api) throws IOException {
        check(form, api, access.equals("writable"), accesses(form).get(access), form.number());
    }

    /** The sizes are the digits of the result. After those along the axes come the layers, and then the levels or samples. */
    @ParameterizedTest
    @CsvSource({
        "Texture1D, dx, x, 4",
        "Texture2D, dx, xy, 42",
        "Texture2D, dx, levels.xy, 421",
        "TextureCube, dx, xy, 44",
        "Texture1D, spv, x, 4",
        "Texture1D, spv, levels.x, 41",
        "Texture2D, spv, xy, 42",
        "Texture2D, spv, levels.xy, 421",
        "Texture3D, spv, xyz, 422",
        "TextureCubeArray, spv, levels.xyz, 4421",
        "Texture2DMS, spv, ms.xy, 422",
        "Texture2DMSArray, spv, ms.xyz, 4122"
    })
    void tellsItsSize(String kind, String api, String query, int digits) throws IOException {
        int lanes = Integer.toString(digits).length();
        String type = lanes == 1 ? "i32" : "<" + lanes + " x i32>";
        String weights = vector("i32", List.of("1000", "100", "10", "1").subList(4 - lanes, 4));
        String body = "%size = call " + type + " @llvm.API.resource.getdimensions." + query + "(IMAGE %image"
                + (query.contains("levels") ? ", i32 0)\n" : ")\n")
                + (lanes == 1
                        ? "%sum = add i32 %size, 0"
                        : "%sum = call i32 @llvm.API.udot(" + type + " %size, " + weights + ")")
                + "\n%x = uitofp i32 %sum to float";
        check(
                FORMS.stream()
                        .filter(form -> form.kind().equals(kind))
                        .findFirst()
                        .orElseThrow(),
                api,
                false,
                body,
                digits);
    }

    private void check(Form form, String api, boolean writable, String body, int expected) throws IOException {
        boolean dxil = api.equals("dx");
        String image = dxil
                ? "target(\"dx.%sTexture\", float, %d, 0, 0, %d)"
                        .formatted(form.coordinates().isEmpty() ? "MS" : "", writable ? 1 : 0, form.dxil())
                : "target(\"spirv.Image\", float, %s, %s)".formatted(form.spirv(), writable ? "2, 3" : "1, 0");
        String ir = SHADER.replace("BODY", body)
                .replace("TRIPLE", dxil ? "dxil-pc-shadermodel6.6-compute" : "spirv-unknown-vulkan1.3-compute")
                .replace("IMAGE", image)
                .replace("SAMPLER", dxil ? "target(\"dx.Sampler\", 0)" : "target(\"spirv.Sampler\")")
                .replace(
                        "OUT",
                        dxil
                                ? "target(\"dx.TypedBuffer\", float, 1, 0, 0)"
                                : "target(\"spirv.Image\", float, 5, 2, 0, 0, 2, 3)")
                .replace("POINTER", dxil ? "ptr" : "ptr addrspace(11)")
                .replace("API", api);
        List<Integer> texels = IntStream.range(0, form.texels()).boxed().toList();
        PipelineTest.check(
                ir, PIPELINE.formatted(texels, form.extent(), expected, (writable ? "RW" : "") + form.kind()), folder);
    }
}
