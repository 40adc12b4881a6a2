package dev.lowerscope.tests.value.genx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.tests.support.Fixtures;
import dev.lowerscope.tests.support.GenxAssembler;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** IGC's assembler accepts text that means something else than it seems to, so these tests read what it makes of ours. */
class GenxMachineCodeTest {
    @TempDir
    Path folder;

    private static String visa(String platform, String attributes, String body) {
        return Fixtures.lowered(
                "define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) " + attributes + " {\n" + body
                        + "\nret void\n}\n",
                KernelComparison.on(platform));
    }

    /** The instructions that have the pattern, with single spaces. */
    private List<String> code(String platform, String visa, String pattern) {
        return GenxAssembler.machineCode(visa, platform, folder)
                .lines()
                .filter(line -> !line.startsWith("//"))
                .map(line -> line.replaceAll(" +", " "))
                .filter(Pattern.compile(pattern).asPredicate())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SKL", "DG2", "PVC"})
    void aMessageAsksForNoMoreAlignmentThanItsAddressHas(String platform) {
        String visa = visa(platform, "", """
                %a = load <8 x i32>, ptr addrspace(1) %in, align 4
                store <8 x i32> %a, ptr addrspace(1) %out, align 2
                %b = call <8 x i32> @llvm.genx.svm.block.ld.unaligned.v8i32.i64(i64 4100)
                store <8 x i32> %b, ptr addrspace(1) %in, align 4""");
        assertThat(code(platform, visa, "a64"))
                .map(line -> line.replaceAll(".*a64 (\\w+) \\w+ (\\w+).*", "$1 $2"))
                .containsExactly("dword read", "byte write", "byte write", "dword read", "dword write");
    }

    /** {@code (W)} marks an instruction that ignores the execution mask. */
    @ParameterizedTest
    @ValueSource(strings = {"DG2", "PVC"})
    void gotosMaskTheWritesAndNothingElse(String platform) {
        String visa = Fixtures.lowered(
                Fixtures.read(Fixtures.ROOT.resolve("kernels/genx/branches.ll")), KernelComparison.on(platform));
        assertThat(code(platform, visa, " (xor|cmp|goto|goto\\.b) \\(16"))
                .map(line -> line.replaceAll("(\\(W\\) )?.*?(xor|cmp|goto).*", "$1$2"))
                .containsExactly("cmp", "goto", "goto", "xor", "(W) cmp", "goto");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SKL", "DG2"})
    void atomicsAndStackCallsReachTheMachineCode(String platform) {
        String visa = Fixtures.lowered("""
        @least = internal addrspace(3) global i32 undef
        define internal i32 @twice(i32 %n) "CMStackCall" {
          %sum = add i32 %n, %n
          ret i32 %sum
        }
        define spir_kernel void @k(ptr addrspace(1) %p, i32 %n) {
          %a = call i32 @twice(i32 %n)
          %b = atomicrmw min ptr addrspace(3) @least, i32 %a monotonic
          %c = cmpxchg ptr addrspace(1) %p, i32 %b, i32 7 monotonic monotonic
          ret void
        }
        """, KernelComparison.on(platform));
        assertThat(code(platform, visa, " call |atomic| ret "))
                .satisfiesExactly(
                        line -> assertThat(line).contains("call (16|M0)", "twice"),
                        line -> assertThat(line).contains("FE ", "atomic int32 signed-integer min"),
                        line -> assertThat(line).contains("a64 atomic int32 integer compare and swap"),
                        line -> assertThat(line).contains(" ret "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"SKL", "ICLLP", "RKL", "XEHP", "DG2", "PVC"})
    void aTrapSendsWhatTheEndOfTheKernelSends(String platform) {
        String visa = visa(platform, "", """
                %x = load i32, ptr addrspace(1) %in
                %bad = icmp eq i32 %x, 0
                br i1 %bad, label %trap, label %fine
                trap:
                call void @llvm.trap()
                unreachable
                fine:
                store i32 %x, ptr addrspace(1) %out""");
        List<String> ends = code(platform, visa, "EOT").stream()
                .map(line -> line.replaceAll(".*sends?(\\S*) .* (\\w+ \\w+) \\{.*// (.*) //.*", "$1 $2 $3"))
                .toList();
        assertThat(ends).hasSize(2).containsOnly(ends.get(1)).allMatch(end -> end.endsWith("end of thread"));
    }

    @Test
    void aVolatileLoadStaysThoughNothingUsesIt() {
        String visa = visa("DG2", "", """
                %a = load volatile i32, ptr addrspace(1) %in
                %b = load volatile i32, ptr addrspace(1) %in
                %c = load i32, ptr addrspace(1) %in
                call void @llvm.memcpy(ptr addrspace(1) align 4 %out, ptr addrspace(1) align 4 %in, i64 4, i1 true)""");
        assertThat(code("DG2", visa, "a64 .* read")).hasSize(3);
    }

    @Test
    void theSaturationOfAProductSurvives() {
        String visa = visa("PVC", "", """
                %a = load <16 x i16>, ptr addrspace(1) %in
                %p = call <16 x i16> @llvm.genx.ssmul.sat.v16i16.v16i16(<16 x i16> %a, <16 x i16> %a)
                store <16 x i16> %p, ptr addrspace(1) %out""");
        assertThat(code("PVC", visa, "\\(sat\\)")).singleElement().asString().containsPattern("\\(sat\\)\\S+:w ");
    }

    @Test
    void theFloatControlComesBeforeTheArithmeticAndAProductIsRoundedOnItsOwn() {
        String visa = visa("DG2", "\"CMFloatControl\"=\"1264\"", """
                %a = load <8 x float>, ptr addrspace(1) %in
                %p = fmul <8 x float> %a, %a
                %s = fadd <8 x float> %p, %a
                store <8 x float> %s, ptr addrspace(1) %out""");
        assertThat(String.join("\n", code("DG2", visa, "cr0|(mul|add|mad) .*:f")))
                .matches(".*cr0.* 0x4F0:.*\n.* mul .*\n.* add .*");
    }

    @Test
    void theCycleCounterHasBothHalves() {
        String visa = visa("DG2", "", "%t = call i64 @llvm.readcyclecounter()\nstore i64 %t, ptr addrspace(1) %out");
        assertThat(code("DG2", visa, "tm0"))
                .singleElement()
                .asString()
                .containsPattern("mov \\(2\\|M0\\).* tm0.0<(1;1,0|2;2,1)>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"i1 true", "<1 x i1> <i1 true>"})
    void aVectorForOneLaneIsABlock(String flag) {
        String visa = visa(
                "PVC",
                "",
                "%v = call <32 x i32> @llvm.vc.internal.lsc.load.ugm.v32i32(" + flag
                        + ", i8 3, i8 3, i8 7, <2 x i8> zeroinitializer, i64 0, i64 4096, i16 1, i32 0, <32 x i32> undef)\n"
                        + "store <32 x i32> %v, ptr addrspace(1) %out");
        assertThat(code("PVC", visa, "load.*a64")).singleElement().asString().contains("d32x32t");
    }

    /** The assembler does not know this platform. */
    @Test
    void threeCachesGetThreePolicies() {
        assertThat(visa("Xe3P", "", """
                call void @llvm.vc.internal.lsc.store.ugm(i1 true, i8 3, i8 3, i8 1, <3 x i8> <i8 1, i8 3, i8 1>, i64 0, i64 4096, i16 1, i32 0, i32 7)""")).contains("lsc_store.ugm.uc.wb.uc ");
    }
}
