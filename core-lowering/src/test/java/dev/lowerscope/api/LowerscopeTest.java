package dev.lowerscope.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class LowerscopeTest {
    private static final String TRUNC =
            "define float @f(float %a) {\n  %r = call float @llvm.trunc(float %a)\n  ret float %r\n}\n";

    @Test
    void lowers() {
        assertThat(Lowerscope.targets()).contains("dxil");
        assertThat(Lowerscope.lower("a.ll", TRUNC, "dxil").output().orElseThrow())
                .contains("%r = call float @dx.op.unary.f32(i32 29, float %a)");
        assertThat(Lowerscope.print("a.ll", TRUNC).output()).contains(TRUNC);
        assertThat(Lowerscope.check("a.ll", TRUNC).messages()).isEmpty();
    }

    @Test
    void locatesAnErrorAndGivesNoOutput() {
        Result result = Lowerscope.lower("a.ll", TRUNC.replace("float", "double"), "dxil");
        Message error = result.messages().get(0);
        assertThat(List.of(error.isError(), error.code(), error.line(), error.column()))
                .containsExactly(true, "dxil-overload", 2, 8);
        assertThat(result.report()).startsWith("a.ll:2:8: error: " + error.text());
        assertThat(result.output()).isEmpty();
    }

    @Test
    void refusesAnUnknownTarget() {
        assertThatThrownBy(() -> Lowerscope.lower("a.ll", TRUNC, "vax")).isInstanceOf(IllegalArgumentException.class);
    }
}
