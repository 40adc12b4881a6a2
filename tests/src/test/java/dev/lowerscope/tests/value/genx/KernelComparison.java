package dev.lowerscope.tests.value.genx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Request;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.run.pipeline.Buffer;
import dev.lowerscope.source.Words;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.value.Executor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Compares what kernels write as vISA in the interpreter with what their source writes in {@code lli}. */
final class KernelComparison {
    /** Between them they have and lack 64-bit integers, dividers, correct quotients, three sources and large registers. */
    static final List<String> PLATFORMS = List.of("SKL", "TGLLP", "DG2", "PVC", "Xe2");

    /** MTL has doubles, but no 64-bit integers. */
    static final List<String> WITH_DOUBLES = List.of("SKL", "MTL", "PVC");

    private KernelComparison() {}

    static Request on(String platform) {
        return Fixtures.to("genx").withOptions(Map.of("platform", platform));
    }

    static int registerBytes(String platform) {
        return Set.of("PVC", "Xe2", "Xe3PLPG").contains(platform) ? 64 : 32;
    }

    /** The memory as each kernel of the vISA leaves it, by the kernel's name. */
    static Map<String, byte[]> run(String visa, int registerBytes, byte[] memory) {
        Map<String, byte[]> results = new LinkedHashMap<>();
        int functions = visa.split("\\.global_function|// The loader", 2)[0].length();
        for (String kernel : visa.substring(visa.indexOf(".kernel "), functions).split("(?=\\.kernel )", -1))
            results.put(
                    Words.split(kernel, "\"").get(1),
                    VisaMachine.run(
                            kernel + visa.substring(functions),
                            registerBytes,
                            VisaMachine.payload(registerBytes),
                            memory));
        return results;
    }

    static void assertKept(String module, byte[] memory, List<String> platforms) {
        assertLike(module, module, memory, platforms);
    }

    /** {@code model} has the same kernels, in terms that {@code lli} can run. Each must write something. */
    static void assertLike(String model, String module, byte[] memory, List<String> platforms) {
        Map<String, byte[]> expected = LliReference.run(model, memory);
        expected.forEach((kernel, bytes) -> assertThat(Arrays.mismatch(bytes, memory))
                .as("%s writes something", kernel)
                .isNotNegative());
        assertThat(platforms).isNotEmpty();
        for (String platform : platforms)
            assertEqual(
                    platform, run(Fixtures.lowered(module, on(platform)), registerBytes(platform), memory), expected);
        assertExecutorAgrees(module, memory, platforms, expected);
    }

    /** On the source, and on its vISA for the first and the last platform. */
    static void assertExecutorAgrees(
            String module, byte[] memory, List<String> platforms, Map<String, byte[]> expected) {
        Request last = on(platforms.get(platforms.size() - 1));
        Program source = Executor.source(module, last);
        for (Program program :
                List.of(source, Executor.lowered(module, on(platforms.get(0))), Executor.lowered(module, last))) {
            expected.forEach((kernel, bytes) -> {
                int count = source.entry(kernel).orElseThrow().parameters().size();
                List<Buffer> buffers = IntStream.range(0, count)
                        .mapToObj(i -> Executor.buffer("buffer " + i, List.of(part(memory, i))))
                        .toList();
                Executor.assertLeaves(
                        Executor.run(
                                program, source, Executor.pipeline(Executor.once(kernel, buffers), buffers, List.of())),
                        IntStream.range(0, count).mapToObj(i -> part(bytes, i)).toList());
            });
        }
    }

    private static byte[] part(byte[] memory, int buffer) {
        return Arrays.copyOfRange(memory, buffer * Buffers.BUFFER_BYTES, (buffer + 1) * Buffers.BUFFER_BYTES);
    }

    static void assertEqual(String platform, Map<String, byte[]> actual, Map<String, byte[]> expected) {
        assertThat(actual.keySet()).isNotEmpty().isEqualTo(expected.keySet());
        List<String> differences = new ArrayList<>();
        expected.forEach((kernel, bytes) -> {
            int at = Arrays.mismatch(actual.get(kernel), bytes) & -8;
            if (at >= 0)
                differences.add("%s writes %016x for %016x at byte %d of buffer %d"
                        .formatted(
                                kernel,
                                Buffers.view(actual.get(kernel)).getLong(at),
                                Buffers.view(bytes).getLong(at),
                                at % Buffers.BUFFER_BYTES,
                                at / Buffers.BUFFER_BYTES));
        });
        assertThat(differences).as("on %s", platform).isEmpty();
    }
}
