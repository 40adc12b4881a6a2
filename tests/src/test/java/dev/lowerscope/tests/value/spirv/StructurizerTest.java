package dev.lowerscope.tests.value.spirv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.tests.support.SpirvTools;
import dev.lowerscope.tests.value.Subjects;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random graphs keep their values, and become SPIR-V that Vulkan accepts. {@code -Dseeds=N} tries more. */
class StructurizerTest {
    private static final String TRIPLE = "target triple = \"spirv-unknown-vulkan1.3-compute\"\n";
    private static final int GRAPHS_A_SEED = 25;

    private static final String SHADER = """
            @result = addrspace(3) global i32 undef
            define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
              %id = call i32 @llvm.spv.thread.id.i32(i32 0)
              %r = call i32 @walk(i32 %id)
              store i32 %r, ptr addrspace(3) @result
              ret void
            }
            """;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 8));
    }

    private static IntStream graphs(int seed) {
        return IntStream.range(seed * GRAPHS_A_SEED, (seed + 1) * GRAPHS_A_SEED);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void keepsTheValues(int seed) {
        String text = TRIPLE
                + graphs(seed)
                        .mapToObj(graph -> RandomFlow.function(graph).replace("@walk", "@walk" + graph))
                        .collect(joining());
        String main = Subjects.main(
                text,
                false,
                Map.of(
                        "i32",
                        IntStream.range(0, 30).mapToObj(i -> "" + i * 7919).toList()));
        String structured = Fixtures.lowered(text, Fixtures.to("spirv").withPasses(List.of("spirv-structurizer")));
        Judge.OPT.output(structured, "-passes=verify", "-disable-output");
        String runnable = structured.replaceAll("(?m)^.*@llvm\\.spv\\..*$", "");
        Subjects.assertAgree(
                main, SpirvMachine.runPlain(text, main), SpirvMachine.runPlain(runnable, main), Subjects::identical);
    }

    @Test
    void aLongRunOfExitsBecomesBreaks() {
        assertThat(graphs(0).filter(RandomFlow::hasEarlyExits))
                .isNotEmpty()
                .allSatisfy(graph -> assertThat(
                                Fixtures.lowered(TRIPLE + SHADER + RandomFlow.function(graph), Fixtures.to("spirv")))
                        .contains("OpBranchConditional %false"));
    }

    /** Without a result, the returns are empty blocks, which become early returns. */
    @ParameterizedTest
    @MethodSource("seeds")
    void givesWhatVulkanAccepts(int seed) {
        graphs(seed).forEach(graph -> {
            String walk = RandomFlow.function(graph);
            String inPlace = walk.replace(
                            "define i32 @walk(i32 %input) {\nb0:",
                            SHADER.substring(0, SHADER.indexOf("  %id"))
                                    + "b0:\n%input = call i32 @llvm.spv.thread.id.i32(i32 0)")
                    .replaceAll("(?s)(b\\d+:\\n)[^:]*ret i32 %state\\d+", "$1ret void");
            SpirvTools.lowerValid(TRIPLE + (graph % 2 == 0 ? SHADER + walk : inPlace), Fixtures.to("spirv"));
        });
    }
}
