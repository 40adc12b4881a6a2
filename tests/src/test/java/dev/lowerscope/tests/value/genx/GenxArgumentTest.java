package dev.lowerscope.tests.value.genx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.tests.support.Fixtures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A kernel finds its arguments where the host puts them. {@code GenxOclocTest} compares the places with IGC's. */
class GenxArgumentTest {
    private static final String BYTES = """
            define spir_kernel void @k(ptr addrspace(1) %out, i8 %a, <4 x i8> %b, <4 x i8> %c, i16 %d) {
              %both = xor <4 x i8> %b, %c
              %word = bitcast <4 x i8> %both to i32
              %a32 = zext i8 %a to i32
              %d32 = zext i16 %d to i32
              %some = add i32 %a32, %d32
              %sum = add i32 %word, %some
              store i32 %sum, ptr addrspace(1) %out
              ret void
            }
            """;

    @ParameterizedTest
    @ValueSource(strings = {"DG2", "PVC"})
    void bytesAreReadFromOddOffsets(String platform) {
        int register = KernelComparison.registerBytes(platform);
        byte[] payload = VisaMachine.payload(register);
        Buffers.view(payload)
                .position(2 * register + 16)
                .put((byte) 3)
                .putInt(0x1234_5600)
                .putInt(0x0F0F_0F00)
                .put((byte) -1)
                .putShort((short) 0x40);
        String visa = Fixtures.lowered(BYTES, KernelComparison.on(platform));
        byte[] memory = VisaMachine.run(visa, register, payload, new byte[Buffers.BYTES]);
        assertThat(Buffers.view(memory).getInt(0)).isEqualTo(0x1D3B_5943);
    }

    @Test
    void anArgumentWithoutAPlaceIsNoInputAndCannotBeUsed() {
        String module = """
                define spir_kernel i32 @k(i32 %placed, i32 %lost) {
                  ret i32 %placed
                }
                !genx.kernels = !{!0}
                !0 = !{ptr @k, !"k", !{i32 0, i32 0}, i32 0, !{i32 96, i32 -1}}
                """;
        assertThat(Fixtures.lowered(module, KernelComparison.on("DG2"))
                        .lines()
                        .filter(line -> line.startsWith(".input")))
                .containsExactly(".input V32 offset=96 size=4");
        assertThat(Fixtures.lowerVerifying(module.replace("i32 %placed\n", "i32 %lost\n"), KernelComparison.on("DG2"))
                        .report())
                .contains("1:1: error: argument 1 of k is used, but its offset of -1 gives it no place");
    }
}
