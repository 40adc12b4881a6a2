package dev.lowerscope.tests.value.genx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Outcome;
import dev.lowerscope.driver.Request;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.target.ModuleTable;
import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.GenxAssembler;
import dev.lowerscope.tests.support.Judge;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The stack, local memory, atomics and calls. */
class GenxCallTest {
    private static final byte[] MEMORY = Buffers.integers();

    @TempDir
    Path folder;

    static String read(String name) {
        String text = Fixtures.read(Fixtures.ROOT.resolve("values/" + name));
        for (Map.Entry<String, String> type : Map.of(
                        "G",
                        "ptr addrspace(1)",
                        "L",
                        "ptr addrspace(3)",
                        "A",
                        "ptr addrspace(4)",
                        "V",
                        "<8 x i32>",
                        "M",
                        "<8 x i1>")
                .entrySet()) text = text.replaceAll("\\b" + type.getKey() + "\\b", type.getValue());
        return text;
    }

    @Test
    void kernelsLeaveTheBytesThatLlvmLeaves() {
        KernelComparison.assertKept(read("genx-calls.txt"), MEMORY, List.of("SKL", "DG2", "PVC", "Xe3PLPG", "Xe2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"SKL", "DG2", "PVC"})
    void theyAssemble(String platform) {
        GenxAssembler.machineCode(
                Fixtures.lowered(read("genx-calls.txt"), KernelComparison.on(platform)), platform, folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %big = alloca [40000 x i32]; store volatile i32 0, ptr %big   | stack has at most
            %x = atomicrmw add ptr addrspace(3) null, i64 1 monotonic     | cannot access i64 atomically
            call void @elsewhere(<512 x i32> zeroinitializer)             | 32 registers in %arg
            call void @uses_id()                                          | implicit arguments
            store i8 0, ptr addrspace(3) @huge                            | of local memory
            """)
    void whatHasNoRoomIsRefused(String body, String message) {
        String text = "define spir_kernel void @k() {\n" + body.replace(';', '\n') + """

                  ret void
                }
                @huge = addrspace(3) global [70000 x i8] undef
                declare void @elsewhere(<512 x i32>) "CMStackCall"
                define void @uses_id() "CMStackCall" {
                  %id = call <3 x i32> @llvm.genx.local.size.v3i32()
                  store <3 x i32> %id, ptr addrspace(1) null
                  ret void
                }
                """;
        Outcome outcome = Fixtures.lowerVerifying(text, KernelComparison.on("DG2"));
        assertThat(outcome.hasErrors()).isTrue();
        assertThat(outcome.report()).contains(message);
    }

    /** The executor's invented inputs stand for the host. */
    @ParameterizedTest
    @ValueSource(strings = {"DG2", "Xe2"})
    void aKernelTakesFlagsStructsAndLocalMemory(String platform) {
        String text = """
        target datalayout = "e-p:64:64-p3:32:32-i64:64-n8:16:32:64"
        %Pair = type { i8, [3 x i32] }
        @first = internal addrspace(3) global i32 7
        define spir_kernel void @k(i1 %flag, ptr byval(%Pair) %copy, %Pair %value, ptr addrspace(3) %scratch, ptr addrspace(1) %out) {
          %at = getelementptr %Pair, ptr %copy, i32 0, i32 1, i32 2
          %a = load i32, ptr %at
          %b = extractvalue %Pair %value, 1, 1
          %c = zext i1 %flag to i32
          store i32 %a, ptr addrspace(3) %scratch
          %d = load i32, ptr addrspace(3) @first
          %e = load i32, ptr addrspace(3) %scratch
          %bc = xor i32 %b, %c
          %de = mul i32 %d, %e
          %all = sub i32 %bc, %de
          store i32 %all, ptr addrspace(1) %out
          ret void
        }
        """;
        assertAgreesAtEachStage(text, platform);
        if (platform.equals("DG2"))
            GenxAssembler.machineCode(Fixtures.lowered(text, KernelComparison.on(platform)), platform, folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"DG2", "Xe2"})
    void aKernelCallsAFunctionOfAnotherModule(String platform) {
        String signature = "{ <8 x i32>, i1 } @mix(<8 x i32> %v, i16 %n) \"referenced-indirectly\"";
        String kernel = """
                define spir_kernel void @k(ptr addrspace(1) %p) {
                  %v = load <8 x i32>, ptr addrspace(1) %p, align 32
                  %pair = call { <8 x i32>, i1 } @mix(<8 x i32> %v, i16 5)
                  %mixed = extractvalue { <8 x i32>, i1 } %pair, 0
                  %odd = extractvalue { <8 x i32>, i1 } %pair, 1
                  %sum = add <8 x i32> %mixed, %v
                  %result = select i1 %odd, <8 x i32> %sum, <8 x i32> %v
                  store <8 x i32> %result, ptr addrspace(1) %p, align 32
                  ret void
                }
                """;
        String function = "define " + signature + """
                {
                  %slot = alloca <8 x i32>
                  store volatile <8 x i32> %v, ptr %slot
                  %at = getelementptr i32, ptr %slot, i16 %n
                  store volatile i32 77, ptr %at
                  %mixed = load volatile <8 x i32>, ptr %slot
                  %odd = trunc i16 %n to i1
                  %half = insertvalue { <8 x i32>, i1 } poison, <8 x i32> %mixed, 0
                  %pair = insertvalue { <8 x i32>, i1 } %half, i1 %odd, 1
                  ret { <8 x i32>, i1 } %pair
                }
                """;
        Request request = KernelComparison.on(platform);
        String library = Fixtures.lowered(function, request);
        String linked = Fixtures.lowered(kernel + "declare " + signature, request)
                + library.substring(library.indexOf(".global_function"));
        KernelComparison.assertEqual(
                platform,
                KernelComparison.run(linked, KernelComparison.registerBytes(platform), MEMORY),
                LliReference.run(kernel + function, MEMORY));
    }

    /** The codes are those of Intel's runtime: 3 for an int, 5 for a string, 6 for a long and 4 for a float. */
    @ParameterizedTest
    @ValueSource(strings = {"DG2", "PVC", "Xe2"})
    void printfAppendsARecordIfItFits(String platform) {
        int register = KernelComparison.registerBytes(platform);
        String visa = Fixtures.lowered(read("genx-printf.txt"), KernelComparison.on(platform));
        byte[] payload = new byte[16 * register];
        Buffers.view(payload)
                .position(2 * register + 24)
                .putLong(Buffers.address(0))
                .putLong(0)
                .putInt(-7)
                .putInt(0)
                .putLong(1L << 40)
                .putFloat(2.5f);
        byte[] memory = new byte[MEMORY.length];
        Buffers.view(memory).putInt(12);
        ByteBuffer buffer = Buffers.view(VisaMachine.run(visa, register, payload, memory));
        assertThat(buffer.getInt()).isEqualTo(12 + 48);
        long format = buffer.position(12).getLong();
        assertThat(List.of(buffer.getInt(), buffer.getInt(), buffer.getInt())).containsExactly(3, -7, 5);
        assertThat(List.of(format, buffer.getLong()))
                .doesNotHaveDuplicates()
                .allMatch(string -> string > Buffers.address(0));
        assertThat(List.<Number>of(buffer.getInt(), buffer.getLong(), buffer.getInt(), buffer.getFloat()))
                .containsExactly(6, 1L << 40, 4, 2.5f);

        Buffers.view(memory).putInt((4 << 20) - 44);
        assertThat(Arrays.copyOfRange(VisaMachine.run(visa, register, payload, memory), 4, memory.length))
                .containsOnly(0);
    }

    /** A shuffle that takes a run of flags is a region of the predicate, wherever the run starts. */
    @ParameterizedTest
    @CsvSource({"0, 8", "3, 5", "4, 4", "7, 1", "8, 16", "13, 16", "16, 16"})
    void aRunOfFlagsKeepsItsLanes(int start, int lanes) {
        String run = IntStream.range(start, start + lanes)
                .mapToObj(lane -> "i32 " + lane)
                .collect(Collectors.joining(", "));
        String text = """
                define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
                  %x = load <32 x i64>, ptr addrspace(1) %in, align 32
                  %negative = icmp slt <32 x i64> %x, zeroinitializer
                  %some = shufflevector <32 x i1> %negative, <32 x i1> poison, <N x i32> <RUN>
                  %chosen = select <N x i1> %some, <N x i32> splat (i32 5), <N x i32> splat (i32 9)
                  store <N x i32> %chosen, ptr addrspace(1) %out, align 4
                  ret void
                }
                """;
        KernelComparison.assertKept(
                text.replace("RUN", run).replace("<N ", "<" + lanes + " "), MEMORY, List.of("SKL", "DG2", "PVC"));
    }

    @Test
    void aRunRefusesAMessageOfTooManyElements() {
        String text = """
                define spir_kernel void @k(i64 %out, <32 x i32> %data) {
                  call void @llvm.vc.internal.lsc.store.ugm.v1i1.v2i8.i64.v32i32(<1 x i1> <i1 true>, i8 3, i8 3, i8 30, <2 x i8> zeroinitializer, i64 0, i64 %out, i16 1, i32 0, <32 x i32> %data)
                  ret void
                }
                """;
        Judge.Verdict verdict = Fixtures.lowerscope(text, "run", "--target", "genx", "--platform", "PVC", "-");
        assertThat(verdict.err()).contains("cannot run a message with this many elements");
    }

    @Test
    void aRunFindsAStackTooSmallAndTheKernelCanAskForMore() {
        String deep = read("genx-calls.txt").replace("@descend(i32 9,", "@descend(i32 400,");
        String[] command = {"run", "--target", "genx", "--entry", "recursion", "-"};
        assertThat(Fixtures.lowerscope(deep, command).err()).contains("error", "the stack");
        String roomy = deep.replaceFirst("(@recursion.*) \\{", "$1 \"VC.Stack.Amount\"=\"16384\" {");
        assertThat(Fixtures.lowerscope(roomy, command).out()).contains("agree");
    }

    @Test
    void eachStageKeepsTheValues() {
        assertAgreesAtEachStage(read("genx-calls.txt"), "DG2");
    }

    @Test
    void aConversionBetweenKindsOfRegisterKeepsItsValue() {
        String text = """
                define spir_kernel void @k(ptr addrspace(1) %p) {
                  %a = load i32, ptr addrspace(1) %p
                  %b = SAME
                  %c = xor i32 %b, 85
                  store i32 %c, ptr addrspace(1) %p
                  ret void
                }
                """;
        KernelComparison.assertLike(
                text.replace("SAME", "freeze i32 %a"),
                text.replace("SAME", "call i32 @llvm.genx.convert.i32(i32 %a)"),
                MEMORY,
                List.of("DG2"));
    }

    @Test
    void aSumOfThreeSaysWhereItOverflows() {
        String text = """
        define spir_kernel void @k(ptr addrspace(1) %p) {
          %a = load <8 x i32>, ptr addrspace(1) %p, align 32
          %b = mul <8 x i32> %a, <i32 0, i32 1, i32 -1, i32 3, i32 5, i32 77777777, i32 -9, i32 2>
          SUM
          %carry = zext <8 x i1> %over to <8 x i32>
          %both = shufflevector <8 x i32> %sum, <8 x i32> %carry, <8 x i32> <i32 0, i32 9, i32 10, i32 11, i32 12, i32 13, i32 8, i32 7>
          store <8 x i32> %both, ptr addrspace(1) %p, align 32
          ret void
        }
        """;
        String model = text.replace("SUM", """
        %x = zext <8 x i32> %a to <8 x i64>
        %y = zext <8 x i32> %b to <8 x i64>
        %xy = add <8 x i64> %x, %y
        %wide = add <8 x i64> %xy, splat (i64 1000)
        %sum = trunc <8 x i64> %wide to <8 x i32>
        %over = icmp ugt <8 x i64> %wide, splat (i64 4294967295)""");
        String module = text.replace("SUM", """
        %pair = call { <8 x i1>, <8 x i32> } @llvm.genx.add3c.v8i1.v8i32(<8 x i32> %a, <8 x i32> %b, <8 x i32> splat (i32 1000))
        %over = extractvalue { <8 x i1>, <8 x i32> } %pair, 0
        %sum = extractvalue { <8 x i1>, <8 x i32> } %pair, 1""");
        byte[] expected = KernelComparison.run(Fixtures.lowered(model, KernelComparison.on("PVC")), 64, MEMORY)
                .get("k");
        KernelComparison.assertExecutorAgrees(module, MEMORY, List.of("DG2", "PVC"), Map.of("k", expected));
    }

    private static void assertAgreesAtEachStage(String text, String platform) {
        List<String> passes = List.of("genx-prepare", "genx-prolog-epilog", "genx-load-store-lowering");
        for (int count = 0; count <= passes.size(); count++) {
            List<String> command = new ArrayList<>(List.of("run", "--target", "genx", "--platform", platform, "-"));
            if (count > 0) command.addAll(1, List.of("--passes", String.join(",", passes.subList(0, count))));
            Judge.Verdict verdict = Fixtures.lowerscope(text, command.toArray(String[]::new));
            assertThat(verdict.out()).as(verdict.err()).contains("agree");
            assertThat(verdict.status()).as(verdict.out() + verdict.err()).isZero();
        }
    }

    @Test
    void thePeakOfLiveRegistersNamesItsLine() {
        String text = """
                define spir_kernel void @k(ptr addrspace(1) %p) {
                  %a = load <32 x i32>, ptr addrspace(1) %p, align 128
                  %b = call <32 x i32> @square(<32 x i32> %a)
                  %c = add <32 x i32> %a, %b
                  store <32 x i32> %c, ptr addrspace(1) %p, align 128
                  ret void
                }
                define internal <32 x i32> @square(<32 x i32> %x) {
                  %y = mul <32 x i32> %x, %x
                  ret <32 x i32> %y
                }
                """;
        ModuleTable peaks =
                Driver.trace(new SourceText("k.ll", text), KernelComparison.on("PVC"), pass -> false)
                        .moduleTables()
                        .stream()
                        .filter(table -> table.title().startsWith("Peak"))
                        .findFirst()
                        .orElseThrow();
        // The pointer, %a and %b, and one vector in the subroutine.
        assertThat(peaks.rows()).containsExactly(List.of("k", "392", "4%"));
        assertThat(text.substring(peaks.place(0).start())).startsWith("call <32 x i32> @square");
        assertThat(peaks.gauge().amounts()).containsEntry(2, 392L).doesNotContainKey(0);
    }
}
