package dev.lowerscope.tests.value.spirv;

import static java.util.stream.Collectors.joining;

import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.SpirvTools;
import dev.lowerscope.tests.value.IntegerSubjects;
import dev.lowerscope.tests.value.IntrinsicSubjects;
import dev.lowerscope.tests.value.Subjects;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs functions in lli as they are, and as a shader: its binary on lavapipe, or its last IR in lli. */
class VulkanValueTest {
    private static final String TRIPLE = "spirv-unknown-vulkan1.3-compute";
    private static final String WORDS = "target(\"spirv.VulkanBuffer\", [0 x i32], 12, 1)";

    /** The arguments come from a buffer, so that the driver cannot fold them. Each thread takes one pair. */
    private static void compareOnDriver(String text) {
        List<String> edges = Subjects.EDGE_VALUES.get("i32");
        int threads = edges.size() * edges.size();
        List<String> names = Pattern.compile("(?m)^define i32 @(\\w+)")
                .matcher(text)
                .results()
                .map(subject -> subject.group(1))
                .toList();
        StringBuilder shader = new StringBuilder(text
                + """
                target triple = "TRIPLE"
                define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="THREADS,1,1" {
                  %t = call i32 @llvm.spv.flattened.thread.id.in.group()
                  %in = call WORDS @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
                  %out = call WORDS @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
                  %row = udiv i32 %t, EDGES
                  %column = urem i32 %t, EDGES
                  %a.at = call ptr addrspace(11) @llvm.spv.resource.getpointer(WORDS %in, i32 %row)
                  %b.at = call ptr addrspace(11) @llvm.spv.resource.getpointer(WORDS %in, i32 %column)
                  %a = load i32, ptr addrspace(11) %a.at
                  %b = load i32, ptr addrspace(11) %b.at
                """.replace("TRIPLE", TRIPLE).replace("THREADS", "" + threads).replace("EDGES", "" + edges.size()));
        for (int i = 0; i < names.size(); i++) {
            shader.append("""
                %r# = call i32 @NAME(i32 %a, i32 %b)
                %index# = add i32 %t, FIRST
                %at# = call ptr addrspace(11) @llvm.spv.resource.getpointer(WORDS %out, i32 %index#)
                store i32 %r#, ptr addrspace(11) %at#
                """.replace("#", "" + i).replace("NAME", names.get(i)).replace("FIRST", "" + i * threads));
        }
        ByteBuffer in = ByteBuffer.allocate(edges.size() * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        edges.forEach(edge -> in.putInt(Integer.parseInt(edge)));
        ByteBuffer out = ByteBuffer.allocate(names.size() * threads * Integer.BYTES);
        IntBuffer results = Lavapipe.run(
                        (shader + "ret void\n}\n").replace("WORDS", WORDS),
                        List.of(new Lavapipe.Descriptor("storage", 0, in), new Lavapipe.Descriptor("storage", 1, out)))
                .get(1)
                .asIntBuffer();
        String main = Subjects.main(text, false, Subjects.EDGE_VALUES);
        Subjects.assertAgree(
                main,
                SpirvMachine.runPlain(text, main),
                IntStream.range(0, results.limit())
                        .mapToObj(i -> "" + results.get(i))
                        .toList(),
                Subjects::identical);
    }

    @Test
    void typedPathsReachTheSameBytes() {
        String text = Fixtures.read(Fixtures.ROOT.resolve("values/logical.ll"));
        String main = Subjects.main(text, false, Subjects.EDGE_VALUES);
        String lowered = Fixtures.lowered(
                text,
                Fixtures.to("spirv")
                        .withTriple(TRIPLE)
                        .withPasses(List.of("spirv-regularizer", "spirv-legalize-pointers")));
        Subjects.assertAgree(
                main, SpirvMachine.runPlain(text, main), SpirvMachine.runPlain(lowered, main), Subjects::identical);
    }

    @Test
    void typedPathsAreValid() {
        String text = Fixtures.read(Fixtures.ROOT.resolve("values/logical.ll"));
        String calls = Pattern.compile("define i32 (@\\w+)")
                .matcher(text)
                .results()
                .map(subject -> "%\"r" + subject.group(1) + "\" = call i32 " + subject.group(1)
                        + "(i32 %id, i32 %other)\nstore volatile i32 %\"r" + subject.group(1)
                        + "\", ptr addrspace(3) @result\n")
                .collect(joining());
        SpirvTools.lowerValid(text + """
                @result = addrspace(3) global i32 undef
                define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
                %id = call i32 @llvm.spv.thread.id.i32(i32 0)
                %other = call i32 @llvm.spv.thread.id.i32(i32 1)
                """ + calls + "ret void\n}", Fixtures.to("spirv"));
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 16, 24, 32, 64, 65})
    void integersOfEveryWidthKeepTheirValues(int width) {
        compareOnDriver(IntegerSubjects.ofWidth(width));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void intrinsicsAgree(int lanes) {
        compareOnDriver(IntrinsicSubjects.module(lanes, ""));
    }

    @Test
    void conversionsSaturate() {
        compareOnDriver("""
                define i32 @signed(i32 %a, i32 %b) {
                  %x = call float @real(i32 %a, i32 %b)
                  %r = call i32 @llvm.fptosi.sat(float %x)
                  ret i32 %r
                }
                define i32 @unsigned(i32 %a, i32 %b) {
                  %x = call float @real(i32 %a, i32 %b)
                  %small = call i8 @llvm.fptoui.sat(float %x)
                  %r = zext i8 %small to i32
                  ret i32 %r
                }
                define internal float @real(i32 %a, i32 %b) {
                  %bits = bitcast i32 %a to float
                  %number = sitofp i32 %b to float
                  %sum = fadd float %bits, %number
                  %x = fmul float %sum, 1.5
                  ret float %x
                }
                """);
    }
}
