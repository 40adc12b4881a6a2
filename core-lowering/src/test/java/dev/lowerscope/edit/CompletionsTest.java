package dev.lowerscope.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.inspect.Page;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.target.Target;
import java.util.List;
import org.junit.jupiter.api.Test;

class CompletionsTest {
    private static final String IR = """
            %Pair = type { i32, i32 }
            @table = global i32 0
            define float @f(float %x) {
            entry:
              %twice = fadd float %x, %x
              %y = fmul float %tw
              br label %exit
            exit:
              %late = fneg float %x
              ret float %late
            }
            define void @g(i32 %other) {
              ret void
            }
            """;

    private static List<String> offered(String target, String before) {
        OpTable table = Target.named(target).orElseThrow().opTable();
        Completions completions = new Completions(Page.of(new SourceText("a.ll", IR)), table, List.of("llvm.spv."));
        return completions.at(5, before).stream()
                .map(each -> each.word() + ": " + each.detail())
                .toList();
    }

    @Test
    void offersTheValuesOfTheFunctionWithTheirTypesNearestFirst() {
        assertThat(offered("dxil", "  %y = fmul float %"))
                .startsWith("%twice: float", "%x: float")
                .contains("%late: float", "%exit: block")
                .noneMatch(each -> each.startsWith("%other"));
        assertThat(offered("dxil", "  %y = load %Pa")).containsExactly("%Pair: %Pair = type { i32, i32 }");
    }

    @Test
    void offersOnlyBlocksAfterLabel() {
        assertThat(offered("dxil", "  br label %e")).containsExactly("%entry: block", "%exit: block");
    }

    @Test
    void offersInstructionsWithTheirSyntax() {
        assertThat(offered("dxil", "  %y = fp")).startsWith("fptrunc: fptrunc T value to U");
        assertThat(offered("dxil", "  ")).contains("ret: ret T value | void");
        assertThat(offered("dxil", "  ; fp")).isEmpty();
    }

    @Test
    void offersGlobalsAndTheTargetsIntrinsicsWithTheirSignatures() {
        assertThat(offered("dxil", "call float @tab")).containsExactly("@table: @table = global i32 0");
        assertThat(offered("dxil", "call float @llvm.sq"))
                .containsExactly("@llvm.sqrt: T (T), where T is a float or a vector of floats");
        assertThat(offered("dxil", "call float @lerp"))
                .singleElement()
                .asString()
                .startsWith("@llvm.dx.lerp: T (T, T, T)");
        assertThat(offered("genx", "call float @llvm.genx.smadw"))
                .singleElement()
                .asString()
                .contains("call ");
    }
}
