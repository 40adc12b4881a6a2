package dev.lowerscope.tests.file;

import static dev.lowerscope.tests.support.Fixtures.lowered;
import static dev.lowerscope.tests.support.Fixtures.to;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** What a user's rows can say of LLVM's own names, and what they cannot break. */
class UsersRowsTest {
    private static final String ROUNDING = """
            define spir_kernel <8 x float> @k(<8 x float> %a) "target-cpu"="DG2" {
              %r = call <8 x float> @llvm.floor.v8f32(<8 x float> %a)
              ret <8 x float> %r
            }
            """;
    private static final String UNARY_FIELDS = """
            field exec_size EXECSIZE
            field dst GENERAL result
            field src0 GENERAL arg0
            syntax mine {size} {dst} {src0}
            """;

    @Test
    void aGenxRowTakesOverAnIntrinsic() {
        String rows = "opcode ISA_MINE 0xA0\nop llvm.genx.mine ISA_MINE\nintrinsic llvm.floor\n" + UNARY_FIELDS;
        assertThat(lowered(ROUNDING, to("genx"))).contains("rndd (M1, 8)");
        assertThat(lowered(ROUNDING, to("genx", rows))).contains("mine (M1, 8)").doesNotContain("rndd");
    }

    @Test
    void aGenxRowKeepsTheIntrinsicsOfTheOneItReplaces() {
        assertThat(lowered(ROUNDING, to("genx", "op llvm.genx.rndd ISA_RNDD\n" + UNARY_FIELDS)))
                .contains("mine (M1, 8)");
    }

    @Test
    void aSpirvEnumerantStandsForAWordOfLlvms() {
        String fence = """
                define spir_kernel void @k() {
                  fence syncscope("agent") acquire
                  ret void
                }
                """;
        assertThat(lowered(fence, to("spirv"))).contains("OpMemoryBarrier %uint_0 ");
        assertThat(lowered(fence, to("spirv", "section Scope\nop 1 Device\nllvm syncscope(\"agent\")\n")))
                .contains("OpMemoryBarrier %uint_1 ");
    }

    @Test
    void aRenamedSpirvInstructionKeepsItsMeaning() {
        String wide = """
                define spir_func i16 @f(i16 %a) {
                  ret i16 %a
                }
                """;
        assertThat(lowered(wide, to("spirv", "op 21 OpTypeInteger\n")))
                .contains("OpCapability Int16", "%ushort = OpTypeInteger 16 0");
    }
}
