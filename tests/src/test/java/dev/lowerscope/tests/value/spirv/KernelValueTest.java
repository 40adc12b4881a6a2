package dev.lowerscope.tests.value.spirv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.run.machine.Program;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.Judge;
import dev.lowerscope.tests.support.SpirvTools;
import dev.lowerscope.tests.value.Executor;
import dev.lowerscope.tests.value.IntrinsicSubjects;
import dev.lowerscope.tests.value.spirv.Launch.Argument;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the binary that we emit on PoCL, a real OpenCL driver. */
class KernelValueTest {
    private static final Pattern KERNEL = Pattern.compile("(?m)^define spir_kernel void @(\\w+)");
    private static final int BUFFER_BYTES = 256;

    @TempDir
    Path cache;

    private static String read(String name) {
        return Fixtures.read(Fixtures.ROOT.resolve("values").resolve(name));
    }

    private static Argument noise(long seed, int size) {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        return Argument.buffer(bytes);
    }

    /** Each kernel of the file takes two buffers, which start as noise. */
    private static List<Launch> launches(String text) {
        return KERNEL.matcher(text)
                .results()
                .map(kernel -> Launch.once(kernel.group(1), noise(1, BUFFER_BYTES), noise(2, BUFFER_BYTES)))
                .toList();
    }

    private void compare(String text, Request request) {
        List<Launch> launches = launches(text);
        List<String> expected = Pocl.reference(text, launches);
        List<String> actual = Pocl.run(text, request, cache, launches);
        Program source = Executor.source(text, request);
        Pocl.assertExecutorAgrees(source, source, launches, expected);
        assertThat(actual).isNotEmpty().hasSameSizeAs(expected).hasSize(2 * launches.size());
        for (int i = 0; i < actual.size(); i++) {
            Launch launch = launches.get(i / 2);
            if (i % 2 == 1)
                assertThat(expected.get(i))
                        .as("%s writes", launch.kernel())
                        .isNotEqualTo(launch.arguments().get(1).hex());
            assertThat(actual.get(i)).as("%s gives", launch.kernel()).isEqualTo(expected.get(i));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"kernel-memory.txt", "kernel-operations.txt"})
    void kernelsLeaveTheBytesThatLlvmLeaves(String file) {
        compare(read(file), Fixtures.to("spirv"));
    }

    /** PoCL has no untyped pointers, so the executor judges these. */
    @ParameterizedTest
    @ValueSource(strings = {"kernel-memory.txt", "kernel-operations.txt"})
    void untypedPointersChangeNoValue(String file) {
        String text = read(file);
        Request untyped = Fixtures.to("spirv").withOptions(Map.of("spirv-ext", "SPV_KHR_untyped_pointers"));
        Outcome outcome = SpirvTools.lowerValid(text, untyped);
        assertThat(outcome.output().orElseThrow()).contains("OpTypeUntypedPointerKHR");
        List<Launch> launches = launches(text);
        Pocl.assertExecutorAgrees(
                Executor.source(text, untyped),
                Executor.lowered(text, untyped),
                launches,
                Pocl.reference(text, launches));
    }

    /** PoCL cannot convert halves. */
    @Test
    void intrinsicsAgree() {
        compare(IntrinsicSubjects.kernels(3, ".*\\.fp(ext|trunc)"), Fixtures.to("spirv"));
    }

    @Test
    void aBrokenRuleIsNoticed() {
        Request broken = Fixtures.to("spirv", "section OpenCL.std\nop 157 u_max\nintrinsic llvm.umin");
        String text = """
                define spir_kernel void @least(ptr addrspace(1) %in, ptr addrspace(1) %out) {
                  %x = load i32, ptr addrspace(1) %in
                  %least = call i32 @llvm.umin(i32 %x, i32 1)
                  store i32 %least, ptr addrspace(1) %out
                  ret void
                }
                """;
        assertThatThrownBy(() -> compare(text, broken)).hasMessageContaining("least gives");
    }

    @Test
    void whatLlvmCannotRunHasTheValuesOfItsLangRef() {
        Argument zeros = Argument.words(0, 0, 0, 0);
        List<Launch> launches = List.of(
                new Launch("traps", 4, 1, List.of(zeros)),
                Launch.once("flags", zeros, Argument.value("01"), Argument.value("00"), Argument.value("b4")),
                Launch.once("zeros", Argument.words(0, 0x8000_0000, 9, 9, 9, 9, 9, 9, 9, 9)),
                Launch.once("unfused", Argument.words(0x3F80_0800, 0xBF80_1000, 9)),
                Launch.once("element_aligned", Argument.words(0, 1, 2, 3, 4, 5, 6, 7, 8)),
                Launch.once("local_in_callee", zeros),
                new Launch("local_initializer", 4, 2, List.of(zeros)));
        assertThat(Pocl.run(read("kernel-effects.txt"), Fixtures.to("spirv"), cache, launches).stream()
                        .map(Launch::words))
                .containsExactly(
                        List.of(3, 3, 2, 1),
                        List.of(1, 0, 1, 2),
                        List.of(0, 0, 0, 0, 0x8000_0000, 0x8000_0000, 0x8000_0000, 0x8000_0000, 9, 9),
                        List.of(0x3F80_0800, 0xBF80_1000, 0),
                        List.of(0, 1, 2, 3, 0, 1, 2, 3, 8),
                        List.of(12, 0, 0, 0),
                        List.of(2, 2, 42, 42));
    }

    static Stream<Arguments> programs() {
        return RandomKernels.seeds()
                .boxed()
                .flatMap(seed -> Stream.of(Judge.CLANG, Judge.CLANG_23).map(clang -> Arguments.of(seed, clang)));
    }

    /** The reference is the same source, compiled for this machine without optimization. */
    @ParameterizedTest
    @MethodSource("programs")
    void randomProgramsAgree(long seed, Judge clang) {
        RandomKernels program = new RandomKernels(seed);
        String source = program.source();
        int items = RandomKernels.ITEMS;
        List<Launch> launch = List.of(new Launch(
                "test",
                items,
                RandomKernels.GROUP,
                List.of(
                        noise(seed, items * RandomKernels.MOST_BYTES),
                        noise(seed + 1, items * RandomKernels.MOST_BYTES),
                        noise(seed + 2, items * 16),
                        noise(0, items * program.results() * 4))));
        List<String> expected = Pocl.reference(compile(Judge.CLANG, source, "-O0", "-DREFERENCE", "-g0"), launch);
        // Debug info must change no value.
        String ir = compile(clang, source, "-O3", "--target=spirv64", seed % 2 == 0 ? "-g" : "-g0");
        List<String> actual = Pocl.run(ir, Fixtures.to("spirv"), cache, launch);
        Program unlowered = Executor.source(ir, Fixtures.to("spirv"));
        Pocl.assertExecutorAgrees(unlowered, unlowered, launch, actual);
        assertThat(actual.get(0)).as("the input").isEqualTo(expected.get(0));
        List<Integer> wanted = Launch.words(expected.get(3));
        List<Integer> got = Launch.words(actual.get(3));
        assertThat(got).isNotEmpty().hasSameSizeAs(wanted);
        assertThat(IntStream.range(0, got.size())
                        .filter(i -> !got.get(i).equals(wanted.get(i)))
                        .limit(20))
                .as("the wrong words of out, from%n%s", source)
                .isEmpty();
    }

    private static String compile(Judge clang, String source, String level, String target, String debug) {
        return clang.output(
                source, "-x", "cl", "-cl-std=CL2.0", level, target, debug, "-w", "-S", "-emit-llvm", "-o", "-", "-");
    }
}
