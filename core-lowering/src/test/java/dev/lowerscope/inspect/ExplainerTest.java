package dev.lowerscope.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.Utf8;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExplainerTest {
    private final Traced tonemap = Traced.of(Bundled.text("examples/tonemap.ll").text());

    @Test
    void namesTheOperandsOfACallAndDecodesItsConstants() {
        assertThat(tonemap.explain(tonemap.result(), "@dx.op.rawBufferStore"))
                .startsWith("RawBufferStore | opcode 140 | uav: %1 | index: i32 %id | ")
                .endsWith("mask: i8 7 = xyz | alignment: i32 4 | Overload: f32");
        assertThat(tonemap.explain(tonemap.result(), "@dx.op.annotateHandle(i32 216, %dx.types.Handle %ldr"))
                .contains("props: { i32 4108, i32 12 } = kind 12, UAV, stride 12");
        Traced waves = Traced.of(Bundled.text("examples/histogram.ll").text());
        assertThat(waves.explain(waves.source(), "@llvm.dx.wave.reduce.usum"))
                .isEqualTo("WaveActiveOp | opcode 119 | value: i32 %sample | op: 0 = Sum | sop: 1 = Unsigned");
        assertThat(waves.explain(waves.result(), "@dx.op.barrier"))
                .endsWith("barrierMode: i32 9 = SyncThreadGroup | TGSMFence");
    }

    @Test
    void givesAHandlesResourceOnBothSides() {
        String resource =
                "Name: Ldr | Type: UAV | Format: struct | Dim: r/w | ID: U0 | HLSL Bind: u0 | Count: 1 | Bytes: 12";
        assertThat(tonemap.explain(tonemap.source(), "%ldr, i32 %id"))
                .startsWith("%ldr | target(\"dx.RawBuffer\", <3 x float>, 1, 0), line 16")
                .endsWith(resource);
        assertThat(tonemap.explain(tonemap.result(), "%1, i32 %id"))
                .startsWith("%1 | %dx.types.Handle, line ")
                .endsWith(resource);
    }

    @Test
    void findsTheResourcesOfADisassemblyToo() {
        for (String model : List.of("6.0", "6.6")) {
            Traced again = Traced.of(Traced.of(tonemap.source().text().text().replace("6.6", model))
                    .result()
                    .text()
                    .text());
            int line = Traced.lineWith(again.source(), "call %dx.types.CBufRet");
            String handle = again.source().line(line).replaceAll(".*Handle (%\\S+),.*", "$1");
            assertThat(again.explain(again.source(), handle + " = ")).contains("Name: Settings", "HLSL Bind: cb0");
        }
    }

    @Test
    void explainsValuesGroupsNodesAndHexFloats() {
        Traced traced = Traced.of("""
                define i1 @g(i8, i16) {
                  %3 = icmp eq i16 %1, 0
                  ret i1 %3
                }
                define float @f(float %x) #3 {
                  %y = fadd float %x, 0x3FB99999A0000000, !why !7
                  %h = fadd half 0xH3C00, 0xHC100
                  ret float %y
                }
                attributes #3 = { nounwind }
                !7 = !{!8}
                !8 = !{!"because"}
                """);
        assertThat(Stream.of("%3\n", "%1, 0", "%x, 0x", "0x3FB9", "0xHC100", "#3 {", "!7\n")
                        .map(part -> traced.explain(traced.source(), part)))
                .containsExactly(
                        "%3 | i1, line 2 | %3 = icmp eq i16 %1, 0",
                        "%1 | i16, line 1 | define i1 @g(i8, i16) {",
                        "%x | float, line 5 | define float @f(float %x) #3 {",
                        "0.1 (0.10000000149011612) | as a decimal",
                        "-2.5 | as a decimal",
                        "#3 | line 10 | attributes #3 = { nounwind }",
                        "!7 | line 11 | !7 = !{!8} | !8 = !{!\"because\"}");
    }

    @Test
    void tellsAStrayByteFromTheCharacterThatItLooksLike() {
        String stray = Utf8.decode(new byte[] {(byte) 0xE9});
        Traced traced = Traced.of("@s = constant [1 x i8] c\"" + stray + "\"\n");
        assertThat(traced.explain(traced.source(), "\"" + stray)).isEqualTo("0xE9 | one byte, which is not UTF-8");
    }

    @Test
    void readsTheFloatsOfLlvm23() {
        assertThat(Stream.of(
                                "float f0x3FC00000",
                                "half f0x3C00",
                                "bfloat f0x3C00",
                                "double f0xC004000000000000",
                                "float +0x1.8P1",
                                "float +nan(0x12)")
                        .map(text -> HexFloats.at(text, text.length() - 2, true).orElse("none")))
                .containsExactly("1.5", "1.0", "0.0078125", "-2.5", "3.0", "none");
    }

    @Test
    void readsTheHexFloatsOfOtherNotations() {
        assertThat(Stream.of("-0x1.8p+1", "0x3fc00000:f", "0x3c00:hf", "0x10:d", "0x10")
                        .map(text -> HexFloats.at(text, 2, false).orElse("none")))
                .containsExactly("-3.0", "1.5", "1.0", "none", "none");
    }

    @Test
    void tellsTheHistoryOfOneLane() {
        Page result = tonemap.result();
        assertThat(History.of(
                        tonemap.source(),
                        tonemap.stages(),
                        "dxil-pretty-printer",
                        result,
                        Traced.lineWith(result, "%elt.log2.i1 =")))
                .map(entry -> entry.stage() + " | " + entry.rule() + " | "
                        + entry.code().replaceAll("\\(.*", ""))
                .containsExactly(
                        "source |  | %gamma = call afn <3 x float> @llvm.pow.v3f32",
                        "dxil-intrinsic-expansion | expand llvm.pow | %elt.log2 = call <3 x float> @llvm.log2.v3f32",
                        "scalarizer | split by lane | %elt.log2.i1 = call float @llvm.log2.f32",
                        "dxil-op-lower | Log2 | %elt.log2.i1 = call float @dx.op.unary.f32");
    }
}
