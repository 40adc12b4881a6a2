package dev.lowerscope.frontend;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HlslEntriesTest {
    private static final String SHARED = """
            struct Base { float4 p : SV_Position; };
            struct V : Base { nointerpolation int id : ID; float2 a : UV0, b[2] : UV1; float half(int x) { return x / 2; } };
            struct Out { [[vk::location(0)]] float4 colour : SV_Target1; float depth : SV_Depth; };
            cbuffer C : register(b0) { float4 k; }
            static const float T[2] = { 1, 2 };
            V make(float3 p) { return (V)0; }
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [numthreads(8, 1, 1)] void blur(uint i : SV_GroupIndex) {}               | blur compute [uint SV_GroupIndex] []
            Out shade(V v) { }                                                       | shade pixel [SV_Position, nointerpolation int ID, UV0, UV1] [SV_Target1, SV_Depth]
            V place(in const float3 p : POSITION, uint i : SV_VertexID) { }          | place vertex [POSITION, uint SV_VertexID] [SV_Position, nointerpolation int ID, UV0, UV1]
            void cut(vector<float, 4> p : SV_POSITION) { }                           | cut pixel [SV_POSITION] []
            [RootSignature("SRV(t0), X([1])")] float4 ps(void) : SV_TARGET { }       | ps pixel [] [SV_TARGET]
            [shader("raygeneration")] void a() {} [shader("miss")] void b() {}       | a raygeneration [] [] / b miss [] []
            Base inner(Base b) { } Base outer(float4 p : P) { return inner(p); }     | outer vertex [P] [SV_Position]
            float main(float x) { }                                                  | main  [] []
            export float f(float x) { }                                              | ''
            """)
    void findsEntryPointsWithTheirStagesAndSemantics(String source, String expected) {
        Stream<String> found = HlslEntries.in(SHARED + source, "").stream()
                .map(each -> each.name() + " " + each.stage() + " " + each.inputs() + " " + each.outputs());
        assertThat(found.collect(joining(" / "))).isEqualTo(expected);
    }

    @Test
    void aStructThatHoldsItselfEndsTheSearch() {
        assertThat(HlslEntries.in("struct S { S a; S b; }; S main(S s) {}", ""))
                .singleElement()
                .satisfies(entry -> assertThat(entry.outputs()).isEmpty());
    }
}
