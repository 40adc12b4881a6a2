package dev.lowerscope.tests;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a shader's IR before and after the passes that only Vulkan needs, and compares what it computes. */
class VulkanValueTest {
    private static final String TRIPLE = "spirv-unknown-vulkan1.3-compute";

    /** What GLSL.std.450 says of the search for the highest bit. */
    private static final String SEARCHES = """
            define i32 @spv.firstbituhigh.i32(i32 %x) {
              %zeros = call i32 @llvm.ctlz(i32 %x, i1 false)
              %r = sub i32 31, %zeros
              ret i32 %r
            }
            """;

    private static void compare(String text, String... passes) {
        String main = Subjects.main(text, false, Subjects.EDGE_VALUES);
        String lowered =
                Fixtures.lowered(text, Fixtures.to("spirv").withTriple(TRIPLE).withPasses(List.of(passes)));
        String runnable =
                lowered.replaceAll("(?m)^declare .*@llvm\\.spv\\..*$", "").replace("@llvm.spv.", "@spv.") + SEARCHES;
        Subjects.assertAgree(
                main, SpirvMachine.runPlain(text, main), SpirvMachine.runPlain(runnable, main), Subjects::identical);
    }

    @Test
    void typedPathsReachTheSameBytes() {
        compare(
                Fixtures.read(Fixtures.ROOT.resolve("values/logical.ll")),
                "spirv-regularizer",
                "spirv-legalize-pointers");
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
    @ValueSource(ints = {16, 24, 64})
    void bitsAreCountedInEveryWidth(int width) {
        compare(
                IntegerSubjects.ofWidth(width).replaceAll("(?s)define i32 @\\w+\\([^{]*\\{[^{}]*\\{.*?\\n}", ""),
                "spirv-prepare-functions",
                "spirv-legalize");
    }

    @Test
    void saturationNeedsNoDecoration() {
        compare("""
                define i32 @signed(float %x) {
                  %r = call i32 @llvm.fptosi.sat(float %x)
                  ret i32 %r
                }
                define i32 @unsigned(float %x) {
                  %small = call i8 @llvm.fptoui.sat(float %x)
                  %r = zext i8 %small to i32
                  ret i32 %r
                }
                """, "spirv-emit-intrinsics");
    }
}
