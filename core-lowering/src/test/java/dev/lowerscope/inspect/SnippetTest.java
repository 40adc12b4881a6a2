package dev.lowerscope.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.source.Diagnostic;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.target.Target;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

class SnippetTest {
    private static final String FUNCTION =
            "define void @f() {\n  br label %next\nnext:\n  %sin = phi i32 [ 0, %0 ]\n  ret void\n}\n";

    private static String insert(String text, int line, String example) {
        StringBuilder out = new StringBuilder(text);
        Snippet.place(Traced.page(text), line, example).stream()
                .sorted(Comparator.comparing(Snippet.Insertion::offset).reversed())
                .forEach(insertion -> out.insert(insertion.offset(), insertion.text()));
        return out.toString();
    }

    @Test
    void putsACallAfterThePhisUnderAFreshName() {
        assertThat(insert(FUNCTION, 2, "%sin = call float @llvm.sin.f32(float 0.0)"))
                .isEqualTo(FUNCTION.replace("  ret", "  %sin.1 = call float @llvm.sin.f32(float 0.0)\n  ret"));
    }

    /** Twice, since the second must not declare again what the first did. */
    @Test
    void everyExampleOfEveryTargetIsValidWhereverItGoes() {
        for (Target target : Target.all()) {
            OpTable table = target.opTable();
            for (String example : table.rows().stream()
                    .flatMap(row -> table.example(row).stream())
                    .toList()) {
                for (String text : List.of(
                        insert(insert(FUNCTION, 5, example), 1, example),
                        insert("", 0, example),
                        insert(FUNCTION, 6, example))) {
                    assertThat(Driver.check(new SourceText("a.ll", text), List.of())
                                    .report())
                            .as(text)
                            .isEmpty();
                }
            }
        }
    }

    @Test
    void nearlyEveryDxilOperationHasAnExampleThatLowersToIt() {
        OpTable table = Target.named("dxil").orElseThrow().opTable();
        List<OpTable.Row> rows = table.rows().stream()
                .filter(row -> table.example(row).isPresent())
                .toList();
        assertThat(rows.size() * 100 / table.rows().size()).isGreaterThan(85);
        for (OpTable.Row row : rows) {
            Traced traced = Traced.of(insert("", 0, table.example(row).orElseThrow()));
            assertThat(traced.outcome().diagnostics())
                    .as(row.name())
                    .filteredOn(Diagnostic::isError)
                    .allMatch(error -> error.kind().code().equals("dxil-shader-model"));
            assertThat(traced.source().statements().flatMap(statement -> table.rowUsedBy(statement).stream()))
                    .containsExactly(row);
        }
    }
}
