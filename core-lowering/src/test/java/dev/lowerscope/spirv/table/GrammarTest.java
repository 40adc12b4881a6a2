package dev.lowerscope.spirv.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.spirv.module.TextWriter;
import dev.lowerscope.syntax.Notation;
import dev.lowerscope.syntax.Statement;
import dev.lowerscope.table.OpTable;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrammarTest {
    private static final Grammar BUNDLED = Grammar.bundled();
    private static final OpBrowser BROWSER = new OpBrowser(BUNDLED);

    @Test
    void theBundledRowsPassTheChecksOfAUsersRows() {
        Diagnostics diagnostics = new Diagnostics();
        BUNDLED.withUserRows(Bundled.text("spirv.ops"), diagnostics);
        assertThat(diagnostics.list()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            op 61 OpLoad;signature ()                          | 3: the signature of OpLoad is fixed by the specification
            op 9000 OpLoad                                     | 3: the name is taken by number 61
            op 9000 OpNew;capabilities Magic                   | 3: there is no capability named Magic
            op 9000 OpNew;since 2                              | 4: '2' is not a version such as 1.3, or never
            op 9000 OpNew;colour red                           | 4: there is no field named 'colour'
            op 9000 OpNew;signature (Scope.id);builtin f (Far) | 3: Scope has no value named Far
            """)
    void aBadRowIsReportedWithItsLine(String rows, String expected) {
        SourceText source = new SourceText("my.ops", "format 1\ntarget spirv\n" + rows.replace(';', '\n'));
        Diagnostics diagnostics = new Diagnostics();
        BUNDLED.withUserRows(source, diagnostics);
        assertThat(diagnostics.list().stream()
                        .map(problem -> source.lineOf(problem.span().start()) + 1 + ": " + problem.message()))
                .containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %a = OpFAdd %float %b %c                    | OpFAdd
            %a = OpExtInst %float %1 sqrt %b            | sqrt
            OpDecorate %a FPRoundingMode RTE            | FPRoundingMode
            OpCapability Int64                          | Int64
            OpExtension "SPV_KHR_bit_instructions"      | SPV_KHR_bit_instructions
            %a = call i64 @_Z13get_global_idj(i32 0)    | GlobalInvocationId
            %a = call i1 @__spirv_IsNan.i1(float %x)    | OpIsNan
            """)
    void findsTheRowOfALine(String line, String name) {
        Statement statement = last(line, line.contains(" call ") ? Notation.IR : TextWriter.NOTATION);
        assertThat(BROWSER.rowOf(statement).map(OpTable.Row::name)).contains(name);
    }

    private static Statement last(String text, Notation notation) {
        return notation.reader()
                .apply(new SourceText("a", text))
                .within(0, text.length(), role -> true)
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    @Test
    void namesAndDecodesOperands() {
        String text = "%uint_2 = OpConstant %uint 2\n%7 = OpConstant %uint 272\nOpMemoryBarrier %uint_2 %7 ; why";
        assertThat(BROWSER.factsOf(last(text, TextWriter.NOTATION), Map.of()))
                .containsExactly(
                        new OpTable.Fact("Memory", "%uint_2 (Workgroup)"),
                        new OpTable.Fact("Semantics", "%7 (SequentiallyConsistent|WorkgroupMemory)"));
    }

    @Test
    void everyInstructionIsFoundByTheNameThatCallsIt() {
        Grammar bundled = Grammar.bundled();
        for (String section : List.of(Grammar.CORE, Grammar.OPENCL, Grammar.GLSL, "BuiltIn")) {
            assertThat(bundled.section(section).entries())
                    .isNotEmpty()
                    .allSatisfy(entry -> assertThat(Spellings.entry(bundled, Spellings.of(entry) + ".i32"))
                            .isEqualTo(entry));
        }
    }
}
