package dev.lowerscope.tests.value.genx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Runner;
import dev.lowerscope.inspect.Page;
import dev.lowerscope.inspect.Watch;
import dev.lowerscope.run.machine.ThreadId;
import dev.lowerscope.run.machine.Trace;
import dev.lowerscope.run.verdict.Verdict;
import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.GenxAssembler;
import dev.lowerscope.tests.support.Judge;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** SIMD control flow. */
class GenxDivergenceTest {
    private static final byte[] MEMORY = Buffers.integers();

    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.range(0, Integer.getInteger("seeds", 6));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomLanesGetWhatEachWouldAlone(long seed) {
        String slots = module(seed, RandomBranchKernels::kernel)
                + IntStream.of(4, 8, 16, 32)
                        .mapToObj(lanes -> "declare i1 @llvm.genx.simdcf.any.v" + lanes + "i1(<" + lanes + " x i1>)\n")
                        .collect(Collectors.joining());
        String phis = new Judge("opt-22").output(slots, "-S", "-passes=mem2reg");
        Map<String, byte[]> expected = LliReference.run(module(seed, RandomBranchKernels::model), MEMORY);
        for (String module : List.of(slots, phis)) {
            for (String platform : List.of("SKL", "PVC")) {
                String visa = Fixtures.lowered(module, KernelComparison.on(platform));
                assertThat(visa).contains(" goto (M1, ").doesNotContain(".any) jmp");
                KernelComparison.assertEqual(
                        platform,
                        KernelComparison.run(visa, KernelComparison.registerBytes(platform), MEMORY),
                        expected);
            }
            String gotos = Fixtures.lowerscope(
                            module, "lower", "--target", "genx", "--passes", "genx-simd-cf-lowering", "-")
                    .out();
            KernelComparison.assertExecutorAgrees(gotos, MEMORY, List.of("DG2"), expected);
        }
        GenxAssembler.machineCode(Fixtures.lowered(slots, KernelComparison.on("PVC")), "PVC", folder);
        // A stack call starts with 16 lanes, so its masks must be predicates.
        String called = slots.replaceAll("define spir_kernel void @(k\\d+)(.*) \\{", """
                $0
                  call void @$1.called$2
                  ret void
                }
                define internal void @$1.called$2 "CMStackCall" {""");
        String visa = Fixtures.lowered(called, KernelComparison.on("PVC"));
        assertThat(visa).contains(" jmp ").doesNotContain(" goto ");
        KernelComparison.assertEqual("PVC", KernelComparison.run(visa, 64, MEMORY), expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SKL", "DG2", "Xe2"})
    void eachLaneGoesItsOwnWay(String platform) {
        byte[] memory = MEMORY.clone();
        int[] starts = {0, 1, 2, 3, 6, 7, 9, 15};
        for (int lane = 0; lane < starts.length; lane++) memory[lane] = (byte) (starts[lane] << 4);
        byte[] collatz = memory.clone();
        byte[] masks = memory.clone();
        for (int lane = 0; lane < starts.length; lane++) {
            int steps = 100;
            for (int x = starts[lane]; x > 1; x = x % 2 == 1 ? 3 * x + 1 : x / 2) steps += x % 2 == 1 ? 1 : 256;
            Buffers.view(collatz)
                    .putInt(Buffers.BUFFER_BYTES + 8 * lane, steps)
                    .putInt(Buffers.BUFFER_BYTES + 8 * lane + 4, 100);
            Buffers.view(masks)
                    .putInt(Buffers.BUFFER_BYTES + 4 * lane, starts[lane] * (starts[lane] % 2 == 1 ? 3 : 1) + 1);
        }
        String text = GenxCallTest.read("genx-divergence.txt");
        String visa = Fixtures.lowered(text, KernelComparison.on(platform));
        KernelComparison.assertEqual(
                platform,
                KernelComparison.run(visa, KernelComparison.registerBytes(platform), memory),
                Map.of("collatz", collatz, "masks", masks));
        if (!platform.equals("Xe2")) GenxAssembler.machineCode(visa, platform, folder);
        KernelComparison.assertExecutorAgrees(text, memory, List.of(platform), Map.of("masks", masks));
    }

    @Test
    void aSourceThatDivergesIsRunAsItsFirstPassLeavesIt() {
        Judge.Verdict verdict = Fixtures.lowerscope(
                GenxCallTest.read("genx-divergence.txt"), "run", "--target", "genx", "--entry", "collatz", "-");
        assertThat(verdict.err()).contains("is run as genx-simd-cf-lowering leaves it");
        assertThat(verdict.out()).contains("collatz", "agree");
        assertThat(verdict.status()).as(verdict.err()).isZero();
    }

    @Test
    void aSourceThatDivergesHasItsMasksBesideItsLabels() {
        SourceText source = new SourceText(
                "branches.ll", Bundled.text("examples/genx-branches.ll").text());
        Verdict verdict = new Runner(Fixtures.to("genx")).run(source).verdicts().get(0);
        Watch watch = new Watch(
                Page.of(source), Runner.watch(verdict, null, ThreadId.FIRST).orElseThrow());
        Function<String, List<String>> beside =
                text -> watch.visits(source.lineOf(source.text().indexOf(text)), ThreadId.FIRST).stream()
                        .flatMap(visits -> visits.kept().stream())
                        .map(Trace.Visit::toString)
                        .toList();
        assertThat(beside.apply("step:"))
                .hasSize(16)
                .startsWith("0111 1111", "0011 1111")
                .endsWith("0000 0010");
        assertThat(beside.apply("up:")).startsWith("0010 1010", "0000 0100");
        assertThat(beside.apply("%x = phi")).startsWith("1, 2, 3, 4, 5, 6, 7, 8", "1, 1, 10, 2, 16, 3, 22, 4");
        assertThat(beside.apply("store <8")).containsExactly("0, 1, 7, 2, 5, 8, 16, 3");
        assertThat(beside.apply("br i1 %goes")).isEmpty();
    }

    /** The lanes that are left take a branch together, and write their numbers. The hardware has no goto of 6 lanes. */
    @ParameterizedTest
    @CsvSource({"8, true", "6, false"})
    void aMessageIsForTheEnabledLanes(int lanes, boolean hasGoto) {
        String kernel = """
                define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
                entry:
                  %x = load <8 x i32>, ptr addrspace(1) %in, align 32
                  %some = shufflevector <8 x i32> %x, <8 x i32> poison, <N x i32> <FIRST>
                  %odd = trunc <N x i32> %some to <N x i1>
                  %goes = call i1 @llvm.genx.simdcf.any.vNi1(<N x i1> %odd)
                  br i1 %goes, label %test, label %done
                test:
                  %base = ptrtoint ptr addrspace(1) %out to i64
                  %valid = icmp ne i64 %base, 0
                  br i1 %valid, label %write, label %done
                write:
                  WRITE
                  br label %done
                done:
                  %kept = phi <N x i32> [ %some, %entry ], [ %some, %test ], [ splat (i32 7), %write ]
                  store <N x i32> %kept, ptr addrspace(1) %in, align 4
                  ret void
                }
                """;
        String scatter = """
                %one = insertelement <8 x i64> poison, i64 %base, i32 0
                %all = shufflevector <8 x i64> %one, <8 x i64> poison, <8 x i32> zeroinitializer
                %at = add <8 x i64> %all, <i64 0, i64 4, i64 8, i64 12, i64 16, i64 20, i64 24, i64 28>
                call void @llvm.genx.svm.scatter.v8i1.v8i64.v8i32(<8 x i1> splat (i1 true), i32 0, <8 x i64> %at, <8 x i32> %x)""";
        String text = kernel.replace("WRITE", hasGoto ? scatter : "")
                .replace(
                        "FIRST",
                        IntStream.range(0, lanes)
                                .mapToObj(lane -> "i32 " + lane)
                                .collect(Collectors.joining(", ")))
                .replaceAll("(?<=[<v])N", Integer.toString(lanes));
        byte[] memory = MEMORY.clone();
        for (int lane = 0; lane < 8; lane++) Buffers.view(memory).putInt(4 * lane, 100 + lane * (lane + 1) / 2);
        byte[] expected = memory.clone();
        for (int lane = 0; lane < lanes; lane++) {
            int x = Buffers.view(memory).getInt(4 * lane);
            if (x % 2 == 1) Buffers.view(expected).putInt(4 * lane, 7);
            if (x % 2 == 1 && hasGoto) Buffers.view(expected).putInt(Buffers.BUFFER_BYTES + 4 * lane, x);
        }
        String visa = Fixtures.lowered(text, KernelComparison.on("DG2"));
        assertThat(visa.contains(" goto ")).isEqualTo(hasGoto);
        assertThat(visa).doesNotContainPattern("\\) svm_scatter");
        KernelComparison.assertEqual("DG2", KernelComparison.run(visa, 32, memory), Map.of("k", expected));
        GenxAssembler.machineCode(visa, "DG2", folder);
    }

    @ParameterizedTest
    @CsvSource({"64, 1, at most 32 lanes", "8, 200, nests at most 128 deep"})
    void whatTheLimitsExcludeIsRefused(int lanes, int depth, String message) {
        StringBuilder text = new StringBuilder("define spir_kernel void @k(<%d x i8> %%x) {\n".formatted(lanes));
        text.append("%%odd = trunc <%d x i8> %%x to <%1$d x i1>\n".formatted(lanes));
        for (int level = 0; level < depth; level++)
            text.append(
                    "%%c%d = call i1 @llvm.genx.simdcf.any.v%di1(<%2$d x i1> %%odd)\nbr i1 %%c%1$d, label %%in%1$d, label %%out%1$d\nin%1$d:\n"
                            .formatted(level, lanes));
        for (int level = depth - 1; level >= 0; level--) text.append("br label %%out%d\nout%1$d:\n".formatted(level));
        assertThat(Fixtures.lowerVerifying(text + "ret void\n}\n", Fixtures.to("genx"))
                        .report())
                .contains("error", message);
    }

    private static String module(long seed, LongFunction<String> kernel) {
        return LongStream.range(10 * seed, 10 * seed + 10).mapToObj(kernel).collect(Collectors.joining());
    }
}
