package dev.lowerscope.tests.value.genx;

import static dev.lowerscope.tests.value.genx.KernelComparison.PLATFORMS;
import static dev.lowerscope.tests.value.genx.KernelComparison.on;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.value.IntrinsicSubjects;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs whole kernels before and after lowering, and compares what they write. {@code -Dseeds=N} tries more random ones. */
class GenxValueTest {
    private static final int KERNELS = 12;
    private static final byte[] MEMORY = Buffers.integers();

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", Long.getLong("genx.seeds", 4)))
                .map(seed -> seed + Long.getLong("genx.first", 0));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomKernelsKeepTheirValuesAndStayWithinTwoRegisters(long seed) {
        KernelComparison.assertKept(RandomRegionKernels.module(seed, KERNELS), MEMORY, PLATFORMS);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void optimizedKernelsOnStructsKeepTheirValues(long seed) {
        KernelComparison.assertKept(
                RandomStructKernels.module(seed, 2), MEMORY, List.of("DG2", seed % 4 < 2 ? "Xe2" : "SKL"));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void legalizationAloneKeepsTheValues(long seed) {
        String module = RandomRegionKernels.module(seed, 2);
        String platform = seed % 2 == 0 ? "DG2" : "PVC";
        String legal = Fixtures.lowered(module, on(platform).withPasses(List.of("genx-legalize")));
        assertThat(legal).contains(".split");
        KernelComparison.assertEqual(platform, LliReference.run(legal, MEMORY), LliReference.run(module, MEMORY));
    }

    @Test
    void pitfallsGiveTheRightValues() {
        KernelComparison.assertKept(pitfalls(), MEMORY, PLATFORMS);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void intrinsicsAgree(int lanes) {
        KernelComparison.assertKept(
                IntrinsicSubjects.kernels(lanes, ".*constrained.(frem|pow)"), MEMORY, List.of("DG2"));
    }

    @Test
    void memoryHasItsOwnLayout() {
        KernelComparison.assertKept(layouts(), MEMORY, List.of("SKL", "DG2", "Xe2"));
    }

    @Test
    void aBrokenRuleIsNoticed() {
        String visa = Fixtures.lowered(pitfalls(), on("SKL"));
        assertThatThrownBy(() -> KernelComparison.assertEqual(
                        "SKL",
                        KernelComparison.run(visa.replace("type=b ", "type=ub "), 32, MEMORY),
                        KernelComparison.run(visa, 32, MEMORY)))
                .hasMessageContaining("byte_division writes");
        String forLargerRegisters = Fixtures.lowered(RandomRegionKernels.module(0, KERNELS), on("PVC"));
        assertThatThrownBy(() -> KernelComparison.run(forLargerRegisters, 32, MEMORY))
                .hasMessageContaining("spans more than two registers");
    }

    static String layouts() {
        return Fixtures.read(Fixtures.ROOT.resolve("values/genx-memory.txt")).replaceAll("\\bG\\b", "ptr addrspace(1)");
    }

    private static String pitfalls() {
        return VectorIr.withKernels(Fixtures.read(Fixtures.ROOT.resolve("values/genx-pitfalls.txt")));
    }
}
