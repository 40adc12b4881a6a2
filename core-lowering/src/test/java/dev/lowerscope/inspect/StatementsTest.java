package dev.lowerscope.inspect;

import static dev.lowerscope.inspect.Traced.lineWith;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lowerscope.driver.Driver;
import dev.lowerscope.driver.Request;
import dev.lowerscope.ir.Instruction;
import dev.lowerscope.ir.IrModule;
import dev.lowerscope.ir.constant.ConstantInt;
import dev.lowerscope.source.Bundled;
import dev.lowerscope.source.Diagnostics;
import dev.lowerscope.source.SourceText;
import dev.lowerscope.syntax.Listing;
import dev.lowerscope.syntax.Parser;
import dev.lowerscope.syntax.Printer;
import dev.lowerscope.syntax.Statement;
import dev.lowerscope.table.OpTable;
import dev.lowerscope.target.Target;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the lines of a page show, whether a printer said so or a reader found it. */
class StatementsTest {
    private static final OpTable DXIL = Target.named("dxil").orElseThrow().opTable();

    private static final String UNUSUAL = """
            %T = type { i32, <2 x float> }
            $c = comdat any
            @g = global %T zeroinitializer, comdat($c)

            define i32 @"a b"(i32, ptr %p) #0 personality ptr @f {
              %2 = invoke i32 @f(<2 x i32> <i32 1, i32 2>, ptr getelementptr (i8, ptr @g, i32 4)) to label %3 unwind label %pad
            3:
              switch i32 %2, label %pad [ i32 1, label %3 ], !why !0
            pad:
              %x = landingpad %T cleanup
              ret i32 %0
            }

            declare i32 @f(<2 x i32>, ptr)
            attributes #0 = { nounwind }
            !0 = !{!1}
            !1 = !{}
            """;

    /** All that both a printer and a reader know. A reader skips the insides of a declaration. */
    private static List<String> summary(Page page) {
        return page.statements()
                .map(each -> List.of(
                                page.firstLine(each),
                                each.role(),
                                each.opcode(),
                                each.callee(),
                                each.defined().stream()
                                        .map(Statement.Operand::typed)
                                        .toList(),
                                each.operands().stream()
                                        .filter(operand -> each.isInstruction())
                                        .map(operand -> page.isIr()
                                                ? operand.typed() + (operand.constant() != null)
                                                : operand.text())
                                        .toList())
                        .toString())
                .toList();
    }

    private static void assertReadAsPrinted(Page printed) {
        Page read = Page.of(printed.source(), new Listing(printed.text().text(), List.of(), printed.notation()));
        assertThat(printed.isPrinted()).isTrue();
        assertThat(summary(read)).isNotEmpty().containsExactlyElementsOf(summary(printed));
    }

    private static List<String> facts(Page page, String part) {
        return DXIL.factsOf(page.statement(lineWith(page, part)).orElseThrow(), Map.of()).stream()
                .map(fact -> fact.label() + ": " + fact.value())
                .toList();
    }

    private static int definitionOf(Page page, String part) {
        int line = lineWith(page, part);
        return Symbol.at(page, line, page.line(line), page.line(line).indexOf(part.strip()))
                .orElseThrow()
                .definition()
                .orElse(-1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tonemap.ll", "histogram.ll", "quantize.ll", "search.ll"})
    void aReaderFindsWhatThePrinterSaidOfEveryStage(String example) {
        Map<String, Page> stages =
                Traced.of(Bundled.text("examples/" + example).text()).stages();
        assertThat(stages).hasSizeGreaterThan(3);
        stages.values().forEach(StatementsTest::assertReadAsPrinted);
    }

    @Test
    void aStatementKeepsWhatItShowedWhenTheModuleChanges() {
        SourceText source = new SourceText("a.ll", UNUSUAL);
        IrModule module = Parser.parse(source, new Diagnostics());
        Page page = Page.of(source, Printer.print(module, Listing.Writer.withStatements()));
        Instruction invoke = module.instructions().get(0);
        assertThat(page.statement(lineWith(page, "to label"))
                        .orElseThrow()
                        .operands()
                        .get(0)
                        .constant())
                .isNotNull()
                .isNotSameAs(invoke.operand(0));
        invoke.setName("renamed");
        invoke.replaceWith(ConstantInt.i32(0));
        assertReadAsPrinted(page);
    }

    @Test
    void theCommandLineMakesNoStatements() {
        SourceText source = Bundled.text("examples/tonemap.ll");
        assertThat(Driver.lower(source, Request.byTriple(Target.all()))
                        .listing()
                        .statements())
                .isNull();
    }

    @Test
    void aSourceCanBeAskedAboutAtEveryKeyThatTypesIt() {
        for (int length = 0; length <= UNUSUAL.length(); length++) {
            for (String rest : List.of("", "\n" + UNUSUAL)) {
                Page page = Traced.page(UNUSUAL.substring(0, length) + rest).indexed();
                Explainer explainer = new Explainer(page, DXIL, Map.of(), List.of());
                for (int line = 0; line < page.lineCount(); line++) {
                    explainer.at(line, page.line(line), 3);
                    FlowGraph.at(page, line);
                }
                assertThat(page.statements().map(Statement::start)).isSorted();
            }
        }
    }

    @Test
    void anErrorCostsOnlyItsOwnStatement() {
        Page page = Traced.page("""
                define void @f(i32 %n, flaot %y) {
                  %a = fad float 1.0, 2.0
                  %b = call float @dx.op.unary.f32(i32 13, flaot %a
                  br i1 %missing, label %next, label %next
                next:
                  store i32 %n, ptr %b
                  ret void
                }
                """);
        assertThat(page.outline().entries()).containsExactly(new Outline.Entry("f", 0, 7));
        assertThat(List.of(definitionOf(page, "%a\n"), definitionOf(page, "%b\n"), definitionOf(page, "%n, ptr")))
                .containsExactly(1, 2, 0);
        assertThat(facts(page, "%b =")).containsExactly("value: flaot %a", "Overload: f32");
        assertThat(FlowGraph.at(page, 0).orElseThrow().edges())
                .containsExactly(new FlowGraph.Edge(0, 1, "true, false"));
    }

    @Test
    void readsALoopOfALogWithoutItsFunctionOrItsTypes() {
        Page page = Traced.page("""
                ; Loop:
                loop:
                  %h = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 1, i32 1, i32 0, i8 1 }, i32 1, i1 false)
                  br label %loop
                """);
        assertThat(definitionOf(page, "%loop")).isEqualTo(1);
        assertThat(facts(page, "%h").get(0)).endsWith("= UAV register 1, space 0");
    }

    @Test
    void readsTheCallThatACheckQuotes() {
        Page page = Traced.page("""
                ; CHECK: [[V:%.*]] = call float @dx.op.dot2.f32(i32 54, float [[A]], float %{{[^,]+}}, float 1.0, float %d)
                ; CHECK: done
                """);
        assertThat(facts(page, "CHECK"))
                .startsWith("ax: float [[A]]", "ay: float %{{[^,]+}}", "bx: float 1.0", "by: float %d");
        assertThat(page.statement(0).flatMap(DXIL::rowUsedBy)).isEmpty();
        assertThat(page.statement(1)).isEmpty();
    }

    @Test
    @Timeout(20)
    void readsALongRunOfChecksInLinearTime() {
        Page page = Traced.page("; CHECK: call float @dx.op.unary.f32(i32 13, float [[A]])\n".repeat(50_000));
        assertThat(page.statements()).hasSize(50_000);
    }

    @Test
    void numbersWhatASourceLeavesUnnamed() {
        Page page = Traced.page("""
                define i32 @f(i32) {
                  add i32 %0, 1
                  br label %3
                ; <label>:3
                  br label %4
                  ret i32 %2
                }
                """);
        FlowGraph graph = FlowGraph.at(page, 0).orElseThrow();
        assertThat(graph.nodes())
                .map(node -> node.label() + " at " + node.start())
                .containsExactly("entry at 1", "3 at 3", "4 at 5");
        assertThat(graph.edges()).containsExactly(new FlowGraph.Edge(0, 1, ""), new FlowGraph.Edge(1, 2, ""));
        assertThat(definitionOf(page, "%2")).isEqualTo(1);
    }
}
