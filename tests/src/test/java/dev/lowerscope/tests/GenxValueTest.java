package dev.lowerscope.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lowerscope.pass.Request;
import dev.lowerscope.source.Words;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs kernels before and after lowering, and compares what they write. {@code -Dgenx.seeds=N} tries more random ones.
 * The machine that runs the vISA also refuses any operand that spans more than two registers.
 */
class GenxValueTest {
    private static final Map<String, Integer> REGISTER_BYTES =
            new TreeMap<>(Map.of("SKL", 32, "TGLLP", 32, "DG2", 32, "PVC", 64, "Xe2", 64));
    private static final int KERNELS = 12;

    static LongStream seeds() {
        return LongStream.range(Long.getLong("genx.first", 0), Long.getLong("genx.seeds", 6));
    }

    static Request on(String platform) {
        return Fixtures.to("genx").withOptions(Map.of("platform", platform));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomKernelsKeepTheirValuesAndStayWithinTwoRegisters(long seed) {
        assertSameValues(GenxPrograms.module(seed, KERNELS));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void legalizationAloneKeepsTheValues(long seed) {
        String module = GenxPrograms.module(seed, 2);
        String legal =
                Fixtures.lowered(module, on(seed % 2 == 0 ? "DG2" : "PVC").withPasses(List.of("genx-legalize")));
        assertThat(legal).contains(".split");
        assertThat(GenxReference.outputs(legal)).isEqualTo(GenxReference.outputs(module));
    }

    @Test
    void pitfallsGiveTheRightValues() {
        assertSameValues(pitfalls());
    }

    @Test
    void aBrokenRuleIsNoticed() {
        String visa = Fixtures.lowered(pitfalls(), on("SKL"));
        assertThat(outputs(visa.replace("type=b ", "type=ub "), 32).get(0))
                .isNotEqualTo(outputs(visa, 32).get(0));
        String forLargerRegisters = Fixtures.lowered(GenxPrograms.module(0, KERNELS), on("PVC"));
        assertThatThrownBy(() -> outputs(forLargerRegisters, 32))
                .hasStackTraceContaining("spans more than two registers");
    }

    private static String pitfalls() {
        return GenxPrograms.withKernels(Fixtures.read(Fixtures.ROOT.resolve("values/genx-pitfalls.txt")));
    }

    private static void assertSameValues(String module) {
        Map<String, List<String>> ours = new TreeMap<>();
        REGISTER_BYTES.forEach((platform, bytes) ->
                ours.put(platform, outputs(Fixtures.lowered(module, on(platform)), bytes)));
        List<String> expected = GenxReference.outputs(module);
        ours.forEach((platform, outputs) -> {
            assertThat(outputs).hasSameSizeAs(expected);
            for (int kernel = 0; kernel < expected.size(); kernel++) {
                int digit = Arrays.mismatch(
                        outputs.get(kernel).toCharArray(), expected.get(kernel).toCharArray());
                assertThat(digit)
                        .as("on %s, kernel %d differs at byte %d", platform, kernel, digit / 2)
                        .isNegative();
            }
        });
    }

    private static List<String> outputs(String visa, int registerBytes) {
        return Words.split(visa, "\\.kernel ").stream()
                .skip(1)
                .map(kernel -> {
                    byte[] output = new byte[GenxReference.OUTPUT_BYTES];
                    GenxVisaMachine.run(kernel, registerBytes, GenxReference.input(), output);
                    return HexFormat.of().formatHex(output);
                })
                .toList();
    }
}
